#pragma once

#include <cstdint>
#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.h"

namespace webcl::mpi {

// Names one operation until its outcome is taken. Tickets are reused, so they can index a table.
using Ticket = uint32_t;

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
    if (spare_.empty()) return issued_++;
    const Ticket ticket = spare_.back();
    spare_.pop_back();
    return ticket;
  }

  void close(Outcome outcome) {
    --pending_;
    outcomes_.push_back(std::move(outcome));
  }

  size_t pending() const { return pending_; }
  bool hasOutcomes() const { return !outcomes_.empty(); }

  // The oldest.
  Outcome takeOutcome() {
    Outcome outcome = std::move(outcomes_.front());
    outcomes_.pop_front();
    spare_.push_back(outcome.ticket);
    return outcome;
  }

 private:
  Ticket issued_ = 0;
  std::vector<Ticket> spare_;
  size_t pending_ = 0;
  std::deque<Outcome> outcomes_;
};

}  // namespace webcl::mpi
