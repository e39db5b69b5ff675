#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <utility>

#include "base/descriptor.h"
#include "compute/error.h"
#include "compute/front_end.h"

namespace webcl::compute {
namespace {

class Process {
 public:
  explicit Process(std::string path) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) refuse(path, errno);
    socket_ = base::Descriptor(ends[0]);
    const base::Descriptor theirs(ends[1]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
    // In a group of its own it does not get the terminal's Ctrl-C, which is for us to handle.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const std::array<char*, 2> arguments{path.data(), nullptr};
    const int error =
        posix_spawn(&id_, path.c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) refuse(path, error);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { finish(); }

  int socket() const { return socket_.get(); }

  // Returns the status of waitpid, which is 0 if the application has taken it.
  int finish() {
    socket_ = base::Descriptor();
    int status = 0;
    const pid_t id = std::exchange(id_, 0);
    while (id != 0 && waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
    return status;
  }

 private:
  [[noreturn]] static void refuse(const std::string& path, int error) {
    fail(CL_COMPILER_NOT_AVAILABLE, "cannot start ", path,
         ", which vets each kernel: ", std::strerror(error));
  }

  base::Descriptor socket_;
  pid_t id_ = 0;
};

std::string causeOf(int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGXCPU) return base::concat("took over ", message::kMostSeconds, " seconds");
  if (signal == SIGSEGV) return "crashed; look for a syntax error or very deep nesting";
  if (signal != 0) return base::concat("was ended by the signal ", signal);
  if (WEXITSTATUS(status) == message::kOutOfMemoryStatus) {
    return base::concat("needed over ", message::kMostMemory >> 30, " GiB of memory");
  }
  return base::concat("ended with the status ", WEXITSTATUS(status), " and no answer");
}

}  // namespace

message::Translation runFrontEnd(const std::string& path, const std::string& request,
                                 const ReadInclude& read) {
  Process process(path);
  for (std::string next = request; message::send(process.socket(), next);) {
    const std::optional<std::string> bytes = message::receive(process.socket());
    if (!bytes) break;
    auto reply = message::decode<message::Reply>(*bytes);
    if (reply.wantedFile.empty()) return std::move(reply.translation);
    next = message::encode(read(reply.wantedFile));
  }
  fail(CL_BUILD_PROGRAM_FAILURE, "error: the source could not be vetted: webcl-kernel ",
       causeOf(process.finish()));
}

}  // namespace webcl::compute
