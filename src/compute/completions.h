#pragma once

#include <deque>
#include <unordered_map>

#include "base/loop.h"
#include "base/profile.h"
#include "base/worker.h"
#include "compute/command.h"

namespace webcl::compute {

// How the end of a command or a build reaches the script's thread. Other threads only post, and
// the loop stays alive exactly while they owe us something.
class Completions : public std::enable_shared_from_this<Completions> {
 public:
  explicit Completions(base::Loop& loop, base::Profile* profile = nullptr)
      : loop_(loop), profile_(profile), worker_(loop.inbox()) {}

  // Blocks until a command that is not held has settled. Throws Interrupted.
  void wait(Command& command);
  void waitUntil(const std::function<bool()>& done, base::Inbox::Pause pause = base::Inbox::seldom);
  // For the work of a GPU.
  void pollUntil(const std::function<bool()>& done);

  // Calls `observer` when the command settles, which may be now.
  void observe(const Ref<Command>& command, base::Task observer);
  // For a scheduler: an observed command has gone to the driver, or has settled.
  void watch(const Ref<Command>& command);
  void unwatch(const Command& command);

  // Runs `job` on another thread, and then `then` as a task of the loop. Neither may throw.
  void inBackground(base::Task job, base::Task then);
  // For a job that the caller waits for.
  void inBackground(base::Task job) { worker_.add(std::move(job)); }

  // Throws Interrupted.
  void awaitBackground() {
    waitUntil([this] { return worker_.idle(); });
  }

  void post(base::Task task) { loop_.post(std::move(task)); }

  // Runs a script's callback as a task of the loop, unless it is cancelled by then.
  void deliver(base::Task callback, std::function<bool()> cancelled);
  bool inCallback() const { return inCallback_; }

  // Drops all that is owed, and waits for a build that has begun. Throws Interrupted.
  void close();

 private:
  struct Delivery {
    base::Task callback;
    std::function<bool()> cancelled;
  };

  // A task that does nothing once we are gone, and that any thread may hold.
  base::Task ifAlive(std::function<void(Completions&)> action);
  void poll(const Command* key);
  void pollAll();
  void schedulePoll(base::Loop::Clock::duration delay);
  void updateKeepAlive();

  base::Loop& loop_;
  base::Profile* profile_;
  base::Worker worker_;
  std::unordered_map<const Command*, Ref<Command>> watched_;
  std::deque<base::Task> afterJobs_;
  std::deque<Delivery> deliveries_;
  base::Loop::KeepAlive keepAlive_;
  base::Loop::TimerId pollTimer_ = 0;
  base::Loop::Clock::time_point lastProgress_;
  bool inCallback_ = false;
  bool closed_ = false;
};

// Has the driver call `task`, from any thread, when the event ends. False if it will not.
bool callWhenDone(const Driver& driver, cl_event event, base::Task task);

}  // namespace webcl::compute
