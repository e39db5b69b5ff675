#include "cli/terminal.h"

#include <system_error>

#include "base/descriptor.h"
#include "base/text.h"
#include "cli/exit_status.h"

namespace webcl::cli {

void print(std::string_view bytes) {
  if (base::writeAll(STDOUT_FILENO, std::as_bytes(std::span(bytes)))) return;
  complain("cannot write to standard output: " + std::generic_category().message(errno));
  _exit(kFailure);
}

void printError(std::string_view bytes) {
  base::writeAll(STDERR_FILENO, std::as_bytes(std::span(bytes)));
}

void complain(std::string_view message) {
  printError(base::concat("webcl-host: ", message, "\n"));
}

size_t readInput(std::span<char> buffer) {
  for (;;) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (!base::readyToRetry(STDIN_FILENO, POLLIN)) return 0;
  }
}

void connectToTerminal(HostOptions& options) {
  options.onOutput = [](Stream stream, std::string_view bytes) {
    (stream == Stream::Output ? print : printError)(bytes);
  };
  options.onInput = readInput;
  options.onError = [](const ScriptError& error) { printError(error.format()); };
}

}  // namespace webcl::cli
