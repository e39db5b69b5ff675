#pragma once

#include <cstdint>
#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.h"

namespace webcl::mpi {

// Names one operation, for the life of the process.
using Ticket = uint64_t;

struct Outcome {
  explicit Outcome(Ticket of) : ticket(of) {}

  Ticket ticket;
  std::string problem;              // empty for success
  std::vector<int64_t> byteCounts;  // of each rank's part, at the root of a gather
};

// Counts the operations that are under way, and keeps the outcomes of those that have ended.
class Ledger {
 public:
  static constexpr size_t kMaxPending = 1 << 16;

  // Throws std::length_error.
  Ticket open() {
    if (pending_ >= kMaxPending) {
      throw std::length_error(base::concat(
          pending_, " transfers are under way, which is the limit; await some of them first"));
    }
    ++pending_;
    return ++last_;
  }

  void close(Outcome outcome) {
    --pending_;
    outcomes_.push_back(std::move(outcome));
  }

  size_t pending() const { return pending_; }
  // The reader takes them out.
  std::deque<Outcome>& outcomes() { return outcomes_; }

 private:
  Ticket last_ = 0;
  size_t pending_ = 0;
  std::deque<Outcome> outcomes_;
};

}  // namespace webcl::mpi
