#pragma once

#include <array>
#include <csignal>

namespace webcl::compute {

// Whether a driver started this thread as it loaded, or has the use of it now. Safe in a signal
// handler.
bool onDriverThread();

// Put around a call in which a driver may run a kernel on this thread, as PoCL's basic device does.
class MayRunKernels {
 public:
  MayRunKernels();
  MayRunKernels(const MayRunKernels&) = delete;
  MayRunKernels& operator=(const MayRunKernels&) = delete;
  ~MayRunKernels();
};

// Put around the loading of drivers, once in a process, on a thread that exists for nothing else.
//
// PoCL and its LLVM install a dozen signal handlers, and the guard gives each signal back to its
// owner. SIGFPE is shared: PoCL needs it to survive a kernel's division by zero, so it goes to the
// driver on the driver's threads, and to the owner elsewhere.
class SignalGuard {
 public:
  SignalGuard();
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;
  ~SignalGuard();

 private:
  static constexpr int kStandardSignals = 32;
  std::array<struct sigaction, kStandardSignals> owners_{};
  stack_t ownersStack_{};  // LLVM replaces the stack that handlers run on, too
};

}  // namespace webcl::compute
