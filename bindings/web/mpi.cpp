#include "web/mpi.h"

#include <thread>

#include "compute/system_driver.h"
#include "mpi/job.h"
#include "mpi/launcher.h"

namespace webcl::web {
namespace {

using namespace std::chrono_literals;
using Clock = base::Loop::Clock;

// MPI has nothing that a loop could wait on, so it is polled, in slices between the loop's other
// work. A slice ends when nothing has moved for a moment, or else at its full length.
constexpr Clock::duration kQuietSlice = 30us;
constexpr Clock::duration kFullSlice = 1ms;
// As a wait goes on, polling gives way to other threads, such as a kernel's, and then takes naps.
constexpr Clock::duration kYieldAfter = 200us;
constexpr Clock::duration kNapAfter = 5ms;
constexpr Clock::duration kNap = 1ms;

// Polls while any of the script's operations is pending, and tells it how each has ended.
class Poller : public std::enable_shared_from_this<Poller> {
 public:
  Poller(std::shared_ptr<mpi::Job> job, const Services& services)
      : job_(std::move(job)), realm_(services.realm), loop_(services.loop) {}

  mpi::Job& job() const {
    mpi::Job::requireRunning();
    return *job_;
  }

  void setListener(v8::Local<v8::Object> listener) {
    listener_.Reset(realm_.isolate(), listener.As<v8::Function>());
  }

  mpi::Ticket follow(mpi::Ticket ticket) {
    ++pending_;
    if (ticket >= isOurs_.size()) isOurs_.resize(ticket + 1);
    isOurs_[ticket] = true;
    if (!inSlice_) {
      lastMoved_ = Clock::now();
      schedule(Clock::duration::zero());
    }
    return ticket;
  }

 private:
  void schedule(Clock::duration delay) {
    loop_.clearTimer(timer_);
    timer_ = loop_.setTimer(delay, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->takeTurn();
    });
  }

  void takeTurn() {
    // First, so that polling goes on in the next run if this one is terminated.
    schedule(Clock::duration::zero());
    const bool moved = pollForSlice();
    const Clock::duration quiet = Clock::now() - lastMoved_;
    // A lone rank that is stuck can be helped only by its own script, which may have ended.
    if (pending_ == 0 || (job_->size() == 1 && !moved)) {
      loop_.clearTimer(timer_);
    } else if (quiet > kNapAfter) {
      schedule(kNap);
    } else if (quiet > kYieldAfter) {
      std::this_thread::yield();
    }
  }

  bool pollForSlice() {
    const std::shared_ptr<bool> inSlice(&(inSlice_ = true), [](bool* flag) { *flag = false; });
    const Clock::time_point start = Clock::now();
    Clock::time_point now = start;
    do {
      const bool moved = job().poll();
      const bool reported = reportOutcomes();
      now = Clock::now();
      if (moved || reported) lastMoved_ = now;
    } while (pending_ > 0 && !loop_.inbox()->interrupted() && now - start < kFullSlice &&
             now - std::max(start, lastMoved_) < kQuietSlice);
    return lastMoved_ > start;
  }

  bool reportOutcomes() {
    mpi::Ledger& ledger = job_->ledger();
    if (!ledger.hasOutcomes()) return false;
    const v8::HandleScope handles(realm_.isolate());
    while (ledger.hasOutcomes()) {
      const mpi::Outcome outcome = ledger.takeOutcome();
      if (outcome.ticket < isOurs_.size() && isOurs_[outcome.ticket]) report(outcome);
    }
    // The script's reply is not to wait for a turn of the loop.
    realm_.isolate()->PerformMicrotaskCheckpoint();
    return true;
  }

  void report(const mpi::Outcome& outcome) {
    --pending_;
    isOurs_[outcome.ticket] = false;
    v8::Isolate* isolate = realm_.isolate();
    std::array<v8::Local<v8::Value>, 2> arguments{
        v8::Integer::NewFromUnsigned(isolate, outcome.ticket), v8::Undefined(isolate)};
    if (!outcome.problem.empty()) arguments[1] = glue::toScript(realm_, outcome.problem);
    if (!outcome.byteCounts.empty()) arguments[1] = glue::toScript(realm_, outcome.byteCounts);
    glue::checked(listener_.Get(isolate)->Call(realm_.context(), v8::Undefined(isolate),
                                               arguments.size(), arguments.data()));
  }

  std::shared_ptr<mpi::Job> job_;
  glue::Realm& realm_;
  base::Loop& loop_;
  v8::Global<v8::Function> listener_;
  size_t pending_ = 0;
  std::vector<bool> isOurs_;  // by ticket; an earlier host may have left others
  base::Loop::TimerId timer_ = 0;
  Clock::time_point lastMoved_;
  bool inSlice_ = false;
};

std::shared_ptr<mpi::Job> join() {
  // MPI may look for devices through hwloc, which would load the drivers without our guard.
  if (mpi::launchedRanks() != 1) compute::systemDriver();
  try {
    return mpi::Job::borrow();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(base::concat("cannot import webcl/mpi: ", error.what()));
  }
}

mpi::Shape shapeOf(const base::ByteView& data, const std::optional<std::string>& structName) {
  return mpi::Shape::of(data, structName ? *structName : std::string_view());
}

}  // namespace

void defineMpi(glue::Namespace bindings, const Services& services) {
  using base::ByteView;
  using StructName = const std::optional<std::string>&;
  const auto poller = std::make_shared<Poller>(join(), services);
  bindings.constant("rank", poller->job().rank())
      .constant("size", poller->job().size())
      .constant("gatherTag", mpi::Messages::kGatherTag)
      .constant("operators",
                std::vector<std::string>(mpi::kOperatorNames.begin(), mpi::kOperatorNames.end()))
      .method("setListener", *poller, &Poller::setListener)
      .function(
          "send",
          [poller](ByteView data, int32_t to, int32_t tag, StructName name) {
            const mpi::Shape shape = shapeOf(data, name);
            return poller->follow(poller->job().messages().send(std::move(data), shape, to, tag));
          })
      .function("receive",
                [poller](ByteView data, int32_t from, int32_t tag, StructName name) {
                  const mpi::Shape shape = shapeOf(data, name);
                  return poller->follow(
                      poller->job().messages().receive(std::move(data), shape, from, tag));
                })
      .function("barrier",
                [poller] { return poller->follow(poller->job().collectives().barrier()); })
      .function("broadcast",
                [poller](const ByteView& data, int32_t root, StructName name) {
                  return poller->follow(
                      poller->job().collectives().broadcast(data, shapeOf(data, name), root));
                })
      .function("allReduce",
                [poller](const ByteView& data, int32_t combine) {
                  return poller->follow(poller->job().collectives().allReduce(
                      data, static_cast<mpi::Operator>(combine)));
                })
      .function("prepareGather", [poller](const ByteView& data, int32_t root, StructName name) {
        return poller->follow(poller->job().collectives().prepareGather(shapeOf(data, name), root));
      });
}

}  // namespace webcl::web
