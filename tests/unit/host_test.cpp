// The public Host, on the machine's real driver.

#include "webcl/host.h"

#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "host/tools.h"

namespace webcl {
namespace {

constexpr const char* kOpen = R"(
    var context = WebCL.createContextFromType([], WebCL.CL_DEVICE_TYPE_DEFAULT);
    var queue = context.createCommandQueue(null, 0);
    function kernelOf(source) {
      const program = context.createProgram(source);
      program.build();
      return program.createKernelsInProgram()[0];
    })";

// A host whose output is collected.
struct TestHost {
  explicit TestHost(HostOptions options = {}) : host(withOutput(std::move(options))) {}

  HostOptions withOutput(HostOptions options) {
    options.onOutput = [this](Stream stream, std::string_view text) {
      (stream == Stream::Output ? output : errors) += text;
      if (text == "stop me\n") stopper = std::jthread([this] { host.terminate(); });
    };
    return options;
  }

  // Runs to the end, and returns the output or else the error.
  std::string run(const std::string& source) {
    output.clear();
    Result result = host.runScript(source);
    if (result) result = host.runLoop();
    return result.error ? result.error->format() : output;
  }

  std::string output;
  std::string errors;
  Host host;
  std::jthread stopper;
};

TEST(Host, OutputGoesToTheApplication) {
  TestHost test;
  EXPECT_EQ(test.run("setTimeout(console.log, 1, 'b'); console.log('a'); alert('c')"), "a\nb\n");
  EXPECT_EQ(test.errors, "c\n");
}

TEST(Host, AnErrorComesBackWithItsPlaceAndTheHostGoesOn) {
  TestHost test;
  const Result result =
      test.host.runScript("var kept = 1;\nfunction f() {\n  null.x;\n}\nf();", "a.js");
  EXPECT_EQ(result.outcome, Outcome::Failed);
  ASSERT_TRUE(result.error);
  EXPECT_EQ(
      result.error->format(),
      "a.js:3:8\n  null.x;\n       ^\nTypeError: Cannot read properties of null (reading 'x')\n"
      "    at f (a.js:3:8)\n    at a.js:5:1\n");
  EXPECT_EQ(test.run("console.log(kept)"), "1\n");
}

TEST(Host, AModuleIsFinishedByTheLoop) {
  HostOptions options;
  options.arguments = {"7"};
  TestHost test(options);
  EXPECT_TRUE(test.host.runModule(R"(import { args, exit } from "webcl/system";
      await new Promise((resolve) => setTimeout(resolve));
      exit(Number(args[0])))"));
  const Result result = test.host.runLoop();
  EXPECT_EQ(result.outcome, Outcome::Exited);
  EXPECT_EQ(result.exitCode, 7);
}

TEST(Host, WebClIsWholeThoughItsFirstUseOverflowedTheStack) {
  EXPECT_EQ(TestHost().run(R"((function deeper() { try { deeper(); } catch { webcl; } })();
      try { webcl.waitForEvents([]); } catch (e) { console.log(e instanceof WebCLException); })"),
            "true\n");
}

TEST(Host, AFullHeapIsAnErrorAndNoAbort) {
  EXPECT_EQ(TestHost().run("for (const kept = []; ; ) kept.push(new Array(1e5).fill(0.5));"),
            "RangeError: the JavaScript heap is out of memory\n");
}

TEST(Host, NothingIsReadableByDefault) {
  TestHost test;
  EXPECT_EQ(test.run("import('webcl/system').then((system) => system.readFile('Makefile'))"
                     ".catch((error) => console.log(error.code))"),
            "EACCES\n");
  const Result missing = test.host.runFile("no such file.js");
  EXPECT_EQ(missing.error.value_or(ScriptError()).message,
            "Error: cannot read no such file.js: No such file or directory");
}

TEST(Host, TerminateEndsOneCallFromAnotherThread) {
  TestHost test;
  test.host.runScript("var timer = setInterval(() => {}, 1e6)");
  for (const char* endless : {"for (;;);", "(function again() { queueMicrotask(again); })()", ""}) {
    Result result = test.host.runScript(std::string("console.log('stop me');") + endless);
    if (result) result = test.host.runLoop();
    EXPECT_EQ(result.outcome, Outcome::Terminated) << endless;
    EXPECT_FALSE(result.error);
    test.stopper.join();
  }
  EXPECT_EQ(test.run("clearInterval(timer); console.log('usable')"), "usable\n");
}

TEST(Host, TerminateBeforeACallIsNotLost) {
  TestHost test;
  test.host.terminate();
  EXPECT_EQ(test.host.runScript("console.log('ran')").outcome, Outcome::Terminated);
  EXPECT_EQ(test.output, "");
  EXPECT_EQ(test.run("console.log('ran')"), "ran\n");
}

TEST(Host, HostsRunSideBySideAndLeaveNoHandles) {
  std::array<std::string, 3> outputs;
  {
    std::vector<std::jthread> threads;
    threads.reserve(outputs.size());
    for (std::string& output : outputs) {
      threads.emplace_back([&output] {
        for (int round = 0; round < 2; ++round) {
          output += TestHost().run(std::string(kOpen) + R"(
              var mine = (globalThis.mine ?? 0) + 1, result = new Int32Array(1);
              var buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 4, Int32Array.of(mine));
              queue.enqueueReadBuffer(buffer, false, 0, 4, result)
                  .setCallback(WebCL.COMPLETE, () => console.log(result[0])))");
        }
      });
    }
  }
  for (const std::string& output : outputs) EXPECT_EQ(output, "1\n1\n");
  EXPECT_EQ(tools::liveDriverHandles(), 0);
}

TEST(Lifetimes, DroppedBuffersAndEventsAreFreed) {
  TestHost test;
  test.run(std::string(kOpen) + "context.createBuffer(0, 4).release();");
  const long before = tools::liveDriverHandles();
  EXPECT_EQ(test.run(R"(var kept = [];
      queue = context.createCommandQueue(null, WebCL.QUEUE_PROFILING_ENABLE);
      for (let i = 0; i < 10000; i++) {
        const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 1024);
        kept.push(buffer, queue.enqueueWriteBuffer(buffer, false, 0, 4, new Int32Array(1)));
      })"),
            "");
  tools::collectGarbage(test.host);
  EXPECT_EQ(tools::liveDriverHandles(), before + 20000);
  test.run("kept = null");
  tools::collectGarbage(test.host);
  EXPECT_EQ(tools::liveDriverHandles(), before);
}

