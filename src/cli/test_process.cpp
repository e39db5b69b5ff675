#include "cli/test_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <system_error>

#include "base/text.h"
#include "host/tools.h"

namespace webcl::cli {
namespace {

// Checks travel apart from the output, so that nothing a test prints can pass for one. Each is
// three fields, and each field ends with a NUL.
constexpr int kChecksDescriptor = 3;

void check(int error, const char* action) {
  if (error != 0) throw std::system_error(error, std::generic_category(), action);
}

// Returns the end that is written to.
base::Descriptor openPipe(base::Descriptor& readEnd) {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno, "cannot make a pipe");
  readEnd = base::Descriptor(ends[0]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return base::Descriptor(ends[1]);
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t index = 0; index < strings.size(); ++index) pointers[index] = strings[index].data();
  return pointers;
}

std::vector<Check> parseChecks(std::string_view bytes) {
  std::vector<Check> checks;
  for (;;) {
    Check next;
    for (std::string* field : {&next.status, &next.name, &next.detail}) {
      const size_t end = bytes.find('\0');
      if (end == bytes.npos) return checks;
      *field = bytes.substr(0, end);
      bytes.remove_prefix(end + 1);
    }
    checks.push_back(std::move(next));
  }
}

}  // namespace

TestProcess::TestProcess(std::vector<std::string> arguments, std::vector<std::string> environment,
                         double timeLimitSeconds)
    : timeLimitSeconds_(timeLimitSeconds) {
  const base::Descriptor output = openPipe(output_.descriptor);
  const base::Descriptor checks = openPipe(checks_.descriptor);
  arguments.insert(arguments.begin(), "webcl-host");

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, checks.get(), kChecksDescriptor);
  const int error = posix_spawn(&id_, "/proc/self/exe", &actions, nullptr,
                                pointersTo(arguments).data(), pointersTo(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  check(error, "cannot start a test's process");
}

TestProcess::~TestProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void TestProcess::addDescriptors(std::vector<pollfd>& descriptors) const {
  descriptors.push_back({output_.descriptor.get(), POLLIN, 0});
  descriptors.push_back({checks_.descriptor.get(), POLLIN, 0});
}

void TestProcess::Pipe::read() {
  std::array<char, 1 << 16> buffer{};  // all that a pipe holds
  const ssize_t count = descriptor ? ::read(descriptor.get(), buffer.data(), buffer.size()) : -1;
  if (count == 0) descriptor = base::Descriptor();
  if (count <= 0) return;
  overflowed = overflowed || bytes.size() + count > limit;
  if (!overflowed) bytes.append(buffer.data(), count);
}

bool TestProcess::advance() {
  // The process has a watchdog of its own; this is for one that is past helping itself.
  constexpr double kPatienceSeconds = 5;
  run_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  run_.timedOut = run_.seconds > timeLimitSeconds_ + kPatienceSeconds;
  if (run_.timedOut) kill(id_, SIGKILL);
  output_.read();
  checks_.read();
  // A process closes its pipes a moment before it ends, and then nothing would wake the runner.
  const bool closed = !output_.descriptor && !checks_.descriptor;
  if (waitpid(id_, &run_.waitStatus, closed ? 0 : WNOHANG) != id_) return false;

  output_.read();
  checks_.read();
  id_ = 0;
  run_.output = output_.bytes + (output_.overflowed ? "\n[output past 1 MiB is left out]\n" : "");
  run_.checks = parseChecks(checks_.bytes);
  if (checks_.overflowed) run_.checks.push_back({"fail", "the checks are over 64 MiB", ""});
  return true;
}

void sendChecksToRunner(Host& host) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // a runner that is killed must leave no test spinning
  fcntl(kChecksDescriptor, F_SETFD, FD_CLOEXEC);
  tools::collectChecks(
      host, [](const std::string& status, const std::string& name, const std::string& detail) {
        std::string record;
        for (std::string field : {status, name, detail}) {
          std::erase(field, '\0');
          record += field + '\0';
        }
        base::writeAll(kChecksDescriptor, std::as_bytes(std::span(record)));
      });
}

}  // namespace webcl::cli
