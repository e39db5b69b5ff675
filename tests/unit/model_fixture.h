#pragma once

#include <gtest/gtest.h>

#include "compute/launch.h"
#include "compute/transfers.h"
#include "fake_driver.h"

namespace webcl::testing {

using namespace compute;

// The code of the Error that the action throws, or CL_SUCCESS.
inline cl_int errorOf(const std::function<void()>& action, std::string* message = nullptr) {
  try {
    action();
  } catch (const Error& error) {
    if (message != nullptr) *message = error.what();
    return error.code();
  }
  return CL_SUCCESS;
}

// The object model on the fake driver. Every test also checks that no handle is left at its end.
class ModelTest : public ::testing::Test {
 protected:
  void TearDown() override {
    fake.endAll();
    loop.inbox()->resume();
    if (runtime) runtime->shutDown();
    EXPECT_EQ(fake.liveObjects, 0);
    EXPECT_EQ(fake.driver.liveHandles(), 0);
  }

  void start() {
    settings.loadDriver = [this]() -> Driver& { return fake.driver; };
    settings.onNote = [this](const std::string& text) { notes.push_back(text); };
    runtime = std::make_shared<Runtime>(loop, settings, collector);
  }

  void open(cl_uint queueProperties = 0) {
    start();
    context = runtime->createContext(Api::Prototype, nullptr, CL_DEVICE_TYPE_DEFAULT);
    queue = std::make_shared<Queue>(*context, nullptr, queueProperties);
    program = Program::create(*context, FakeDriver::kSource);
    program->build({}, {}, {});
    kernel = program->createKernel("k");
    buffer = Buffer::create(*context, CL_MEM_READ_WRITE, Size{1} << 30, {});
    kernel->setArg(0, buffer.get());
    kernel->setArg(1, 0.0);
  }

  Ref<Event> launch(const EventList& after = {}, Event* event = nullptr) {
    return *enqueueTask(*queue, *kernel, after, event);
  }

  Ref<UserEvent> userEvent() { return std::make_shared<UserEvent>(*context); }

  static cl_int statusOf(const Ref<Event>& event) {
    return std::get<double>(event->info(Api::Standard, CL_EVENT_COMMAND_EXECUTION_STATUS));
  }

  FakeDriver fake;
  base::Loop loop;
  Settings settings;
  Collector collector;
  std::vector<std::string> notes;
  Ref<Runtime> runtime;
  Ref<Context> context;
  Ref<Queue> queue;
  Ref<Program> program;
  Ref<Kernel> kernel;
  Ref<Buffer> buffer;
};

}  // namespace webcl::testing
