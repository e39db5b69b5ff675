#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#define WEBCL_EXPORT __attribute__((visibility("default")))

namespace webcl {

// The library's version, such as "0.1.0".
WEBCL_EXPORT std::string_view version();

// An exception that a script did not catch, or a rejection that it did not handle.
struct WEBCL_EXPORT ScriptError {
  std::string message;  // such as "TypeError: f is not a function"
  std::string file;     // empty if the error has no place in a script
  int line = 0;         // from 1
  int column = 0;       // from 1
  std::string sourceLine;
  std::string stack;  // one frame a line

  // All of the above, laid out for a terminal.
  std::string format() const;
};

enum class Stream {
  Output,  // console.log
  Error,   // alert, warnings, and the host's own notes
};

// The first stray access of a launch, which the kernel's guards made harmless.
struct BoundsReport {
  std::string message;  // all of the below, in one line
  std::string kernel;
  std::string file;  // empty if the line and column count from the start of the kernel's source
  int line = 0;
  int column = 0;
  std::array<uint64_t, 3> workItem{};
  std::string object;  // such as "argument 0, `global float* a`"
  int64_t index = 0;
  uint64_t length = 0;
  bool writes = false;
};

// Zero means no limit of ours.
struct Limits {
  // Buffers and images together. Past it, making one throws MEM_OBJECT_ALLOCATION_FAILURE.
  uint64_t deviceBytes = 0;
};

// Set members by name: later versions add more. Callbacks run on the host's thread, must not
// throw, and may call nothing on the host but terminate().
struct HostOptions {
  // An index, part of a name, "gpu" or "cpu". Empty means the best device.
  std::string device;
  // Choices like `device`. If there are any, scripts see only the devices that one of them names.
  std::vector<std::string> visibleDevices;
  // Lists a platform's only device twice, for pages that break on a list of one.
  bool listDeviceTwice = false;
  // Exposes WebCL 1.0 alone, and refuses what its specification refuses.
  bool strict = false;
  // Runs kernels without their guards, so that a stray index can take over the process.
  bool trusted = false;
  // Notes the first stray access of each launch.
  bool reportBounds = false;
  // Lets terminate() and the time limit stop a kernel on a CPU. Its loops get slower.
  bool stoppableKernels = false;
  // Gives the driver every launch exactly as the script wrote it.
  bool noTune = false;
  // Lets scripts import "webcl/mpi", their one way to a network.
  bool allowMpi = false;
  // Added to the options of every kernel build.
  std::string buildOptions;
  // Makes Math.random repeatable.
  std::optional<uint64_t> seed;
  // What scripts get as `args` from "webcl/system".
  std::vector<std::string> arguments;
  Limits limits;

  // Folders, or single files, that scripts may read and write. By default there are none.
  std::vector<std::string> readable;
  std::vector<std::string> writable;
  // The folder that an address such as "/x" points into. It becomes readable.
  std::string root;
  // Local files that stand in for remote addresses. They become readable.
  std::map<std::string, std::string> urlMap;

  std::function<void(Stream, std::string_view bytes)> onOutput;
  // Fills the buffer from standard input and returns the count; 0 is the end.
  std::function<size_t(std::span<char> buffer)> onInput;
  // Called for each error as it happens. A page can have many, and goes on after each.
  std::function<void(const ScriptError&)> onError;
  // Setting this implies `reportBounds`. Without it, reports go to onOutput.
  std::function<void(const BoundsReport&)> onBoundsReport;
};

enum class Outcome {
  Succeeded,
  Failed,      // see Result::error
  Exited,      // the script called exit(); see Result::exitCode
  Terminated,  // by Host::terminate()
};

struct Result {
  Outcome outcome = Outcome::Succeeded;
  std::optional<ScriptError> error;  // the first one of the call
  int exitCode = 0;

  explicit operator bool() const { return outcome == Outcome::Succeeded; }
};

// One JavaScript global object with WebCL in it. Use it from the thread that made it.
//
// The run functions return when the code has been evaluated; runLoop() then runs what it left
// pending: timers, callbacks, top-level await, and a page's load events.
class WEBCL_EXPORT Host {
 public:
  // Throws std::system_error if the process is out of file descriptors.
  explicit Host(HostOptions options = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  // Waits for commands that are still on a device, unless the last call was terminated.
  ~Host();

  // Sources are UTF-8. The name appears in errors.
  Result runScript(std::string_view source, std::string_view name = "[script]");
  Result runModule(std::string_view source, std::string_view name = "[module]");
  // A module if the name ends in .mjs, a page if in .html or .htm, and otherwise a script.
  // The file itself need not be among the readable ones.
  Result runFile(const std::string& path);

  // Returns when nothing is pending, or at the first error of a script.
  Result runLoop();

  // Ends the call that is running, or else the next one. Any thread may call this.
  void terminate();

  class Instance;

 private:
  std::unique_ptr<Instance> instance_;
};

}  // namespace webcl
