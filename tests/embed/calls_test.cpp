// Values, calls in both directions, modules, pages and the loop.

#include <poll.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include "support.h"

namespace webcl {
namespace {

using Type = Value::Type;
using testing::IsSubstring;

// NOLINTBEGIN(bugprone-unchecked-optional-access): a missing error fails the test either way

bool areEqual(const Value& left, const Value& right) {
  if (left.type() != right.type()) return false;
  switch (left.type()) {
    case Type::Boolean:
      return left.as<bool>() == right.as<bool>();
    case Type::Number:
      return left.as<double>() == right.as<double>();
    case Type::BigInt:
      return left.as<int64_t>() == right.as<int64_t>();
    case Type::String:
      return left.as<std::string>() == right.as<std::string>();
    case Type::Array:
      return std::ranges::equal(left.items(), right.items(), areEqual);
    case Type::Object:
      return std::ranges::equal(left.members(), right.members(), [](auto& one, auto& other) {
        return one.first == other.first && areEqual(one.second, other.second);
      });
    case Type::TypedArray:
      return left.elementType() == right.elementType() &&
             std::ranges::equal(left.bytes(), right.bytes());
    default:
      return true;
  }
}

Value randomValue(std::mt19937_64& random, int depth) {
  const std::array<std::string, 5> texts{"", "__proto__", "größe", "😀", std::string("a\0b", 3)};
  switch (random() % (depth > 0 ? 9 : 7)) {
    case 0:
      return {};
    case 1:
      return nullptr;
    case 2:
      return random() % 2 == 0;
    case 3:
      return std::normal_distribution(0.0, 1e9)(random);
    case 4:
      return static_cast<int64_t>(random()) >> (random() % 64);
    case 5:
      return texts[random() % texts.size()];
    case 6: {
      std::vector<uint64_t> words(random() % 20);
      std::ranges::generate(words, std::ref(random));
      return Value::typedArray(static_cast<ElementType>(random() % 10),
                               std::as_bytes(std::span(words)));
    }
    case 7: {
      Value::Array items(random() % 5);
      for (Value& item : items) item = randomValue(random, depth - 1);
      return items;
    }
    default: {
      Value::Object members;
      for (const std::string& name : std::span(texts).first(random() % 6)) {
        members.emplace_back(name, randomValue(random, depth - 1));
      }
      return members;
    }
  }
}

TEST(Values, SurviveARoundTrip) {
  Host host;
  const Value identity = valueOf(host.evaluate("(value) => value"));
  std::mt19937_64 random(6);  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 2000; ++round) {
    const Value value = randomValue(random, 3);
    ASSERT_TRUE(areEqual(value, valueOf(host.call(identity, {value})))) << round;
  }
}

TEST(Values, AreWhatAScriptExpects) {
  Host host;
  const std::vector<float> floats{1.5F, 2};
  host.expose("given", Value::Array{floats, std::span(floats), UINT64_MAX, -7, std::optional<int>(),
                                    std::map<std::string, std::string>{{"a", "b"}}});
  EXPECT_EQ(
      textOf(host, "given.map((one) => `${one?.constructor.name} ${one?.a ?? one}`).join(';')"),
      "Array 1.5,2;Float32Array 1.5,2;BigInt 18446744073709551615;Number -7;"
      "undefined undefined;Object b");

  const Value got = valueOf(host.evaluate(R"(var whole = Int16Array.of(1, 2, 3);
      ({ part: whole.subarray(1), bytes: new ArrayBuffer(3), 7: [[1], []], low: -(2n ** 63n) }))"));
  host.runScript("whole.fill(0)");
  EXPECT_EQ(got["part"].as<std::vector<int>>(), (std::vector{2, 3}));
  EXPECT_EQ(got["bytes"].as<std::span<const std::byte>>().size(), 3);
  EXPECT_EQ(got["7"].as<std::vector<std::vector<int>>>(), (std::vector<std::vector<int>>{{1}, {}}));
  EXPECT_EQ(got["low"].as<int64_t>(), INT64_MIN);
  EXPECT_EQ(got["missing"]["deeper"][3].type(), Type::Undefined);
  EXPECT_THROW(got["low"].as<uint64_t>(), TypeError);
  EXPECT_THROW(got["part"].as<std::span<float>>(), TypeError);
  for (const double notAByte : {-1.0, 0.5, 256.0, 1e300, std::nan("")}) {
    EXPECT_THROW(Value(notAByte).as<uint8_t>(), TypeError) << notAByte;
  }
}

TEST(Values, ThatAreNotDataKeepTheirIdentity) {
  Host host;
  const Value same = valueOf(host.evaluate("(value) => value === kept"));
  for (const std::string source :
       {"new Map()", "() => {}", "{ step() {} }", "Symbol()", "2n ** 64n", "new Proxy([], {})",
        "globalThis", "new (class {})()"}) {
    const Value value = valueOf(host.evaluate("globalThis.kept = " + source));
    EXPECT_TRUE(valueOf(host.call(same, {value})).as<bool>()) << source;
  }
  const Value counter = valueOf(host.evaluate("({ count: 1, add(n) { this.count += n; } })"));
  EXPECT_TRUE(host.set(counter, "count", 10));
  EXPECT_TRUE(host.callMethod(counter, "add", {5}));
  EXPECT_EQ(valueOf(host.get(counter, "count")).as<int>(), 15);
}

TEST(Values, ThatCannotBeCopiedAreErrors) {
  HostOptions options;
  options.limits = {.heapBytes = 16 << 20, .arrayBufferBytes = 1 << 20};
  Host host(options);
  EXPECT_PRED_FORMAT2(IsSubstring, "contains itself",
                      messageOf(host.evaluate("var a = []; a.push({ a }); a")));
  for (const char* huge : {"new Array(2 ** 32 - 1)", "Array(999).fill('x'.repeat(1e6))",
                           "var b = []; for (let i = 0; i < 60; i++) b = [b, b]; b"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "would take more than", messageOf(host.evaluate(huge)));
  }
  EXPECT_EQ(messageOf(host.evaluate("({ get x() { throw new Error('no'); } })")), "Error: no");
}

TEST(Values, OutliveTheirHostAndFitNoOther) {
  Value function = valueOf(Host().evaluate("() => 1"));
  Host host;
  EXPECT_EQ(messageOf(host.call(function)), "TypeError: the value belongs to another host");
  function = valueOf(host.evaluate("() => 2"));
  std::jthread([dropped = std::move(function)] {}).join();
  EXPECT_EQ(textOf(host, "3"), "3");
}

TEST(Calls, SayWhatIsWrong) {
  Host host;
  const Value module =
      valueOf(host.runModule("export function f() {\n  throw new RangeError('r');\n}", "m.mjs"));
  const Result thrown = host.callMethod(module, "f");
  EXPECT_EQ(thrown.format(),
            "m.mjs:2:3\n  throw new RangeError('r');\n  ^\nRangeError: r\n"
            "    at Module.f (m.mjs:2:9)\n");
  EXPECT_EQ(messageOf(host.callMethod(module, "g")), "TypeError: g is undefined, not a function");
  EXPECT_EQ(messageOf(host.get({}, "x")), "TypeError: expected an object, but got undefined");
  EXPECT_PRED_FORMAT2(IsSubstring, "TypeError", messageOf(host.set(module, "f", 1)));
  EXPECT_PRED_FORMAT2(IsSubstring, "is a copy", messageOf(host.set(Value::Object(), "x", 1)));
  EXPECT_EQ(host.evaluate("1 +").error->line, 1);
  std::jthread([&] {
    EXPECT_PRED_FORMAT2(IsSubstring, "only on the thread", messageOf(host.evaluate("1")));
  }).join();
}

TEST(Exposed, FunctionsHaveTypedArguments) {
  Host host;
  host.expose("repeat", [](const std::string& text, uint8_t count, std::optional<bool> loud) {
    return std::vector(count, loud.value_or(false) ? text + "!" : text);
  });
  host.expose("count", [](Value::Arguments all) { return all.size(); });
  host.expose("twice", [](std::span<float> values) {
    for (float& value : values) value *= 2;
  });
  host.expose("next", [calls = 0]() mutable { return ++calls; });
  host.expose("fail", [](bool standard) {
    if (standard) throw std::runtime_error("no such door");
    throw 7;  // NOLINT(bugprone-std-exception-baseclass)
  });
  EXPECT_EQ(
      textOf(host, "[repeat('a', 2), repeat('b', 1, true), count(...Array(9)), next(), next()]"),
      "a,a,b!,9,1,2");
  EXPECT_EQ(textOf(host, "(a = Float32Array.of(1, 2, 3), twice(a.subarray(1)), a)"), "1,4,6");
  EXPECT_EQ(
      textOf(host, "repeat('a', 1.5)"),
      "TypeError: repeat: argument 2: expected an integer from 0 to 255, but got the number 1.5");
  EXPECT_EQ(textOf(host, "repeat()"),
            "TypeError: repeat: argument 1: expected a string, but got undefined");
  EXPECT_EQ(textOf(host, "twice(new Int32Array(1))"),
            "TypeError: twice: argument 1: expected a Float32Array, but got an Int32Array");
  EXPECT_EQ(textOf(host, "fail(true)"), "Error: fail: no such door");
  EXPECT_PRED_FORMAT2(IsSubstring, "no std::exception", textOf(host, "fail(false)"));
}

TEST(Exposed, FunctionsMayCallBack) {
  Host host;
  host.expose("attempt", [&](const Value& function) {
    const Result result = host.call(function, {20});
    return result ? result.value : messageOf(result);
  });
  host.expose("loop", [&] { return messageOf(host.runLoop()); });
  EXPECT_EQ(textOf(host, "attempt((a) => attempt((b) => a + b))"), "40");
  EXPECT_EQ(textOf(host, "attempt(() => { throw new Error('inner'); }) + '!'"), "Error: inner!");
  EXPECT_PRED_FORMAT2(IsSubstring, "cannot run the loop", textOf(host, "loop()"));
  EXPECT_PRED_FORMAT2(IsSubstring, "Maximum call stack",
                      textOf(host, "(function deeper() { return attempt(deeper); })()"));

  host.setTimeLimit(std::chrono::milliseconds(50));
  EXPECT_EQ(host.runScript("attempt(() => { for (;;); }); var wentOn = true").outcome,
            Outcome::TimedOut);
  host.setTimeLimit({});
  EXPECT_EQ(textOf(host, "wentOn"), "undefined");
  const Value exit = valueOf(host.get(valueOf(host.importModule("webcl/system")), "exit"));
  EXPECT_EQ(host.call(valueOf(host.evaluate("attempt")), {exit}).exitCode, 20);
}

TEST(Modules, ComeFromMemory) {
  Host host;
  EXPECT_TRUE(host.defineModule("app", {{"size", 4}, {"square", [](int n) { return n * n; }}}));
  EXPECT_TRUE(host.defineModule("lib/half.js", "export default (n) => n / 2"));
  EXPECT_TRUE(host.defineModule("lib/main.js", R"(
      import { size, square } from "app";
      import half from "./half.js";
      export const answer = await new Promise((done) => setTimeout(done, 1, half(square(size)))))"));
  EXPECT_EQ(valueOf(host.get(valueOf(host.importModule("lib/main.js")), "answer")).as<int>(), 8);

  EXPECT_TRUE(host.defineModule("lib/main.js", "\nexport const = 1"));
  const Result broken = host.importModule("lib/main.js");
  EXPECT_EQ(broken.error->file + ":" + std::to_string(broken.error->line), "lib/main.js:2");
  EXPECT_FALSE(host.defineModule("webcl/system", ""));
  EXPECT_PRED_FORMAT2(IsSubstring, "cannot import \"nothing\"",
                      messageOf(host.importModule("nothing")));
}

TEST(Modules, OfAFileGiveTheirExports) {
  const std::string path = testing::TempDir() + "embed " + std::to_string(getpid()) + ".mjs";
  std::ofstream(path) << "\xEF\xBB\xBF"
                      << "export const name = 'größe';\r\n";
  Host host;
  const Value module = valueOf(host.runFile(path));
  std::filesystem::remove(path);
  EXPECT_EQ(valueOf(host.get(module, "name")).as<std::string>(), "größe");
}

TEST(Await, RunsTheLoopUntilThePromiseSettles) {
  Host host;
  host.runScript(R"(setInterval(() => {}, 1e6);
      var later = (value) => new Promise((resolve) => setTimeout(resolve, 2, value));)");
  EXPECT_EQ(valueOf(host.await(host.evaluate("later([5])")))[0].as<int>(), 5);
  EXPECT_EQ(valueOf(host.await(host.evaluate("({ then: (resolve) => resolve(6) })"))).as<int>(), 6);
  EXPECT_EQ(valueOf(host.await(Value(7))).as<int>(), 7);
  const Result rejected = host.await(host.evaluate("later().then(() => {\n null.x })", "a.js"));
  EXPECT_EQ(rejected.error->line, 2);
  EXPECT_EQ(messageOf(host.await(host.evaluate("Promise.reject(new Error('soon'))"))),
            "Error: soon");
  EXPECT_EQ(textOf(host, "'no error is left over'"), "no error is left over");

  Host idle;
  EXPECT_PRED_FORMAT2(IsSubstring, "nothing is left",
                      messageOf(idle.await(idle.evaluate("new Promise(() => {})"))));
}

bool becomesReadable(int descriptor, int milliseconds) {
  pollfd wanted{descriptor, POLLIN, 0};
  return poll(&wanted, 1, milliseconds) == 1;
}

TEST(Turns, FollowTheDescriptor) {
  Host host;
  const int descriptor = host.descriptor();
  EXPECT_FALSE(becomesReadable(descriptor, 0));
  for (const char* start :
       {"setTimeout(done, 30)",
        "WebAssembly.compile(Uint8Array.of(0,97,115,109,1,0,0,0)).then(done)",
        "context.createProgram('kernel void k() {}').build(null, '', done)",
        "queue.enqueueReadBuffer(context.createBuffer(WebCL.MEM_READ_WRITE, 1 << 24), false, 0, "
        "1 << 24, new Uint8Array(1 << 24)); queue.finish(done)"}) {
    int calls = 0;
    host.expose("done", [&] { ++calls; });
    valueOf(host.runScript(std::string(kOpenDevice) + start));
    for (int turns = 0; host.hasPendingWork(); ++turns) {
      ASSERT_TRUE(becomesReadable(descriptor, 60'000)) << start;
      ASSERT_LT(turns, 100'000) << start;
      valueOf(host.runTurn());
    }
    EXPECT_EQ(calls, 1) << start;
  }
  host.runScript("setTimeout(() => {}, 1e6)");
  host.runTurn();
  EXPECT_TRUE(host.hasPendingWork());
  EXPECT_FALSE(becomesReadable(descriptor, 0));
}

TEST(Pages, GiveTheirFramesAndTheirErrors) {
  std::vector<int> reds;
  std::string notes;
  HostOptions options;
  options.onOutput = [&](Stream, std::string_view text) { notes += text; };
  options.onFrame = [&](const Frame& frame) {
    EXPECT_EQ(frame.rgba.size(), 4 * frame.width * frame.height);
    EXPECT_EQ(frame.width, 3);
    reds.push_back(std::to_integer<int>(frame.rgba[0]));
  };
  Host host(options);
  valueOf(host.runPage(R"(<meta charset="latin1"><title>größe</title>
      <canvas id="c" width="3" height="2"></canvas><script>
      const pen = c.getContext("2d");
      function paint(red) { pen.fillStyle = `rgb(${red}, 0, 0)`; pen.fillRect(0, 0, 3, 2); }
      function animate(red) { paint(red); if (red < 3) requestAnimationFrame(() => animate(red + 1)); }
      onload = () => requestAnimationFrame(() => animate(1));
      onerror = () => true;
      </script>)"));
  valueOf(host.runLoop());
  valueOf(host.callMethod(host.global(), "paint", {200}));
  EXPECT_EQ(textOf(host, "document.title"), "größe");
  std::erase(reds, 0);
  EXPECT_EQ(reds, (std::vector{1, 2, 3, 200}));
  EXPECT_EQ(host.evaluate("null.x").outcome, Outcome::Failed);
  EXPECT_EQ(notes, "");
}

TEST(Devices, CanBeListedAndHidden) {
  const Value all = valueOf(Host().devices());
  EXPECT_TRUE(all[0]["isDefault"].as<bool>());
  HostOptions options;
  options.visibleDevices = {"no such thing", std::to_string(all.size() - 1)};
  Host one(options);
  EXPECT_EQ(textOf(one,
                   "webcl.getPlatforms().flatMap((platform) => platform.getDevices())"
                   ".map((device) => device.getInfo(WebCL.DEVICE_NAME))"),
            all[all.size() - 1]["name"].as<std::string>());
  options.visibleDevices.pop_back();
  EXPECT_PRED_FORMAT2(IsSubstring, "no device matches", messageOf(Host(options).devices()));
}

// NOLINTEND(bugprone-unchecked-optional-access)

}  // namespace
}  // namespace webcl
