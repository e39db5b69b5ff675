#include "mpi/collectives.h"

#include <algorithm>
#include <cstring>

namespace webcl::mpi {

bool Collectives::Call::suits(Call other) const {
  if (kind == Kind::Gather) other.shape.bytes = shape.bytes;
  return kind == other.kind && root == other.root && combine == other.combine &&
         shape == other.shape;
}

std::string Collectives::Call::describe() const {
  switch (kind) {
    case Kind::Barrier:
      return "is at a barrier";
    case Kind::Broadcast:
      return base::concat("broadcasts ", shape.describe(), " with root ", root);
    case Kind::AllReduce:
      return base::concat("takes the ", kOperatorNames.at(static_cast<size_t>(combine)), " of ",
                          shape.describe());
    case Kind::Gather:
      return base::concat("gathers ", shape.describe(), " with root ", root);
    case Kind::Leave:
      break;
  }
  return "has ended";
}

Ticket Collectives::barrier() {
  return add({.kind = Kind::Barrier});
}

Ticket Collectives::broadcast(base::ByteView data, const Shape& shape, int root) {
  return add({.shape = shape, .root = root, .kind = Kind::Broadcast}, std::move(data));
}

Ticket Collectives::allReduce(base::ByteView data, Operator combine) {
  const bool isNumber =
      data.element != base::Element::Raw && data.element != base::Element::Float16;
  if (!isNumber || combine > Operator::Max)
    throw std::invalid_argument("there is no such reduction");
  const Shape shape = Shape::of(data, "");
  return add({.shape = shape, .kind = Kind::AllReduce, .combine = combine}, std::move(data));
}

Ticket Collectives::prepareGather(const Shape& shape, int root) {
  return add({.shape = shape, .root = root, .kind = Kind::Gather});
}

void Collectives::leave() {
  add({.kind = Kind::Leave});
}

Ticket Collectives::add(const Call& call, base::ByteView data) {
  const Ticket ticket = call.kind == Kind::Leave ? 0 : ledger_.open();
  queue_.push_back({ticket, call, std::move(data)});
  if (queue_.size() == 1) start();
  return ticket;
}

// The calls are the same if the greatest of each word is also the least. That takes one small
// reduction, however many ranks there are.
void Collectives::start() {
  static_assert(std::has_unique_object_representations_v<Call>);
  constexpr size_t kWords = sizeof(Call) / sizeof(uint64_t);
  const auto words = std::span(extremes_).first<kWords>();
  const auto complements = std::span(extremes_).last<kWords>();
  std::memcpy(words.data(), &queue_.front().call, sizeof(Call));
  std::ranges::transform(words, complements.begin(), std::bit_not());
  transport_.allReduce(std::as_writable_bytes(std::span(extremes_)), base::Element::Uint64,
                       Operator::Max, [this, words, complements] {
                         const bool same =
                             std::ranges::equal(words, complements, {}, std::bit_not());
                         if (same && queue_.front().call.kind != Kind::Gather) return movePieces(0);
                         compareInFull();
                       });
}

void Collectives::compareInFull() {
  calls_.assign(transport_.size(), queue_.front().call);
  transport_.allGather(std::as_writable_bytes(std::span(calls_)), [this] {
    const Operation& own = queue_.front();
    if (own.call.kind == Kind::Leave) return start();
    Outcome outcome(own.ticket);
    const auto odd =
        std::ranges::find_if(calls_, [&](const Call& call) { return !own.call.suits(call); });
    if (odd != calls_.end()) {
      outcome.problem = base::concat("rank ", transport_.rank(), " ", own.call.describe(),
                                     ", but rank ", odd - calls_.begin(), " ", odd->describe());
    } else if (own.call.root == transport_.rank()) {
      for (const Call& call : calls_) outcome.byteCounts.push_back(call.shape.bytes);
    }
    finish(std::move(outcome));
  });
}

void Collectives::movePieces(size_t offset) {
  const auto& [ticket, call, data] = queue_.front();
  if (offset == data.size) return finish(Outcome(ticket));
  const Transport::Bytes piece(data.data + offset, std::min(kPieceSize, data.size - offset));
  Transport::Done next = [this, end = offset + piece.size()] { movePieces(end); };
  if (call.kind == Kind::Broadcast) {
    transport_.broadcast(piece, call.root, std::move(next));
  } else {
    transport_.allReduce(piece, data.element, call.combine, std::move(next));
  }
}

void Collectives::finish(Outcome outcome) {
  if (queue_.front().call.kind != Kind::Leave) ledger_.close(std::move(outcome));
  queue_.pop_front();
  if (!queue_.empty()) start();
}

}  // namespace webcl::mpi
