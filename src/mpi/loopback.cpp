#include <algorithm>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "mpi/transport.h"

namespace webcl::mpi {
namespace {

class Loopback final : public Transport {
 public:
  int rank() const override { return 0; }
  int size() const override { return 1; }

  void announce(const Envelope& envelope, int, Done done) override {
    envelopes_.push_back(envelope);
    finished_.push_back(std::move(done));
  }

  std::optional<Envelope> takeEnvelope() override {
    if (envelopes_.empty()) return std::nullopt;
    const Envelope first = envelopes_.front();
    envelopes_.pop_front();
    return first;
  }

  void send(Bytes piece, int, int tag, Done done) override {
    sent_.emplace(tag, std::vector(piece.begin(), piece.end()));
    finished_.push_back(std::move(done));
    deliver(tag);
  }

  void receive(Bytes piece, int, int tag, Done done) override {
    wanted_.emplace(tag, std::pair(piece, std::move(done)));
    deliver(tag);
  }

  void broadcast(Bytes, int, Done done) override { finished_.push_back(std::move(done)); }
  void allReduce(Bytes, base::Element, Operator, Done done) override {
    finished_.push_back(std::move(done));
  }
  void allGather(Bytes, Done done) override { finished_.push_back(std::move(done)); }

  bool poll() override {
    const std::vector<Done> finished = std::exchange(finished_, {});
    for (const Done& done : finished) done();
    return !finished.empty();
  }

  void close(int) override {}

 private:
  void deliver(int tag) {
    const auto from = sent_.lower_bound(tag);
    const auto to = wanted_.lower_bound(tag);
    if (from == sent_.end() || from->first != tag || to == wanted_.end() || to->first != tag)
      return;
    auto& [piece, done] = to->second;
    std::ranges::copy(from->second, piece.begin());
    finished_.push_back(std::move(done));
    sent_.erase(from);
    wanted_.erase(to);
  }

  std::deque<Envelope> envelopes_;
  // By tag, and the oldest first.
  std::multimap<int, std::vector<std::byte>> sent_;
  std::multimap<int, std::pair<Bytes, Done>> wanted_;
  std::vector<Done> finished_;
};

}  // namespace

std::unique_ptr<Transport> makeLoopback() {
  return std::make_unique<Loopback>();
}

}  // namespace webcl::mpi
