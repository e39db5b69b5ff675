#include "node/grace.h"

#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

namespace webcl::addon {
namespace {

constexpr std::chrono::seconds kGrace{2};

// exit() destroys the driver's compiler under the threads that still use it, and they crash. This
// handler is the newest, so it runs before those destructors.
void skipExitHandlers() {
  on_exit(
      [](int status, void*) {
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
}

}  // namespace

void finishWithinGrace(base::Inbox& inbox, const base::Task& finish) {
  std::promise<void> finished;
  const std::jthread timer([&inbox, done = finished.get_future()] {
    if (done.wait_for(kGrace) == std::future_status::timeout) inbox.interrupt();
  });
  try {
    finish();
  } catch (const base::Interrupted&) {
    // The inbox says so too.
  }
  finished.set_value();
  if (inbox.interrupted()) skipExitHandlers();
}

}  // namespace webcl::addon
