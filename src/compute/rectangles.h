#pragma once

#include "compute/command.h"
#include "compute/geometry.h"

namespace webcl::compute {

// Calls one of the clEnqueue...Rect functions for a box and its counterpart.
using SubmitRectangle = std::function<void(const Submission&, const Layout&, const Layout&)>;

// Submits the boxes as they are if they are `whole`, and else piece by piece, as one command.
inline Submit submitRectangle(const Layout& first, const Layout& second, bool whole,
                              SubmitRectangle submitOne) {
  return [=, submitOne = std::move(submitOne)](Submission submit) {
    if (whole) return submitOne(submit, first, second);
    const std::vector<Layout> firstPieces = first.pieces();
    const std::vector<Layout> secondPieces = second.pieces();
    Handle<cl_event> previous;
    cl_event previousEvent = nullptr;
    for (size_t index = 0; index + 1 < firstPieces.size(); ++index) {
      cl_event event = nullptr;
      submitOne({submit.driver, submit.queue, submit.waitCount, submit.waits, &event},
                firstPieces[index], secondPieces[index]);
      previous = submit.driver.adopt(previousEvent = event);
      submit.waitCount = 1;
      submit.waits = &previousEvent;
    }
    submitOne(submit, firstPieces.back(), secondPieces.back());
  };
}

}  // namespace webcl::compute