TEST(Lifetimes, ReleaseFreesWithoutTheCollector) {
  TestHost test;
  EXPECT_EQ(test.run(std::string(kOpen) + R"(
      var kernel = kernelOf("kernel void k(global int* a) { *a = 1; }");
      var buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 4);
      kernel.setArg(0, buffer);
      var kept = [queue.enqueueTask(kernel), queue.enqueueTask(kernel, [context.createUserEvent()]),
                  context.createSampler(true, WebCL.ADDRESS_CLAMP, WebCL.FILTER_LINEAR),
                  context.createImage(WebCL.MEM_READ_ONLY, { width: 2, height: 2 })];
      webcl.releaseAll())"),
            "");
  EXPECT_EQ(tools::liveDriverHandles(), 0);
}

TEST(Lifetimes, PendingWorkSurvivesTheCollector) {
  TestHost test;
  EXPECT_TRUE(test.host.runScript(std::string(kOpen) + R"(
      var gate = context.createUserEvent(), calls = 0, labels = 0;
      (function () {
        const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 4096);
        queue.label = 1;
        for (let i = 0; i < 10000; i++) {
          const event = queue.enqueueReadBuffer(buffer, false, 0, 4096, new Uint8Array(4096), [gate]);
          event.label = 1;
          event.setCallback(WebCL.COMPLETE, (same) => {
            calls++;
            labels += same.label + same.getInfo(WebCL.EVENT_COMMAND_QUEUE).label;
          });
        }
      })();
      queue = context = null)"));
  tools::collectGarbage(test.host);
  test.run("gate.setStatus(WebCL.COMPLETE)");
  EXPECT_EQ(test.run("console.log(calls, labels)"), "10000 20000\n");
}

TEST(Lifetimes, AHostWaitsForItsTransfersAtItsEnd) {
  {
    TestHost test;
    EXPECT_TRUE(test.host.runScript(std::string(kOpen) + R"(
        var buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 1 << 26);
        var event = queue.enqueueReadBuffer(buffer, false, 0, 1 << 26, new Uint8Array(1 << 26));
        event.setCallback(WebCL.COMPLETE, () => {});
        context.createProgram("kernel void k() {}").build(null, null, () => {}))"));
  }
  EXPECT_EQ(tools::liveDriverHandles(), 0);
}

volatile std::sig_atomic_t lastSignal = 0;

// Returns the first thing that is wrong, or "".
std::string checkSignals() {
  const std::array numbers{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,
                           SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS};
  for (const int number : numbers) std::signal(number, [](int caught) { lastSignal = caught; });
  std::string output = TestHost().run(std::string(kOpen) + R"(
      var kernel = kernelOf("kernel void k(global int* a) { a[0] = 1 / a[0]; a[1] = 5; }");
      var buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 8), result = new Int32Array(2);
      kernel.setArg(0, buffer);
      queue.enqueueTask(kernel);
      queue.enqueueReadBuffer(buffer, true, 0, 8, result);
      // A module with no memory to speak of, whose one function loads from address 0.
      var bytes = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 5, 3, 1, 0, 0,
                   7, 5, 1, 1, 102, 0, 0, 10, 9, 1, 7, 0, 65, 0, 40, 2, 0, 11];
      try {
        new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(bytes))).exports.f();
      } catch (error) {
        console.log(result[1], error.name);
      })");
  if (output != "5 RuntimeError\n") return output;
  if (lastSignal != 0) return "the application got the kernel's signal";
  for (const int number : numbers) {
    std::raise(number);
    if (lastSignal != number) return "the application lost signal " + std::to_string(number);
  }
  return "";
}

// In a new process, because the driver takes the signals only when it first loads.
TEST(SignalsDeathTest, TheApplicationKeepsItsHandlersAndAKernelMayDivideByZero) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((std::fprintf(stderr, "[%s]", checkSignals().c_str()), _exit(0)),
              ::testing::ExitedWithCode(0), "\\[\\]");
}

}  // namespace
}  // namespace webcl
