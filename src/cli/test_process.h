#pragma once

#include <poll.h>
#include <sys/types.h>

#include <chrono>

#include "base/descriptor.h"
#include "cli/test_result.h"
#include "webcl/host.h"

namespace webcl::cli {

// One test file in a process of its own, so that a crash or a hang is one failure.
class TestProcess {
 public:
  // Runs this program with the arguments. It is killed if it outlasts the limit.
  TestProcess(std::vector<std::string> arguments, std::vector<std::string> environment,
              double timeLimitSeconds);
  TestProcess(const TestProcess&) = delete;
  TestProcess& operator=(const TestProcess&) = delete;
  ~TestProcess();

  void addDescriptors(std::vector<pollfd>& descriptors) const;
  // Reads what there is, without blocking. Returns true once the process has ended.
  bool advance();
  const TestRun& run() const { return run_; }

 private:
  struct Pipe {
    base::Descriptor descriptor;
    std::string bytes;
    size_t limit;
    bool overflowed = false;
    void read();
  };

  pid_t id_ = 0;
  double timeLimitSeconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Pipe output_{base::Descriptor(), {}, 1 << 20};
  Pipe checks_{base::Descriptor(), {}, 64 << 20};
  TestRun run_;
};

// The other end: in the test file's process, sends its checks to the runner.
void sendChecksToRunner(Host& host);

}  // namespace webcl::cli
