// What the C++ API costs: starting a host, calls in both directions, and lending memory.

#include <v8.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "bench.h"
#include "webcl/host.h"

namespace webcl::bench {
namespace {

constexpr int kRounds = 21;
// Set for a child that times its first hosts. It holds the time at which the child was started.
constexpr const char* kStartedAt = "WEBCL_BENCH_STARTED_AT";

Value valueOf(const Result& result) {
  if (!result) throw std::runtime_error(result.format());
  return result.value;
}

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void timeFirstHosts(double startedAt) {
  std::printf("%f", now() - startedAt);
  std::array<std::optional<Host>, 2> hosts;
  for (std::optional<Host>& host : hosts) {
    const double toScript = secondsOf([&] { valueOf(host.emplace().evaluate("1")); });
    const double toContext = secondsOf([&] { valueOf(host->runScript("webcl.createContext()")); });
    std::printf(" %f %f", toScript, toContext);
  }
}

void measureStarts() {
  constexpr int kProcesses = 11;
  constexpr std::array kRows{"to a first script", "with the process's loading of the libraries",
                             "to a first WebCLContext, without that loading"};
  std::array<std::vector<double>, kRows.size()> firsts;
  std::array<std::vector<double>, kRows.size()> seconds;
  for (int process = 0; process < kProcesses; ++process) {
    setenv(kStartedAt, std::to_string(now()).c_str(), 1);
    std::istringstream child(outputOf(R"(exec "$BUILT/webcl-bench" embedding)"));
    double loading = 0;
    std::array<double, 2> script{};
    std::array<double, 2> context{};
    if (!(child >> loading >> script[0] >> context[0] >> script[1] >> context[1])) {
      throw std::runtime_error("a child process gave no times");
    }
    const std::array first{script[0], loading + script[0], script[0] + context[0]};
    const std::array second{script[1], script[1], script[1] + context[1]};
    for (size_t row = 0; row < kRows.size(); ++row) {
      firsts[row].push_back(first[row]);
      seconds[row].push_back(second[row]);
    }
  }
  unsetenv(kStartedAt);

  std::printf("\nStarting a host: milliseconds, median of %d processes\n", kProcesses);
  std::printf("%-46s %8s %8s %8s\n", "", "first", "second", "ratio");
  for (size_t row = 0; row < kRows.size(); ++row) {
    const double first = medianOf(firsts[row]);
    const double second = medianOf(seconds[row]);
    std::printf("%-46s %8.2f %8.2f %8.2f\n", kRows[row], 1e3 * first, 1e3 * second, second / first);
  }
}

// V8 with nothing of ours around it.
class BareV8 {
 public:
  BareV8() {
    v8::Isolate::CreateParams parameters;
    parameters.array_buffer_allocator_shared.reset(
        v8::ArrayBuffer::Allocator::NewDefaultAllocator());
    isolate_ = v8::Isolate::New(parameters);
  }
  BareV8(const BareV8&) = delete;
  BareV8& operator=(const BareV8&) = delete;
  ~BareV8() { isolate_->Dispose(); }

  // Gives `use` a function that calls the script's function of two numbers. The isolate and the
  // context are entered once, for all calls.
  template <class Use>
  void withFunction(const char* source, const Use& use) {
    const v8::Isolate::Scope entered(isolate_);
    const v8::HandleScope handles(isolate_);
    const v8::Local<v8::Context> context = v8::Context::New(isolate_);
    const v8::Context::Scope inContext(context);
    const auto text = [&](const char* utf8) {
      return v8::String::NewFromUtf8(isolate_, utf8).ToLocalChecked();
    };
    const auto add = v8::Function::New(context, addNumbers).ToLocalChecked();
    context->Global()->Set(context, text("add"), add).Check();
    const v8::Local<v8::Script> script =
        v8::Script::Compile(context, text(source)).ToLocalChecked();
    const v8::Local<v8::Function> function =
        script->Run(context).ToLocalChecked().As<v8::Function>();
    use([&](double left, double right) {
      const v8::HandleScope inner(isolate_);
      std::array<v8::Local<v8::Value>, 2> arguments{v8::Number::New(isolate_, left),
                                                    v8::Number::New(isolate_, right)};
      v8::MaybeLocal<v8::Value> result =
          function->Call(context, v8::Undefined(isolate_), 2, arguments.data());
      return result.ToLocalChecked().As<v8::Number>()->Value();
    });
  }

 private:
  static void addNumbers(const v8::FunctionCallbackInfo<v8::Value>& info) {
    if (!info[0]->IsNumber() || !info[1]->IsNumber()) return;
    info.GetReturnValue().Set(info[0].As<v8::Number>()->Value() +
                              info[1].As<v8::Number>()->Value());
  }

