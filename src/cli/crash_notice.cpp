#include "cli/crash_notice.h"

#include <csignal>

#include "cli/terminal.h"
#include "host/tools.h"

namespace webcl::cli {
namespace {

constexpr std::string_view kUnguardedNotice =
    "webcl-host: a kernel crashed on the CPU device; to find a stray access, run it with "
    "--report-bounds in place of --trusted\n";
constexpr std::string_view kGuardedNotice =
    "webcl-host: the CPU device's driver crashed in a guarded kernel; look for a barrier that not "
    "every work-item reaches\n";

struct sigaction formerAction;
std::string_view notice;

void onFault(int number) {
  if (tools::onDriverThread()) printError(notice);
  sigaction(number, &formerAction, nullptr);
  // A real fault comes again as the instruction is retried; a signal that was sent would not.
  if (formerAction.sa_handler == SIG_DFL) std::raise(number);
}

}  // namespace

void explainKernelCrashes(bool areTrusted) {
  notice = areTrusted ? kUnguardedNotice : kGuardedNotice;
  struct sigaction action {};
  action.sa_handler = onFault;
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGSEGV, &action, &formerAction);
}

}  // namespace webcl::cli
