#pragma once

#include "compute/command.h"
#include "compute/geometry.h"

namespace webcl::compute {

// Submits `count` of the driver's commands, each after the one before, as one of ours.
template <class SubmitPart>
void submitInParts(Submission submit, uint64_t count, const SubmitPart& submitPart) {
  Handle<cl_event> previous;
  cl_event previousEvent = nullptr;
  for (uint64_t index = 0; index + 1 < count; ++index) {
    cl_event event = nullptr;
    submitPart({submit.driver, submit.queue, submit.waitCount, submit.waits, &event}, index);
    previousEvent = event;
    previous = submit.driver.adopt(event);
    submit.waitCount = 1;
    submit.waits = &previousEvent;
  }
  submitPart(submit, count - 1);
}

// Calls one of the clEnqueue...Rect functions for a box and its counterpart.
using SubmitRectangle = std::function<void(const Submission&, const Layout&, const Layout&)>;

// Submits the boxes as they are if they are `whole`, and else piece by piece, as one command.
inline Submit submitRectangle(const Layout& first, const Layout& second, bool whole,
                              SubmitRectangle submitOne) {
  return [=, submitOne = std::move(submitOne)](const Submission& submit) {
    if (whole) return submitOne(submit, first, second);
    const std::vector<Layout> firstPieces = first.pieces();
    const std::vector<Layout> secondPieces = second.pieces();
    submitInParts(submit, firstPieces.size(), [&](const Submission& part, uint64_t index) {
      submitOne(part, firstPieces[index], secondPieces[index]);
    });
  };
}

}  // namespace webcl::compute
