#pragma once

#include "compute/command.h"

namespace webcl::compute {

// Times single commands of a queue that keeps no times, by running them in a second queue that
// does.
class TimedQueue {
 public:
  // The context must outlive this.
  TimedQueue(cl_context context, cl_device_id device) : context_(context), device_(device) {}

  // Two markers keep the command's place in its own queue. Returns the event that has the times.
  Handle<cl_event> run(const Submit& submit, const Submission& own) {
    Driver& driver = own.driver;
    if (!queue_) {
      queue_ =
          driver.create(driver.clCreateCommandQueue, context_, device_, CL_QUEUE_PROFILING_ENABLE);
    }
    cl_event before = nullptr;
    driver.clEnqueueMarkerWithWaitList(own.queue, own.waitCount, own.waits, &before);
    const Handle<cl_event> heldBefore = driver.adopt(before);
    driver.clFlush(own.queue);

    cl_event timed = nullptr;
    submit({driver, queue_.get(), 1, &before, &timed});
    Handle<cl_event> heldTimed = driver.adopt(timed);
    driver.clFlush(queue_.get());
    driver.clEnqueueMarkerWithWaitList(own.queue, 1, &timed, own.event);
    return heldTimed;
  }

 private:
  cl_context context_;
  cl_device_id device_;
  Handle<cl_command_queue> queue_;
};

}  // namespace webcl::compute
