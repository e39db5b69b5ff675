#pragma once

#include "host/tools.h"

namespace webcl::cli {

struct TestOptions {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  unsigned jobs = 0;  // 0 is one for each processor
  std::string junitFile;
  std::string expectationsFile;
};

struct PictureOptions {
  enum class Window : uint8_t { IfPossible, Always, Never };

  std::optional<uint32_t> frames;
  std::optional<double> framesPerSecond;
  std::string canvas;
  std::string screenshot;
  std::string recording;
  Window window = Window::IfPossible;
};

struct CommandLine {
  enum class Command : uint8_t {
    Print,  // --help and --version
    Run,
    Devices,
    Check,
    Test,
    TestFile,  // the process that Test starts for each file
  };

  Command command = Command::Run;
  std::string text;  // what Print prints

  std::string file;  // "-" for standard input
  std::optional<std::string> code;
  HostOptions host;
  std::optional<double> timeLimitSeconds;
  std::vector<tools::Step> steps;
  PictureOptions picture;
  std::string profile;  // where the trace goes
  std::vector<std::string> kernelFiles;
  bool json = false;
  TestOptions test;
  // The options that a test file's process must be given too.
  std::vector<std::string> hostArguments;
};

// The command word of TestFile.
constexpr const char* kTestFileCommand = "test-one-file";

// Throws UsageError.
CommandLine parseCommandLine(std::vector<std::string> arguments);

}  // namespace webcl::cli
