#pragma once

#include <deque>

#include "mpi/ledger.h"
#include "mpi/transport.h"

namespace webcl::mpi {

// Operations of all ranks together, one after another.
//
// MPI hangs or corrupts memory when ranks differ about such a call. So they first compare their
// calls, and if any differs, it fails on every rank with no data moved.
class Collectives {
 public:
  Collectives(Transport& transport, Ledger& ledger) : transport_(transport), ledger_(ledger) {}

  Ticket barrier();
  Ticket broadcast(base::ByteView data, const Shape& shape, int root);
  Ticket allReduce(base::ByteView data, Operator combine);
  // Tells the root how many bytes each rank has. They then travel as messages.
  Ticket prepareGather(const Shape& shape, int root);
  // Fails whatever the other ranks call from now on, until all have called this.
  void leave();

  bool idle() const { return queue_.empty(); }

 private:
  enum class Kind : uint8_t { Barrier, Broadcast, AllReduce, Gather, Leave };

  // It travels as its bytes, so it has no padding.
  struct Call {
    Shape shape{};
    int32_t root = 0;
    Kind kind = Kind::Barrier;
    Operator combine = Operator::Sum;
    uint16_t unused = 0;

    // Whether ranks that make the two calls fit together.
    bool suits(Call other) const;
    std::string describe() const;
  };

  struct Operation {
    Ticket ticket;
    Call call;
    base::ByteView data;
  };

  Ticket add(const Call& call, base::ByteView data = {});
  void start();
  void compareInFull();
  void movePieces(size_t offset);
  void finish(Outcome outcome);

  Transport& transport_;
  Ledger& ledger_;
  std::deque<Operation> queue_;
  std::array<uint64_t, 2 * sizeof(Call) / sizeof(uint64_t)> extremes_{};
  std::vector<Call> calls_;
};

}  // namespace webcl::mpi
