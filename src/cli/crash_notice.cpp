#include "cli/crash_notice.h"

#include <csignal>

#include "cli/terminal.h"
#include "host/tools.h"

namespace webcl::cli {
namespace {

struct sigaction formerAction;

void onFault(int number) {
  if (tools::onDriverThread()) {
    printError(
        "webcl-host: a kernel crashed on the CPU device; look for an index out of range, a "
        "misaligned vector pointer, or a barrier that not every work-item reaches\n");
  }
  sigaction(number, &formerAction, nullptr);
  // A real fault comes again as the instruction is retried; a signal that was sent would not.
  if (formerAction.sa_handler == SIG_DFL) std::raise(number);
}

}  // namespace

void explainKernelCrashes() {
  struct sigaction action {};
  action.sa_handler = onFault;
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGSEGV, &action, &formerAction);
}

}  // namespace webcl::cli
