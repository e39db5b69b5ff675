#pragma once

#include <functional>
#include <optional>
#include <span>

#include "mpi/shape.h"

namespace webcl::mpi {

// Transfers go in pieces of this size. MPI counts with an int, and may copy a whole piece within
// one call, during which the event loop stands still.
constexpr size_t kPieceSize = 4 << 20;

enum class Operator : uint8_t { Sum, Product, Min, Max };
constexpr std::array<std::string_view, 4> kOperatorNames{"sum", "product", "min", "max"};

// Goes ahead of a message. Those of one sender arrive in order.
struct Envelope {
  int32_t from;
  int32_t tag;
  Shape shape;
};

// Moves bytes between ranks. Nothing here waits but close(). Memory must last until `done`, which
// only poll() calls.
class Transport {
 public:
  using Bytes = std::span<std::byte>;
  using Done = std::function<void()>;

  virtual ~Transport() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  virtual void announce(const Envelope& envelope, int to, Done done) = 0;
  virtual std::optional<Envelope> takeEnvelope() = 0;
  virtual void send(Bytes piece, int to, int tag, Done done) = 0;
  virtual void receive(Bytes piece, int from, int tag, Done done) = 0;

  // Every rank makes these calls in the same order. They work in place.
  virtual void broadcast(Bytes piece, int root, Done done) = 0;
  virtual void allReduce(Bytes piece, base::Element element, Operator combine, Done done) = 0;
  // `parts` has an equal part for each rank.
  virtual void allGather(Bytes parts, Done done) = 0;

  // Returns whether anything was done.
  virtual bool poll() = 0;

  // A status other than 0 ends every rank, this one too.
  virtual void close(int status) = 0;
};

// What src/mpi/plugin implements.
class MpiPlugin {
 public:
  virtual ~MpiPlugin() = default;

  // Waits for all ranks to do the same. `beforeFinalize` is called if the application finalizes
  // MPI, and must close the transport. Throws std::runtime_error.
  virtual std::unique_ptr<Transport> connect(void (*beforeFinalize)()) = 0;
};

// For a job of one rank, which needs neither MPI nor a socket.
std::unique_ptr<Transport> makeLoopback();

}  // namespace webcl::mpi
