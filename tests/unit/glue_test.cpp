#include <gtest/gtest.h>
#include <uv.h>

#include "base/text.h"
#include "glue/bind.h"
#include "host/engine.h"
#include "webcl/install.h"

namespace webcl::glue {
namespace {

struct Node : base::Scriptable {
  static inline int alive = 0;
  explicit Node(Ref<Node> owner = nullptr) : container(std::move(owner)) { ++alive; }
  ~Node() override { --alive; }

  Scriptable* parent() const override { return container.get(); }
  Ref<Node> child() { return std::make_shared<Node>(base::refTo(*this)); }
  Ref<Node> up() const { return container; }

  Ref<Node> container;
};

class InEngine : public ::testing::Test {
 protected:
  // The value as a string, or what was thrown.
  std::string evaluate(const std::string& code) {
    v8::Isolate* isolate = engine.isolate();
    const v8::HandleScope handles(isolate);
    const v8::TryCatch caught(isolate);
    try {
      const auto script = checked(v8::Script::Compile(engine.context(), toScript(isolate, code)));
      return toText(isolate, checked(script->Run(engine.context())));
    } catch (const Pending&) {
      return caught.HasTerminated() ? "terminated" : toText(isolate, caught.Exception());
    }
  }

  host::Engine engine;
  host::Engine::Scope scope{engine};
};

class Glue : public InEngine {
 protected:
  void SetUp() override {
    Class<Node>::define(global, "Node")
        .constructible([] { return std::make_shared<Node>(); })
        .method("child", &Node::child)
        .getter("up", &Node::up);
  }

  int aliveAfterCollecting() {
    engine.isolate()->LowMemoryNotification();
    return Node::alive;
  }

  Realm realm{engine.isolate(), engine.context()};
  Namespace global{realm, engine.context()->Global()};
};

TEST_F(Glue, ConvertsLeftToRightAndThenCalls) {
  global.function("f", [this](int32_t, const std::string&, const std::vector<double>&) {
    return evaluate("order + '!'");
  });
  EXPECT_EQ(evaluate(R"(var order = "";
      const noting = (letter) => ({ toString: () => ((order += letter), 1) });
      f(noting("a"), noting("b"), [noting("c"), noting("d")]))"),
            "abcd!");
}

TEST_F(Glue, SizesSaturateAndEnumsWrap) {
  global.function("f", [](int64_t size, uint32_t flags) { return base::concat(size, " ", flags); });
  EXPECT_EQ(evaluate("f(2 ** 32 + 0.5, -1)"), "4294967296 4294967295");
  EXPECT_EQ(evaluate("f(Infinity, '7')"), "9007199254740992 7");
  EXPECT_EQ(evaluate("f(-3, NaN)"), "-3 0");
}

TEST_F(Glue, AViewIsLookedUpAfterTheLastConversion) {
  global.function(
      "size", [](const base::ByteView& bytes, double) { return static_cast<double>(bytes.size); });
  evaluate("var memory = new WebAssembly.Memory({ initial: 1 })");
  EXPECT_EQ(evaluate("size(new Float32Array(memory.buffer, 8, 3), 0)"), "12");
  EXPECT_EQ(evaluate("size(new Uint8Array(memory.buffer), { valueOf: () => memory.grow(1) })"),
            "0");
}

TEST_F(Glue, RefusalsNameTheMethodTheArgumentAndTheValue) {
  global.function("f", [](Node&, const std::optional<std::vector<double>>&) {});
  EXPECT_EQ(evaluate("f()"), "TypeError: f: needs 1 argument, but got 0");
  EXPECT_EQ(evaluate("f(new Int8Array(1))"),
            "TypeError: f: argument 1 must be a Node, not an Int8Array");
  EXPECT_EQ(evaluate("f(new Node(), 3)"),
            "TypeError: f: argument 2 must be an array, not the number 3");
  EXPECT_EQ(evaluate("f(new Node(), new Array(4e9))"),
            "RangeError: f: argument 2 has 4000000000 elements; the limit is 1048576");
  EXPECT_EQ(evaluate("f(new Node(), [{ valueOf() { throw 'mine'; } }])"), "mine");
}

TEST_F(Glue, OnlyARealInstanceIsAReceiver) {
  for (const char* fake : {"{}", "Node.prototype", "Object.create(new Node())",
                           "new Proxy(new Node(), {})", "new ArrayBuffer(1)", "null"}) {
    const std::string thrown = evaluate(base::concat("Node.prototype.child.call(", fake, ")"));
    EXPECT_EQ(thrown.find("TypeError: child: `this` must be a Node"), 0U) << thrown;
  }
  EXPECT_EQ(evaluate("class Mine extends Node {}; new Mine().child().up instanceof Mine"), "true");
}

TEST_F(Glue, TheLastOverloadThatMatchesIsCalled) {
  using Text = std::string;
  global.function("f", [](std::optional<double>) -> Text { return "number"; })
      .function("f", [](const std::vector<double>&) -> Text { return "list"; })
      .function("f", [](Node&) -> Text { return "node"; })
      .function("f", [](Node&, double) -> Text { return "both"; });
  EXPECT_EQ(
      evaluate("[f(), f([]), f(new Node()), f(new Node(), 1), f(new Node(), undefined), f({})]"),
      "number,list,node,both,node,number");
}

TEST_F(Glue, AChildKeepsItsParentsWrapperAndACycleIsStillCollected) {
  evaluate("var leaf = new Node().child(); leaf.up.label = 'kept'; leaf.up.leaf = leaf; 0");
  EXPECT_EQ(aliveAfterCollecting(), 2);
  EXPECT_EQ(evaluate("leaf.up === leaf.up && leaf.up.label"), "kept");
  evaluate("leaf = null");
  EXPECT_EQ(aliveAfterCollecting(), 0);
}

TEST_F(Glue, NativeExceptionsBecomeTheScripts) {
  global.function("exhaust", [] { throw std::bad_alloc(); })
      .function("misbehave", [] { throw std::logic_error("a fault"); })
      .function("stop", [] { throw base::Interrupted(); });
  EXPECT_EQ(evaluate("exhaust()"), "RangeError: exhaust: out of memory");
  EXPECT_EQ(evaluate("misbehave()"), "Error: misbehave: a fault");
  EXPECT_EQ(evaluate("var reached = 0; try { stop(); } finally { reached++; }"), "terminated");
  EXPECT_EQ(evaluate("reached"), "0");
}

TEST_F(InEngine, WebClInstallsIntoABareContextOnAnothersLoop) {
  uv_loop_t foreign{};
  ASSERT_EQ(uv_loop_init(&foreign), 0);
  {
    base::Loop loop(&foreign);
    const std::unique_ptr<Installation> webcl = install(engine.context(), loop);
    EXPECT_EQ(evaluate(R"(var context = webcl.createContext(), queue = context.createCommandQueue();
        var result = new Int32Array(2), seen = "nothing";
        var buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 8, Int32Array.of(4, 2));
        queue.enqueueReadBuffer(buffer, false, 0, 8, result);
        queue.finish(() => (seen = result.join()));
        try { context.createBuffer(1, 0); } catch (e) { [e instanceof Error, e.name, seen]; })"),
              "true,INVALID_BUFFER_SIZE,nothing");
    uv_run(&foreign, UV_RUN_DEFAULT);
    EXPECT_EQ(evaluate("seen"), "4,2");
  }
  uv_run(&foreign, UV_RUN_DEFAULT);
  EXPECT_EQ(uv_loop_close(&foreign), 0);
}

}  // namespace
}  // namespace webcl::glue
