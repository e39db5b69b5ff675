// What reaches the driver and when: user events, failures, back-pressure and teardown.

#include <thread>

#include "model_fixture.h"

namespace webcl::testing {
namespace {

constexpr cl_int kDependencyFailed = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
using Counts = std::vector<int>;

// With and without out-of-order execution.
class Scheduling : public ModelTest, public ::testing::WithParamInterface<cl_uint> {
 protected:
  void SetUp() override { open(GetParam()); }

  Ref<Event> launchWith(int count, const EventList& after = {}) {
    kernel->setArg(1, static_cast<double>(count));
    return launch(after);
  }

  // Returns what tells whether the array is still held.
  std::weak_ptr<void> write(Size size) {
    const auto owner = std::make_shared<std::byte>();
    const HostView view{{owner, owner.get(), static_cast<size_t>(size)}};
    Write::buffer(*queue, *buffer, false, 0, size, view, {}, nullptr);
    return owner;
  }

  // A wait that would block throws instead.
  void forbidBlocking() {
    fake.stalled = true;
    loop.inbox()->interrupt();
  }
};

INSTANTIATE_TEST_SUITE_P(Queue, Scheduling,
                         ::testing::Values(0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));

TEST_P(Scheduling, AHeldLaunchKeepsTheArgumentsOfItsEnqueue) {
  const Ref<UserEvent> gate = userEvent();
  const Ref<Event> first = launchWith(1, {gate});
  launchWith(2, {first});
  kernel->setArg(1, 3.0);
  kernel->release();
  buffer->release();
  EXPECT_EQ(fake.launchedCounts, Counts{});
  EXPECT_EQ(fake.calls("clReleaseMemObject"), 0);
  gate->setStatus(CL_COMPLETE);
  EXPECT_EQ(fake.launchedCounts, (Counts{1, 2}));
  EXPECT_EQ(fake.calls("clReleaseMemObject"), 1);
}

TEST_P(Scheduling, OnlyAnOutOfOrderQueueLetsOthersPassAHeldCommand) {
  const Ref<UserEvent> gate = userEvent();
  launchWith(1, {gate});
  launchWith(2);
  queue->enqueueBarrier();
  launchWith(3);
  gate->setStatus(CL_COMPLETE);
  EXPECT_EQ(fake.launchedCounts, GetParam() == 0 ? (Counts{1, 2, 3}) : (Counts{2, 1, 3}));
}

TEST_P(Scheduling, OnlyChangedArgumentsAreSentAgain) {
  launch();
  launch();
  launchWith(7);
  // The buffer, its length, and two counts.
  EXPECT_EQ(fake.calls("clSetKernelArg"), 4);
}

TEST_P(Scheduling, WhatWaitsOnAFailedUserEventNeverReachesTheDriver) {
  const Ref<UserEvent> gate = userEvent();
  Ref<Event> last = gate;
  for (int count = 0; count < 50'000; ++count) last = launch({last});
  gate->setStatus(-1);
  EXPECT_EQ(statusOf(last), kDependencyFailed);
  EXPECT_EQ(statusOf(launch({gate})), kDependencyFailed);
  EXPECT_EQ(statusOf(launchWith(9)), CL_COMPLETE);
  EXPECT_EQ(fake.launchedCounts, Counts{9});
}

TEST_P(Scheduling, AFailedWaitFailsTheQueueUntilAFinishWheneverItFails) {
  for (const bool failsFirst : {true, false}) {
    const Ref<UserEvent> gate = userEvent();
    if (failsFirst) gate->setStatus(-1);
    queue->enqueueWaitForEvents({gate});
    const Ref<Event> behind = launchWith(1);
    if (!failsFirst) gate->setStatus(-1);
    EXPECT_EQ(statusOf(behind), kDependencyFailed);
    EXPECT_EQ(statusOf(launchWith(2)), kDependencyFailed);
    queue->finish({});
    EXPECT_EQ(statusOf(launchWith(3)), CL_COMPLETE);
  }
  EXPECT_EQ(fake.launchedCounts, (Counts{3, 3}));
}

TEST_P(Scheduling, ALongChainBehindADroppedUserEventEndsWithTheRuntime) {
  Ref<Event> last = userEvent();
  for (int count = 0; count < 50'000; ++count) last = launch({last});
  last = nullptr;
  runtime->shutDown();
  EXPECT_EQ(fake.launchedCounts, Counts{});
}

TEST_P(Scheduling, ADriversFailureSpreadsThoughItNeverCallsBack) {
  fake.stalled = true;
  const Ref<Event> first = launch();
  const Ref<Event> second = launch({first});
  std::vector<cl_int> seen;
  first->setCallback(CL_COMPLETE, [&] { seen.push_back(statusOf(first)); });
  fake.end(fake.events.size() - 2, CL_OUT_OF_RESOURCES);
  loop.run();
  EXPECT_EQ(seen, Counts{CL_OUT_OF_RESOURCES});
  fake.endAll();
  EXPECT_EQ(statusOf(second), kDependencyFailed);
}

TEST_P(Scheduling, FinishReportsAFailureOnTheDevice) {
  fake.stalled = true;
  queue->enqueueMarker(nullptr);
  fake.end(fake.events.size() - 1, CL_OUT_OF_RESOURCES);
  EXPECT_EQ(errorOf([&] { queue->finish({}); }), CL_OUT_OF_RESOURCES);
}

TEST_P(Scheduling, ARefusedEnqueueLeavesItsEventUnused) {
  const auto event = std::make_shared<Event>();
  fake.failNext("clEnqueueNDRangeKernel", {CL_MEM_OBJECT_ALLOCATION_FAILURE});
  EXPECT_EQ(errorOf([&] { launch({}, event.get()); }), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  EXPECT_EQ(statusOf(launch({}, event.get())), CL_COMPLETE);
}

TEST_P(Scheduling, AHeldCommandThatTheDriverRefusesFails) {
  const Ref<UserEvent> gate = userEvent();
  const Ref<Event> refused = launch({gate});
  const Ref<Event> dependent = launch({refused});
  fake.failNext("clEnqueueNDRangeKernel", {CL_OUT_OF_RESOURCES});
  gate->setStatus(CL_COMPLETE);
  EXPECT_EQ(statusOf(refused), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(statusOf(dependent), kDependencyFailed);
}

TEST_P(Scheduling, EventsThatAScriptIgnoresAreStillAnsweredRight) {
  fake.stalled = true;
  EventList events;
  for (int count = 0; count < 1000; ++count) events.push_back(launch());
  // Only an in-order queue can let a later event speak for an earlier one.
  EXPECT_EQ(fake.events.size() < 300, GetParam() == 0);
  int calls = 0;
  events[999]->setCallback(CL_COMPLETE, [&] { ++calls; });
  queue = std::make_shared<Queue>(*context, nullptr, 0);
  const Ref<Event> elsewhere = launch({events[700]});
  for (const size_t index : {0, 500, 700, 998}) EXPECT_EQ(statusOf(events[index]), CL_QUEUED);
  fake.endAll();
  loop.run();
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(statusOf(elsewhere), CL_COMPLETE);
  for (const Ref<Event>& event : events) ASSERT_EQ(statusOf(event), CL_COMPLETE);
}

TEST_P(Scheduling, FlushesOfALongRunAreMergedAndNoneIsLost) {
  fake.stalled = true;
  const int before = fake.calls("clFlush");
  for (int count = 0; count < 1001; ++count) {
    launch();
    queue->flush();
  }
  const int inScript = fake.calls("clFlush");
  EXPECT_EQ(inScript - before, 255 + 746 / 8);
  loop.run();
  EXPECT_EQ(fake.calls("clFlush"), inScript + 1);
}

TEST_P(Scheduling, AScriptThatLooksAtItsEventsGetsEachExactly) {
  fake.stalled = true;
  for (int count = 0; count < 1000; ++count) {
    const Ref<Event> early = launch();
    const Ref<Event> late = launch();
    fake.end(fake.events.size() - 2, CL_COMPLETE);
    ASSERT_EQ(statusOf(early), CL_COMPLETE);
    ASSERT_EQ(statusOf(late), CL_QUEUED);
    fake.end(fake.events.size() - 1, CL_COMPLETE);
  }
}

TEST_P(Scheduling, AQueueThatRunsFarAheadBlocks) {
  forbidBlocking();
  for (uint64_t count = 0; count < Scheduler::kMaxCommandsAhead; ++count) launch();
  EXPECT_THROW(launch(), base::Interrupted);
  fake.endAll();
  EXPECT_NO_THROW(launch());
}

TEST_P(Scheduling, SoDoTransfersOfManyBytes) {
  forbidBlocking();
  write(Scheduler::kMaxBytesAhead);
  write(Scheduler::kMaxBytesAhead);
  EXPECT_NO_THROW(launch());
  EXPECT_THROW(write(1), base::Interrupted);
}

TEST_P(Scheduling, HeldCommandsNeverBlock) {
  forbidBlocking();
  const Ref<UserEvent> gate = userEvent();
  for (uint64_t count = 0; count < 2 * Scheduler::kMaxCommandsAhead; ++count) launch({gate});
  EXPECT_NO_THROW(gate->setStatus(CL_COMPLETE));
  EXPECT_EQ(fake.launchedCounts.size(), 2 * Scheduler::kMaxCommandsAhead);
}

TEST_P(Scheduling, ATransferHoldsItsArrayUntilItIsDone) {
  fake.stalled = true;
  const std::weak_ptr<void> array = write(1);
  queue->release();
  EXPECT_FALSE(array.expired());
  fake.endAll();
  runtime->drain();
  EXPECT_TRUE(array.expired());
  EXPECT_EQ(fake.calls("clReleaseCommandQueue"), 1);
}

TEST_P(Scheduling, AnInterruptedTeardownLeavesTheArrayToTheDriver) {
  forbidBlocking();
  const std::weak_ptr<void> array = write(1);
  runtime->shutDown();
  EXPECT_FALSE(array.expired());
  fake.endAll();
  EXPECT_TRUE(array.expired());
}

TEST_P(Scheduling, TheLoopLivesExactlyWhileACallbackIsOwed) {
  int calls = 0;
  launch({userEvent()})->setCallback(CL_COMPLETE, [&] { calls += 100; });
  loop.run();

  fake.stalled = true;
  queue = std::make_shared<Queue>(*context, nullptr, GetParam());
  launch();
  queue->finish([&] { ++calls; });
  std::thread device;
  loop.post([&] { device = std::thread([this] { fake.endAll(); }); });
  loop.run();
  device.join();
  EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace webcl::testing
