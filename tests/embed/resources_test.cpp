// Lent memory, the application's OpenCL objects, limits, and leaks.

#include <CL/cl.h>
#include <malloc.h>

#include <filesystem>
#include <fstream>
#include <numeric>
#include <thread>

#include "host/tools.h"
#include "support.h"
#include "webcl/opencl.h"

namespace webcl {
namespace {

using namespace std::chrono_literals;
using testing::IsSubstring;

// The application's side of OpenCL, on the device that scripts get.
struct OwnDevice {
  explicit OwnDevice(Host& host) {
    const auto wanted = valueOf(host.devices())[0]["name"].as<std::string>();
    std::array<cl_platform_id, 8> platforms{};
    cl_uint count = 0;
    clGetPlatformIDs(platforms.size(), platforms.data(), &count);
    for (cl_platform_id platform : std::span(platforms).first(count)) {
      cl_device_id device = nullptr;
      std::array<char, 1024> name{};
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
      clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
      if (context != nullptr || !std::string_view(name.data()).starts_with(wanted)) continue;
      context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
      queue = clCreateCommandQueue(context, device, 0, nullptr);
    }
    host.expose("context", valueOf(adopt(host, context)));
    host.expose("queue", valueOf(adopt(host, queue)));
  }
  OwnDevice(const OwnDevice&) = delete;
  OwnDevice& operator=(const OwnDevice&) = delete;
  ~OwnDevice() {
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
  }

  // Holds up the queue, as a kernel that cannot be stopped does.
  void stall() {
    gate = clCreateUserEvent(context, nullptr);
    clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr);
  }
  void resume() const {
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
  }

  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_event gate = nullptr;
};

constexpr const char* kReadSevens = R"(
    var sevens = context.createBuffer(WebCL.MEM_READ_WRITE, 16, new Int32Array(4).fill(7));
    var read = (array, ...rest) => queue.enqueueReadBuffer(sevens, false, 0, 16, array, ...rest);)";

TEST(Loans, ShareMemoryUntilTakenBack) {
  Host host;
  std::vector<double> memory{1, 2, 3};
  Loan loan = host.lend(std::span(memory));
  host.expose("lent", loan.array());
  host.expose("again", loan.array());
  Value held;
  host.expose("hold", [&](const Value& array) { held = array; });
  valueOf(host.runScript("var view = new Uint8Array(lent.buffer, 8); lent[0] = 9; hold(lent)"));
  memory[1] = 8;
  EXPECT_EQ(textOf(host, "[lent.constructor.name, lent, lent === again]"),
            "Float64Array,9,8,3,true");
  EXPECT_EQ(held.as<std::span<double>>().data(), memory.data());
  EXPECT_PRED_FORMAT2(IsSubstring, "another host", messageOf(Host().expose("x", loan.array())));

  host.terminate();
  EXPECT_TRUE(loan.takeBack());
  EXPECT_EQ(host.runLoop().outcome, Outcome::Terminated);
  EXPECT_EQ(textOf(host, "[lent[0] = 5, lent.length, view.length]"), "5,0,0");
  EXPECT_EQ(memory[0], 9);
  EXPECT_PRED_FORMAT2(IsSubstring, "taken back", messageOf(host.expose("x", loan.array())));
  EXPECT_TRUE(host.expose("empty", host.lend(std::span<float>()).array()));
}

