// No call's result is looked at: an error of MPI's own ends the job, with MPI's message.

#include <csignal>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/companions.h"
#include "reductions.h"

namespace webcl::mpi {
namespace {

MPI_Comm copyOfWorld() {
  MPI_Comm copy{};
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Comm_set_errhandler(copy, MPI_ERRORS_ARE_FATAL);
  return copy;
}

int countOf(Transport::Bytes piece) {
  return static_cast<int>(piece.size());
}

class MpiTransport final : public Transport {
 public:
  MpiTransport(bool ownsMpi, void (*beforeFinalize)())
      : ownsMpi_(ownsMpi), beforeFinalize_(beforeFinalize) {
    MPI_Comm_rank(contents_, &rank_);
    MPI_Comm_size(contents_, &size_);
    awaitEnvelope();
    // MPI_Finalize begins by deleting the attributes of MPI_COMM_SELF.
    int key = 0;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, onFinalize, &key, nullptr);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, this);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void announce(const Envelope& envelope, int to, Done done) override {
    MPI_Isend(&envelope, sizeof envelope, MPI_BYTE, to, 0, envelopes_, track(std::move(done)));
  }

  std::optional<Envelope> takeEnvelope() override {
    if (nextEnvelope_ == MPI_REQUEST_NULL) awaitEnvelope();
    int arrived = 0;
    MPI_Test(&nextEnvelope_, &arrived, MPI_STATUS_IGNORE);
    return arrived != 0 ? std::optional(envelope_) : std::nullopt;
  }

  void send(Bytes piece, int to, int tag, Done done) override {
    MPI_Isend(piece.data(), countOf(piece), MPI_BYTE, to, tag, contents_, track(std::move(done)));
  }

  void receive(Bytes piece, int from, int tag, Done done) override {
    MPI_Irecv(piece.data(), countOf(piece), MPI_BYTE, from, tag, contents_, track(std::move(done)));
  }

  void broadcast(Bytes piece, int root, Done done) override {
    MPI_Ibcast(piece.data(), countOf(piece), MPI_BYTE, root, contents_, track(std::move(done)));
  }

  void allReduce(Bytes piece, base::Element element, Operator combine, Done done) override {
    const auto [type, operation] = reductionOf(element, combine);
    MPI_Iallreduce(MPI_IN_PLACE, piece.data(), countOf(piece) / traitsOf(element).size, type,
                   operation, contents_, track(std::move(done)));
  }

  void allGather(Bytes parts, Done done) override {
    MPI_Iallgather(MPI_IN_PLACE, 0, MPI_BYTE, parts.data(), countOf(parts) / size_, MPI_BYTE,
                   contents_, track(std::move(done)));
  }

  bool poll() override {
    if (requests_.empty()) return false;
    indices_.resize(requests_.size());
    int count = 0;
    MPI_Testsome(static_cast<int>(requests_.size()), requests_.data(), &count, indices_.data(),
                 MPI_STATUSES_IGNORE);
    if (count <= 0) return false;
    size_t kept = 0;
    for (size_t at = 0; at < requests_.size(); ++at) {
      if (requests_[at] == MPI_REQUEST_NULL) {
        finished_.push_back(std::move(owed_[at]));
      } else {
        requests_[kept] = requests_[at];
        owed_[kept++].swap(owed_[at]);
      }
    }
    requests_.resize(kept);
    owed_.resize(kept);
    for (const Done& done : finished_) done();
    finished_.clear();
    return true;
  }

  void close(int status) override {
    if (status != 0) MPI_Abort(MPI_COMM_WORLD, status);
    if (nextEnvelope_ != MPI_REQUEST_NULL) {
      MPI_Cancel(&nextEnvelope_);
      MPI_Wait(&nextEnvelope_, MPI_STATUS_IGNORE);
    }
    if (ownsMpi_) MPI_Finalize();
  }

 private:
  static int onFinalize(MPI_Comm, int, void* attribute, void*) {
    auto& self = *static_cast<MpiTransport*>(attribute);
    self.ownsMpi_ = false;
    self.beforeFinalize_();
    return MPI_SUCCESS;
  }

  void awaitEnvelope() {
    MPI_Irecv(&envelope_, sizeof envelope_, MPI_BYTE, MPI_ANY_SOURCE, 0, envelopes_,
              &nextEnvelope_);
  }

  MPI_Request* track(Done done) {
    owed_.push_back(std::move(done));
    return &requests_.emplace_back(MPI_REQUEST_NULL);
  }

  bool ownsMpi_;
  void (*beforeFinalize_)();
  // Our own, so that an application's messages never meet a script's.
  MPI_Comm envelopes_ = copyOfWorld();
  MPI_Comm contents_ = copyOfWorld();
  int rank_ = 0;
  int size_ = 0;
  Envelope envelope_{};
  MPI_Request nextEnvelope_ = MPI_REQUEST_NULL;
  std::vector<MPI_Request> requests_;
  std::vector<Done> owed_;  // one for each request
  std::vector<int> indices_;
  std::vector<Done> finished_;
};

// The network libraries that MPI loads take signals for their backtraces, among them the SIGFPE
// with which PoCL survives a kernel's division by zero.
void initializeKeepingSignals() {
  constexpr int kStandardSignals = 32;
  std::array<struct sigaction, kStandardSignals> owners{};
  for (int number = 1; number < kStandardSignals; ++number) {
    sigaction(number, nullptr, &owners[number]);
  }
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  for (int number = 1; number < kStandardSignals; ++number) {
    sigaction(number, &owners[number], nullptr);
  }
}

class SystemMpi final : public MpiPlugin {
 public:
  std::unique_ptr<Transport> connect(void (*beforeFinalize)()) override {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (finalized != 0) throw std::runtime_error("the application has finalized MPI");
    int initialized = 0;
    MPI_Initialized(&initialized);
    if (initialized == 0) initializeKeepingSignals();
    return std::make_unique<MpiTransport>(initialized == 0, beforeFinalize);
  }
};

}  // namespace
}  // namespace webcl::mpi

WEBCL_PLUGIN(webcl::mpi::MpiPlugin, webcl::mpi::SystemMpi)
