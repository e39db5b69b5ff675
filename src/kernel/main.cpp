// webcl-kernel: the front end. Its standard input is a socket, on which it serves one request.

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/thread.h>
#include <malloc.h>
#include <unistd.h>

#include <cstdio>
#include <new>

#include "kernel/sandbox.h"
#include "kernel/translator.h"

namespace {

using namespace webcl::message;

std::string answer() {
  std::optional<std::string> bytes = receive(STDIN_FILENO);
  if (!bytes) _exit(1);
  return *bytes;
}

std::optional<std::string> fetch(const std::string& path) {
  send(STDIN_FILENO, encode(Reply{path, {}}));
  return decode<std::optional<std::string>>(answer());
}

[[noreturn]] void serve() {
  if (!webcl::kernel::enterSandbox()) _exit(1);
  const Translation translation = webcl::kernel::translate(decode<Request>(answer()), fetch);
  _exit(send(STDIN_FILENO, encode(Reply{"", translation})) ? 0 : 1);
}

}  // namespace

int main() {
  if (isatty(STDIN_FILENO) != 0) {
    std::fputs("This is a part of webcl-host. To check a kernel, run: webcl-host check FILE\n",
               stderr);
    return 2;
  }
  std::set_new_handler([] { _exit(kOutOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void*, const char*, bool) { _exit(kOutOfMemoryStatus); });
  // A thread's own arena grows by one system call for each page.
  mallopt(M_ARENA_MAX, 1);
  constexpr unsigned kStackSize = 256 << 20;
  llvm::thread(llvm::Optional<unsigned>(kStackSize), serve).join();
}