TEST(Loans, EndThoughAScriptHasCompiledAgainstThem) {
  Host host;
  std::vector<int32_t> memory(1 << 14);
  Loan loan = host.lend(std::span(memory));
  host.expose("lent", loan.array());
  valueOf(host.runScript(R"(
      var poke = (function (stdlib, foreign, heap) {
        "use asm";
        var words = new stdlib.Int32Array(heap);
        function poke(value) { value = value | 0; words[0] = value; }
        return poke;
      })(globalThis, null, lent.buffer);
      for (let i = 0; i < 1e6; i++) poke(1);
      var moved;
      try { moved = new Int32Array(lent.buffer.transfer()); } catch {})"));
  EXPECT_TRUE(loan.takeBack());
  valueOf(host.runScript("poke(2); moved?.fill(3)"));
  EXPECT_EQ(memory[0], 1);
}

TEST(Loans, WaitForATransferInFlight) {
  Host host;
  OwnDevice device(host);
  std::array<int32_t, 4> memory{};
  Loan loan = host.lend(std::span(memory));
  host.expose("lent", loan.array());
  valueOf(host.runScript(kReadSevens));
  device.stall();
  valueOf(host.runScript("read(lent)"));
  host.setTimeLimit(20ms);
  EXPECT_EQ(loan.takeBack().outcome, Outcome::TimedOut);
  const std::jthread later([&] {
    std::this_thread::sleep_for(100ms);
    device.resume();
  });
  host.terminate();
  loan = {};
  EXPECT_EQ(memory[3], 7);
  EXPECT_EQ(host.evaluate("1").outcome, Outcome::Terminated);
}

TEST(Loans, CancelATransferBehindAUserEvent) {
  Host host;
  std::array<int32_t, 4> memory{};
  Loan loan = host.lend(std::span(memory));
  host.expose("lent", loan.array());
  valueOf(host.runScript(std::string(kOpenDevice) + kReadSevens + R"(
      var gate = context.createUserEvent(), event = new WebCLEvent();
      read(new Int32Array(4), [gate]);
      read(lent, null, event);)"));
  EXPECT_TRUE(loan.takeBack());
  valueOf(host.runScript("gate.setStatus(WebCL.COMPLETE)"));
  valueOf(host.runLoop());
  EXPECT_EQ(textOf(host, "event.getInfo(WebCL.EVENT_COMMAND_EXECUTION_STATUS) < 0"), "true");
  EXPECT_EQ(memory[0], 0);
}

TEST(Loans, WithAnOwnerLetAStuckHostEnd) {
  auto memory = std::make_shared<std::array<int32_t, 4>>();
  const std::weak_ptr<void> watcher = memory;
  auto host = std::make_unique<Host>();
  OwnDevice device(*host);
  {
    const Loan loan = host->lend(std::span(*memory), memory);
    memory = nullptr;
    host->expose("lent", loan.array());
    valueOf(host->runScript(kReadSevens));
    device.stall();
    host->setTimeLimit(200ms);
    EXPECT_EQ(host->runScript("read(lent); queue.finish()").outcome, Outcome::TimedOut);
  }
  host = nullptr;
  EXPECT_FALSE(watcher.expired());
  device.resume();
  clFinish(device.queue);
  while (!watcher.expired()) std::this_thread::sleep_for(1ms);
}

TEST(Loans, MayOutliveTheirHost) {
  std::vector<int32_t> memory(4);
  Loan loan;
  {
    Host host;
    loan = host.lend(std::span(memory));
    host.expose("lent", loan.array());
    valueOf(host.runScript(std::string(kOpenDevice) + kReadSevens + "read(lent)"));
  }
  EXPECT_TRUE(loan.takeBack());
  EXPECT_EQ(memory[3], 7);
}

TEST(Adoption, KeepsDataOnTheDevice) {
  auto host = std::make_unique<Host>();
  const OwnDevice device(*host);
  std::vector<int32_t> numbers(64);
  std::iota(numbers.begin(), numbers.end(), 0);
  cl_mem buffer = clCreateBuffer(device.context, CL_MEM_READ_WRITE, 256, nullptr, nullptr);
  clEnqueueWriteBuffer(device.queue, buffer, CL_FALSE, 0, 256, numbers.data(), 0, nullptr, nullptr);
  host->expose("buffer", valueOf(adopt(*host, buffer)));
  host->expose("same", valueOf(adopt(*host, buffer)));
  EXPECT_EQ(textOf(*host,
                   "[buffer === same, buffer.getInfo(WebCL.MEM_CONTEXT) === context, "
                   "buffer.getInfo(WebCL.MEM_SIZE), queue instanceof WebCLCommandQueue]"),
            "true,true,256,true");
  valueOf(host->runScript(R"(
      var program = context.createProgram("kernel void k(global int* a) { a[get_global_id(0)] *= 2; }");
      program.build();
      var kernel = program.createKernel("k");
      kernel.setArg(0, buffer);
      queue.enqueueNDRangeKernel(kernel, 1, null, [64]);
      webcl.releaseAll();)"));
  clEnqueueReadBuffer(device.queue, buffer, CL_TRUE, 0, 256, numbers.data(), 0, nullptr, nullptr);
  EXPECT_EQ(numbers[63], 126);

  const cl_buffer_region region{0, 128};
  cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  EXPECT_PRED_FORMAT2(IsSubstring, "sub-buffer", messageOf(adopt(*host, part)));
  EXPECT_PRED_FORMAT2(IsSubstring, "cl_mem is null", messageOf(adopt(*host, cl_mem{})));
  clReleaseMemObject(part);
  host->expose("anew", valueOf(adopt(*host, buffer)));
  clReleaseMemObject(buffer);
  EXPECT_EQ(textOf(*host, "anew.getInfo(WebCL.MEM_SIZE)"), "256");
  host = nullptr;
  EXPECT_EQ(tools::liveDriverHandles(), 0);
}

TEST(Limits, TimeCountsForEachCall) {
  HostOptions options;
  options.limits.time = 400ms;
  Host host(options);
  for (int call = 0; call < 12; ++call) {
    valueOf(host.runScript("for (const end = Date.now() + 40; Date.now() < end; );"));
  }
  host.setTimeLimit(20ms);
  for (const char* endless :
       {"for (;;) try { for (;;); } finally { continue; }", "/(a+)+b/.test('a'.repeat(99))",
        "(async () => { for (;;) await 0; })()",
        "new Promise((resolve) => setTimeout(resolve, 1e6))"}) {
    EXPECT_EQ(host.await(host.evaluate(endless)).outcome, Outcome::TimedOut) << endless;
  }
  host.setTimeLimit({});
  EXPECT_EQ(textOf(host, "'usable'"), "usable");
}

TEST(Limits, ALimitThatFallsAtTheEndOfACallSparesTheNext) {
  Host host;
  const Value spin = valueOf(host.evaluate(
      "(time) => { for (const end = performance.now() + time; performance.now() < end; ); }"));
  for (int round = 0; round < 100; ++round) {
    host.setTimeLimit(1ms);
    EXPECT_NE(host.call(spin, {0.9 + round % 20 * 0.25}).outcome, Outcome::Terminated);
    host.setTimeLimit({});
    valueOf(host.call(spin, {0.1}));
  }
}

constexpr const char* kLaunch = R"(
    var flag = context.createBuffer(WebCL.MEM_READ_WRITE, 8), seen = new Int32Array(2);
    var kernel = kernelOf(`kernel void count(volatile global int* a, int end) {
      for (a[0] = 0; a[0] != end; a[0] = (a[0] + 1) & 1023) a[1] = 1;
    }`);
    function count(end) {
      kernel.setArg(0, flag);
      kernel.setArg(1, Int32Array.of(end));
      queue.enqueueNDRangeKernel(kernel, 1, null, [1]);
      queue.enqueueReadBuffer(flag, true, 0, 8, seen);
      return seen[0];
    })";

TEST(Limits, AnEndlessKernelStopsOnACpu) {
  HostOptions options;
  options.visibleDevices = {"cpu"};
  options.stoppableKernels = true;
  Host host(options);
  valueOf(host.runScript(std::string(kOpenDevice) + kLaunch));
  EXPECT_EQ(textOf(host, "count(5)"), "5");

  host.setTimeLimit(100ms);
  EXPECT_EQ(host.runScript("count(-1)").outcome, Outcome::TimedOut);
  host.setTimeLimit({});
  EXPECT_EQ(textOf(host, "count(1000)"), "1000");

  const std::jthread stopper([&] {
    std::this_thread::sleep_for(100ms);
    host.terminate();
  });
  EXPECT_EQ(host.runScript("count(-1)").outcome, Outcome::Terminated);
  EXPECT_EQ(textOf(host, "count(999)"), "999");
}

TEST(Reports, GoToTheApplicationAndNeverToItsStreams) {
  std::vector<BoundsReport> reports;
  HostOptions options;
  options.onBoundsReport = [&](const BoundsReport& report) { reports.push_back(report); };
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  {
    Host host(options);
    host.runScript(kOpenDevice);
    host.runScript("kernelOf('kernel void k() { undeclared; }')");
    host.runScript("console.log(1); console.error(2); alert(3)");
    host.runScript(
        "const stray = kernelOf(`kernel void k(global int* a) { 1 == 2; char c = 999;\r\n"
        "  a[7] = 1;\r\n}`);"
        "stray.setArg(0, context.createBuffer(WebCL.MEM_READ_WRITE, 16));"
        "for (const _ of 'ab') queue.enqueueNDRangeKernel(stray, 1, null, [1]);",
        "user.js");
    host.runLoop();
  }
  const std::string printed = testing::internal::GetCapturedStdout();
  EXPECT_EQ(printed + testing::internal::GetCapturedStderr(), "");
  ASSERT_FALSE(reports.empty());
  const BoundsReport& report = reports[0];
  EXPECT_EQ(std::tie(report.kernel, report.file, report.line, report.index, report.length),
            std::tuple("k", "user.js", 2, 7, 4U));
  EXPECT_TRUE(report.writes);
}

TEST(Limits, AFullHeapEndsTheHostAlone) {
  for (const char* greedy :
       {"for (const kept = []; ; ) kept.push({ kept })", "new Array(3e7).fill(0.5).map(String)",
        "for (const map = new Map(); ; ) map.set(map.size, [])",
        "for (let text = 'x', kept = []; ; ) kept.push((text += text).toUpperCase())"}) {
    HostOptions options;
    options.limits.heapBytes = 1;
    Host host(options);
    std::array<float, 4> memory{};
    Loan loan = host.lend(std::span(memory));
    host.expose("lent", loan.array());
    EXPECT_EQ(host.runScript(greedy).outcome, Outcome::OutOfMemory) << greedy;
    EXPECT_EQ(host.evaluate("1").outcome, Outcome::OutOfMemory);
    EXPECT_TRUE(loan.takeBack());
  }
}

TEST(Limits, ARefusedArrayBufferNeitherEndsTheHostNorLiftsItsHeapLimit) {
  HostOptions options;
  options.limits = {.heapBytes = 32 << 20, .arrayBufferBytes = 1000};
  Host host(options);
  int megabytes = 0;
  host.expose("grew", [&] { ++megabytes; });
  valueOf(
      host.runScript("var refuse = () => { try { new ArrayBuffer(2000); } catch {} }; refuse()"));
  EXPECT_EQ(host.runScript("for (const all = []; ; refuse()) "
                           "for (const _ of 'abcd') all.push(Array(1 << 17).fill(0.5)), grew()")
                .outcome,
            Outcome::OutOfMemory);
  EXPECT_GT(megabytes, 16);
  EXPECT_LT(megabytes, 48);
}

TEST(Limits, ArrayBuffersAreCountedWhileTheyLive) {
  const std::string path = testing::TempDir() + "embed-" + std::to_string(getpid());
  std::ofstream(path) << std::string(600'000, 'x');
  HostOptions options;
  options.limits.arrayBufferBytes = 1'000'000;
  options.readable = {path};
  Host host(options);
  host.expose("path", path);
  host.expose("system", valueOf(host.importModule("webcl/system")));
  host.expose("make",
              [] { return Value(std::span<const uint8_t>(std::vector<uint8_t>(600'000))); });
  for (const std::string make :
       {"new Uint8Array(6e5)", "new SharedArrayBuffer(6e5)", "make()", "system.readFile(path)"}) {
    valueOf(host.runScript("for (let i = 0; i < 5; i++) (() => void " + make + ")()"));
    EXPECT_PRED_FORMAT2(IsSubstring, "RangeError",
                        textOf(host, "[1, 2].map(() => " + make + ").length"));
  }
  std::filesystem::remove(path);
  EXPECT_EQ(textOf(host, "(full = new Uint8Array(1e6), new Uint8Array(8).buffer.byteLength)"), "8");
  EXPECT_EQ(textOf(host, "typeof WebAssembly"), "undefined");
}

TEST(Limits, DeviceMemoryIsCountedWhileItLives) {
  HostOptions options;
  options.limits.deviceBytes = 1000;
  Host host(options);
  valueOf(host.runScript(std::string(kOpenDevice) + R"(
      var make = (size) => context.createBuffer(WebCL.MEM_READ_WRITE, size);
      for (let i = 0; i < 5; i++) (() => void make(600))();
      var kept = make(1000);)"));
  for (const char* more :
       {"make(1)", "context.createImage(WebCL.MEM_READ_ONLY, { width: 2, height: 2 })"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "limits device memory to 1000 bytes", textOf(host, more));
  }
  EXPECT_EQ(textOf(host, "(kept.release(), make(1000).getInfo(WebCL.MEM_SIZE))"), "1000");
  EXPECT_EQ(textOf(host, "queue.getInfo(WebCL.QUEUE_DEVICE).getInfo(WebCL.DEVICE_GLOBAL_MEM_SIZE)"),
            "1000");
}

size_t countIn(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

size_t bytesInUse() {
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

size_t mappings() {
  std::ifstream maps("/proc/self/maps");
  return std::count(std::istreambuf_iterator<char>(maps), {}, '\n');
}

TEST(Leaks, AThousandHostsLeaveNothing) {
  const auto token = std::make_shared<int>();
  const auto live = [&](int hosts) {
    for (int count = 0; count < hosts; ++count) {
      HostOptions options;
      options.limits = {.time = 1h, .arrayBufferBytes = 1 << 20};
      Host host(options);
      std::array<int32_t, 4> memory{};
      const Loan loan = host.lend(std::span(memory));
      host.descriptor();
      host.expose("lent", loan.array());
      host.expose("keep", [token, kept = Value()](const Value& value) mutable { kept = value; });
      valueOf(host.runModule("keep(() => lent); setTimeout(keep, 1e6)"));
      if (count % 4 == 0)
        valueOf(host.runScript(std::string(kOpenDevice) + kReadSevens + "read(lent)"));
    }
  };
  live(20);
  const std::array before{bytesInUse(), mappings(), countIn("/proc/self/fd"),
                          countIn("/proc/self/task")};
  // The least that one allocation for each host would take.
  constexpr size_t kSmallestLeak = 1000 * 32;
  size_t bytesBefore = before[0];
  live(1000);
  if (bytesInUse() >= bytesBefore + kSmallestLeak) {
    // V8's tables for the whole process may still have been growing, which a leak never stops
    // doing.
    bytesBefore = bytesInUse();
    live(1000);
  }
  EXPECT_LT(bytesInUse(), bytesBefore + kSmallestLeak);
  EXPECT_LT(mappings(), before[1] + 100);
  EXPECT_EQ(countIn("/proc/self/fd"), before[2]);
  EXPECT_LE(countIn("/proc/self/task"), before[3] + 1);
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(tools::liveDriverHandles(), 0);
}

TEST(Threads, EachHaveAHostWithItsOwnLimitAndMemory) {
  std::array<std::array<int32_t, 4>, 4> memories{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(memories.size());
    for (auto& memory : memories) {
      threads.emplace_back([&memory] {
        Host host;
        const Loan loan = host.lend(std::span(memory));
        host.expose("lent", loan.array());
        host.setTimeLimit(10ms);
        EXPECT_EQ(host.runScript("for (;;);").outcome, Outcome::TimedOut);
        host.setTimeLimit({});
        valueOf(host.runScript(std::string(kOpenDevice) + kReadSevens + "read(lent)"));
      });
    }
  }
  for (const auto& memory : memories) EXPECT_EQ(memory[3], 7);
}

TEST(Leaks, WhatEitherSideDropsIsFreed) {
  Host host;
  const auto token = std::make_shared<int>();
  host.expose("temporary", [token] {});
  Value held = valueOf(host.evaluate("var weak = new WeakRef(new Map()); weak.deref()"));
  const auto survivors = [&] {
    host.runTurn();
    host.runScript("");
    tools::collectGarbage(host);
    return textOf(host, "weak.deref()");
  };
  EXPECT_EQ(survivors(), "[object Map]");
  EXPECT_EQ(token.use_count(), 2);
  held = {};
  host.runScript("temporary = null");
  EXPECT_EQ(survivors(), "undefined");
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace webcl
