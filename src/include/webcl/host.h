#pragma once

// Runs JavaScript with WebCL inside an application. See docs/embedding.md.

#include <array>
#include <chrono>
#include <initializer_list>

#include "webcl/value.h"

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

enum class Stream : uint8_t {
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

// Rows of RGBA bytes from the top down, valid during the callback. The alpha is not premultiplied.
struct Frame {
  int width = 0;
  int height = 0;
  std::span<const std::byte> rgba;
};

// Zero means no limit of ours.
struct Limits {
  // For each call on the host, with the waits in it.
  std::chrono::milliseconds time{0};
  // Objects and strings; at least 16 MiB. Past it, the outcome is OutOfMemory.
  uint64_t heapBytes = 0;
  // All array buffers but lent ones. Past it, making one throws a RangeError. WebAssembly's memory
  // cannot be counted, so a host with this limit has no WebAssembly.
  uint64_t arrayBufferBytes = 0;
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
  // The largest canvas: after each frame of an animation, and after any call that drew on it.
  std::function<void(const Frame&)> onFrame;
};

// Later versions may add more.
enum class Outcome : uint8_t {
  Succeeded,
  Failed,       // see Result::error
  Exited,       // the script called exit(); see Result::exitCode
  Terminated,   // by Host::terminate()
  TimedOut,     // at Limits::time
  OutOfMemory,  // the heap is full, and the host runs nothing more
};

struct WEBCL_EXPORT Result {
  Outcome outcome = Outcome::Succeeded;
  Value value;                       // undefined unless the call succeeded
  std::optional<ScriptError> error;  // the first one of the call
  int exitCode = 0;

  explicit operator bool() const { return outcome == Outcome::Succeeded; }
  // The formatted error, or else a line that names the outcome.
  std::string format() const;
};

// The application's memory in a script's hands. Use it from the host's thread.
class WEBCL_EXPORT Loan {
 public:
  Loan() = default;
  Loan(Loan&&) noexcept = default;
  Loan& operator=(Loan&& other) noexcept;
  // Takes the memory back. Unless it has an owner, this waits for as long as that takes.
  ~Loan();

  // A typed array over the memory, to pass to the host that made the loan.
  const Value& array() const { return array_; }

  // Empties the script's array and every view of it, and waits for transfers that use the memory.
  // If this succeeds, nothing touches the memory again. If it is cut short, call it again.
  Result takeBack();

 private:
  friend class Host;
  Value array_;
};

// One JavaScript global object with WebCL in it. Use it from the thread that made it.
class WEBCL_EXPORT Host {
 public:
  // Throws std::system_error if the process is out of file descriptors or threads.
  explicit Host(HostOptions options = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  // Waits for commands that are still on a device, up to the time limit. It does not wait if a call
  // was cut short and no runLoop() has finished since, but NVIDIA's driver then waits for a kernel
  // that is still running.
  ~Host();

  // These return when the code has been evaluated; the loop then runs what it left pending: timers,
  // callbacks, top-level await, and a page's load events. Sources are UTF-8. Errors show the name.
  Result runScript(std::string_view source, std::string_view name = "[script]");
  // A script whose last expression is the result's value.
  Result evaluate(std::string_view source, std::string_view name = "[script]");
  // The value is a reference to the module's exports.
  Result runModule(std::string_view source, std::string_view name = "[module]");
  // Addresses in the page are relative to `path`, where no file need be.
  Result runPage(std::string_view html, const std::string& path = "page.html");
  // A module if the name ends in .mjs, a page if in .html or .htm, and otherwise a script.
  // The file itself need not be among the readable ones.
  Result runFile(const std::string& path);

  // Makes a global variable.
  Result expose(std::string_view name, const Value& value);
  // Makes a module that scripts import by this name. It replaces an earlier one for later imports.
  Result defineModule(const std::string& name, std::string source);
  Result defineModule(const std::string& name, const Value::Object& exports);
  // As `await import(specifier)`.
  Result importModule(const std::string& specifier);

  // A reference to the global object.
  Value global() const;
  Result get(const Value& object, std::string_view name);
  Result set(const Value& object, std::string_view name, const Value& value);
  Result call(const Value& function, Value::Arguments arguments = {});
  Result call(const Value& function, std::initializer_list<Value> arguments) {
    return call(function, Value::Arguments(arguments.begin(), arguments.size()));
  }
  // As `object[name](...arguments)`, which also calls a module's export.
  Result callMethod(const Value& object, std::string_view name, Value::Arguments arguments = {});
  Result callMethod(const Value& object, std::string_view name,
                    std::initializer_list<Value> arguments) {
    return callMethod(object, name, Value::Arguments(arguments.begin(), arguments.size()));
  }
  // Runs the loop until the promise settles. Any other value comes straight back.
  Result await(const Value& promise);
  // Passes on the failure of the call that was to give the promise.
  Result await(const Result& call) { return call ? await(call.value) : call; }

  // Lends memory with no copy. An `owner` is held until no transfer uses the memory, and may be
  // dropped on any thread.
  template <Element T, size_t kExtent>
  [[nodiscard]] Loan lend(std::span<T, kExtent> memory, std::shared_ptr<void> owner = nullptr) {
    return lend(elementTypeOf<T>(), std::as_writable_bytes(memory), std::move(owner));
  }
  [[nodiscard]] Loan lend(ElementType type, std::span<std::byte> memory,
                          std::shared_ptr<void> owner = nullptr);

  // Returns when nothing is pending, or at the first error of a script.
  Result runLoop();
  // Runs what is due now, and does not wait for more.
  Result runTurn();
  // Whether a timer, a callback or a task is still to come.
  bool hasPendingWork() const;
  // A file descriptor that is readable whenever runTurn() has something to do. Only poll it.
  // Throws std::system_error if the process is out of them.
  int descriptor();

  // The value is an array of objects with `name`, `type`, `platform` and `isDefault`, best first.
  Result devices();
  // Replaces Limits::time, from the next call on.
  void setTimeLimit(std::chrono::milliseconds limit);
  // Ends the call that is running, or else the next one. Any thread may call this.
  void terminate();

  class Instance;

 private:
  std::unique_ptr<Instance> instance_;
};

}  // namespace webcl
