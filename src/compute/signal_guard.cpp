#include "compute/signal_guard.h"

#include <pthread.h>
#include <sys/prctl.h>

#include <cstring>

namespace webcl::compute {
namespace {

// A thread inherits the name of the one that starts it, and that is how we know the driver's.
constexpr const char* kDriverThreadName = "webcl-driver";

// This model needs no allocation, which a signal handler could not make.
[[gnu::tls_model("initial-exec")]] thread_local volatile bool lentToDriver = false;

struct sigaction ownersFpeAction;
struct sigaction driversFpeAction;

void routeFpe(int number, siginfo_t* info, void* context) {
  const struct sigaction& action = onDriverThread() ? driversFpeAction : ownersFpeAction;
  const bool sentByProgram = info->si_code <= 0;
  if (action.sa_handler == SIG_IGN && sentByProgram) return;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  } else if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(number, info, context);
  } else {
    action.sa_handler(number);
  }
}

}  // namespace

MayRunKernels::MayRunKernels() {
  lentToDriver = true;
}

MayRunKernels::~MayRunKernels() {
  lentToDriver = false;
}

bool onDriverThread() {
  if (lentToDriver) return true;
  std::array<char, 16> name{};
  return prctl(PR_GET_NAME, name.data()) == 0 && std::strcmp(name.data(), kDriverThreadName) == 0;
}

SignalGuard::SignalGuard() {
  prctl(PR_SET_NAME, kDriverThreadName);
  // The driver's threads inherit this mask, which leaves the application's signals to its own.
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    sigdelset(&blocked, fault);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  sigaltstack(nullptr, &ownersStack_);
  for (int number = 1; number < kStandardSignals; ++number) {
    sigaction(number, nullptr, &owners_[number]);
  }
}

SignalGuard::~SignalGuard() {
  sigaltstack(&ownersStack_, nullptr);
  for (int number = 1; number < kStandardSignals; ++number) {
    struct sigaction current {};
    sigaction(number, nullptr, &current);
    if (current.sa_handler == owners_[number].sa_handler) continue;
    struct sigaction restored = owners_[number];
    if (number == SIGFPE) {
      ownersFpeAction = owners_[number];
      driversFpeAction = current;
      restored.sa_sigaction = routeFpe;
      restored.sa_flags = SA_SIGINFO | (restored.sa_flags & SA_ONSTACK);
    }
    sigaction(number, &restored, nullptr);
  }
}

}  // namespace webcl::compute
