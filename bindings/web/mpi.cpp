#include "web/mpi.h"

#include <thread>
#include <unordered_map>

#include "compute/system_driver.h"
#include "mpi/job.h"
#include "mpi/launcher.h"

namespace webcl::web {
namespace {

using namespace std::chrono_literals;
using Clock = base::Loop::Clock;

// MPI has nothing that a loop could wait on, so it is polled, in slices between the loop's other
// work. A slice ends when nothing has moved for a moment, or else at its full length.
constexpr Clock::duration kQuietSlice = 20us;
constexpr Clock::duration kFullSlice = 1ms;
// As a wait goes on, polling gives way to other threads, such as a kernel's, and then takes naps.
constexpr Clock::duration kYieldAfter = 200us;
constexpr Clock::duration kNapAfter = 3ms;
constexpr Clock::duration kNap = 1ms;

// Turns a job's operations into promises, and polls while any is pending.
class Promises : public std::enable_shared_from_this<Promises> {
 public:
  Promises(std::shared_ptr<mpi::Job> job, const Services& services)
      : job_(std::move(job)), realm_(services.realm), loop_(services.loop) {}

  mpi::Job& job() const {
    mpi::Job::requireRunning();
    return *job_;
  }

  v8::Local<v8::Value> of(mpi::Ticket ticket) {
    const auto resolver = glue::checked(v8::Promise::Resolver::New(realm_.context()));
    resolvers_.try_emplace(ticket, realm_.isolate(), resolver);
    if (!inSlice_) {
      lastMoved_ = Clock::now();
      schedule(Clock::duration::zero());
    }
    return resolver->GetPromise();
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
    if (resolvers_.empty() || (job_->size() == 1 && !moved)) {
      loop_.clearTimer(timer_);
    } else if (quiet > kNapAfter) {
      schedule(kNap);
    } else if (quiet > kYieldAfter) {
      std::this_thread::yield();
    }
  }

  bool pollForSlice() {
    const std::shared_ptr<void> inSlice(&(inSlice_ = true), [](bool* flag) { *flag = false; });
    const Clock::time_point start = Clock::now();
    Clock::time_point now = start;
    do {
      const bool moved = job().poll();
      const bool settled = settle();
      now = Clock::now();
      if (moved || settled) lastMoved_ = now;
    } while (!resolvers_.empty() && !loop_.inbox()->interrupted() && now - start < kFullSlice &&
             now - std::max(start, lastMoved_) < kQuietSlice);
    return lastMoved_ > start;
  }

  bool settle() {
    std::vector<mpi::Outcome>& outcomes = job_->ledger().outcomes();
    if (outcomes.empty()) return false;
    v8::Isolate* isolate = realm_.isolate();
    const v8::HandleScope handles(isolate);
    for (const mpi::Outcome& outcome : outcomes) {
      // It may be that of an earlier host.
      const auto entry = resolvers_.extract(outcome.ticket);
      if (!entry) continue;
      v8::Local<v8::Value> answer = v8::Undefined(isolate);
      if (!outcome.problem.empty()) answer = glue::toScript(realm_, outcome.problem);
      if (!outcome.byteCounts.empty()) answer = glue::toScript(realm_, outcome.byteCounts);
      glue::checked(entry.mapped().Get(isolate)->Resolve(realm_.context(), answer));
    }
    outcomes.clear();
    // The script's reply is not to wait for a turn of the loop, which costs as much as 16 KiB do.
    isolate->PerformMicrotaskCheckpoint();
    return true;
  }

  std::shared_ptr<mpi::Job> job_;
  glue::Realm& realm_;
  base::Loop& loop_;
  std::unordered_map<mpi::Ticket, v8::Global<v8::Promise::Resolver>> resolvers_;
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
  const auto promises = std::make_shared<Promises>(join(), services);
  bindings.constant("rank", promises->job().rank())
      .constant("size", promises->job().size())
      .constant("gatherTag", mpi::Messages::kGatherTag)
      .constant("operators",
                std::vector<std::string>(mpi::kOperatorNames.begin(), mpi::kOperatorNames.end()))
      .function("send",
                [promises](ByteView data, int32_t to, int32_t tag, StructName name) {
                  const mpi::Shape shape = shapeOf(data, name);
                  return promises->of(
                      promises->job().messages().send(std::move(data), shape, to, tag));
                })
      .function("receive",
                [promises](ByteView data, int32_t from, int32_t tag, StructName name) {
                  const mpi::Shape shape = shapeOf(data, name);
                  return promises->of(
                      promises->job().messages().receive(std::move(data), shape, from, tag));
                })
      .function("barrier",
                [promises] { return promises->of(promises->job().collectives().barrier()); })
      .function("broadcast",
                [promises](const ByteView& data, int32_t root, StructName name) {
                  return promises->of(
                      promises->job().collectives().broadcast(data, shapeOf(data, name), root));
                })
      .function("allReduce",
                [promises](const ByteView& data, int32_t combine) {
                  return promises->of(promises->job().collectives().allReduce(
                      data, static_cast<mpi::Operator>(combine)));
                })
      .function("prepareGather", [promises](const ByteView& data, int32_t root, StructName name) {
        return promises->of(promises->job().collectives().prepareGather(shapeOf(data, name), root));
      });
}

}  // namespace webcl::web
