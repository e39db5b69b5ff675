#include "kernel/sandbox.h"

#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "message/message.h"

namespace webcl::kernel {
namespace {

bool lower(int resource, rlim_t most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  // With time, the soft limit sends SIGXCPU, which tells the host why we ended.
  limit.rlim_max = std::min(limit.rlim_max, resource == RLIMIT_CPU ? most + 1 : most);
  limit.rlim_cur = std::min(limit.rlim_max, most);
  return setrlimit(resource, &limit) == 0;
}

void filterSystemCalls() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  for (const int call : {SCMP_SYS(recvfrom), SCMP_SYS(sendto), SCMP_SYS(brk), SCMP_SYS(mmap),
                         SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect), SCMP_SYS(madvise),
                         SCMP_SYS(futex), SCMP_SYS(clock_gettime), SCMP_SYS(exit_group)}) {
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0);
  }
#ifdef WEBCL_SANITIZE
  // AddressSanitizer asks about it at every throw.
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(sigaltstack), 0);
#endif
  // Some containers refuse a filter. The limit on descriptors still keeps every file out of reach.
  seccomp_load(filter);
  seccomp_release(filter);
}

}  // namespace

bool enterSandbox() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  closefrom(STDOUT_FILENO);
#ifndef WEBCL_SANITIZE
  if (!lower(RLIMIT_AS, message::kMostMemory)) return false;
#endif
  if (!lower(RLIMIT_CPU, message::kMostSeconds) || !lower(RLIMIT_CORE, 0) ||
      !lower(RLIMIT_NOFILE, 0)) {
    return false;
  }
  filterSystemCalls();
  return true;
}

}  // namespace webcl::kernel