  v8::Isolate* isolate_;
};

void compareCalls(const char* title, const char* source, int callsInside, const Limits& limits) {
  constexpr int kCalls = 200'000;
  HostOptions options;
  options.limits = limits;
  Host host(options);
  host.expose("add", [](double left, double right) { return left + right; });
  const Value function = valueOf(host.evaluate(source));
  const auto ours = [&](double left, double right) {
    return host.call(function, {left, right}).value.as<double>();
  };
  const auto repeat = [&](const auto& call) {
    return [&] {
      double sum = 0;
      for (int index = 0; index < kCalls / callsInside; ++index) sum = call(sum, callsInside);
      if (sum != kCalls) throw std::runtime_error("the sum is wrong");
    };
  };
  BareV8().withFunction(source, [&](const auto& bare) {
    const Comparison times = compare(kRounds, repeat(ours), repeat(bare));
    std::printf("%-46s %8.1f %8.1f %8.2f\n", title, 1e9 * times.baseline / kCalls,
                1e9 * times.ours / kCalls, times.ratio);
  });
}

void measureCalls() {
  constexpr const char* kAdd = "(left, right) => left + right";
  constexpr const char* kLoop =
      "(sum, count) => { for (let i = 0; i < count; i++) sum = add(sum, 1); return sum; }";
  std::printf("\nA call with two numbers: nanoseconds, median of %d rounds\n", kRounds);
  std::printf("%-46s %8s %8s %8s\n", "", "bare V8", "Host", "ratio");
  compareCalls("C++ to JavaScript", kAdd, 1, {});
  compareCalls("C++ to JavaScript, under a time limit", kAdd, 1,
               {.time = std::chrono::seconds(10)});
  compareCalls("JavaScript to C++", kLoop, 10'000, {});
}

void measureLoans() {
  constexpr int kLoans = 2000;
  Host host;
  const Value last = valueOf(host.evaluate("(bytes) => ++bytes[bytes.length - 1]"));
  const std::unique_ptr<void, decltype(&std::free)> memory(std::calloc(1 << 30, 1), std::free);
  const auto lend = [&](size_t size) {
    return [&, size] {
      for (int count = 0; count < kLoans; ++count) {
        Loan loan = host.lend(std::span(static_cast<std::byte*>(memory.get()), size));
        valueOf(host.call(last, {loan.array()}));
        valueOf(loan.takeBack());
      }
    };
  };
  const Comparison times = compare(kRounds, lend(1 << 30), lend(1 << 10));
  std::printf("\nLending memory, a call with it, and taking it back: microseconds\n");
  std::printf("%8s %8s %8s\n%8.2f %8.2f %8.2f\n", "1 KiB", "1 GiB", "ratio",
              1e6 * times.baseline / kLoans, 1e6 * times.ours / kLoans, times.ratio);
}

constexpr const char* kOrbits = R"(
    const context = webcl.createContext(), queue = context.createCommandQueue();
    const program = context.createProgram(`kernel void orbit(global float* a, uint step) {
      float x = a[get_global_id(0)];
      for (uint i = 0; i < 1000; i += step) x = 3.9f * x * (1 - x);
      a[get_global_id(0)] = x;
    }`);
    program.build();
    const kernel = program.createKernel("orbit");
    kernel.setArg(0, context.createBuffer(WebCL.MEM_READ_WRITE, 4 << 14));
    (step) => {
      kernel.setArg(1, Uint32Array.of(step));
      queue.enqueueNDRangeKernel(kernel, 1, null, [1 << 14]);
      queue.finish();
    })";

void measureStopping() {
  constexpr std::chrono::milliseconds kLimit{50};
  HostOptions options;
  options.visibleDevices = {"cpu"};
  Host plain(options);
  const Result devices = plain.devices();
  if (!devices) return;
  options.stoppableKernels = true;
  Host stoppable(options);
  const Value plainOrbit = valueOf(plain.evaluate(kOrbits));
  const Value orbit = valueOf(stoppable.evaluate(kOrbits));
  const Comparison times = compare(
      kRounds, [&] { valueOf(stoppable.call(orbit, {1})); },
      [&] { valueOf(plain.call(plainOrbit, {1})); });
  const double untilIdle = secondsOf([&] {
    stoppable.setTimeLimit(kLimit);
    if (stoppable.call(orbit, {0})) throw std::runtime_error("the endless kernel has ended");
    stoppable.setTimeLimit({});
    valueOf(stoppable.runLoop());
  });
  std::printf("\nStoppable kernels on %s\n", devices.value[0]["name"].as<std::string>().c_str());
  std::printf(
      "A tight loop takes %.2f times as long. An endless one stops %.0f ms after the limit.\n",
      times.ratio, 1e3 * untilIdle - kLimit.count());
}

void measureEmbedding() {
  if (const char* startedAt = std::getenv(kStartedAt)) return timeFirstHosts(std::stod(startedAt));
  measureStarts();
  measureCalls();
  measureLoans();
  measureStopping();
}

const Benchmark kEmbedding("embedding", measureEmbedding);

}  // namespace
}  // namespace webcl::bench
