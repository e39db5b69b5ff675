#include "mpi/messages.h"

#include <algorithm>

namespace webcl::mpi {
namespace {

constexpr int kFarewellTag = -1;

// On one machine it is the receiver that copies, so the sender can afford to be far ahead.
constexpr int kPiecesSentAhead = 8;
constexpr int kPiecesReceivedAhead = 2;

// Each poll takes time for every request that MPI has, so a backlog waits with us instead.
constexpr int kEnvelopesAtOnce = 64;

std::string tagNote(int tag) {
  if (tag == Messages::kGatherTag) return " for a gather";
  return tag == 0 ? "" : base::concat(" with tag ", tag);
}

}  // namespace

Messages::Messages(Transport& transport, Ledger& ledger)
    : transport_(transport), ledger_(ledger), peers_(transport.size()) {}

Ticket Messages::send(base::ByteView data, const Shape& shape, int to, int tag) {
  const auto message = std::make_shared<Message>(
      Message{Outcome(ledger_.open()), std::move(data), {transport_.rank(), tag, shape}});
  const Ticket ticket = message->outcome.ticket;
  announce(message, to);
  if (shape.bytes == 0) return ticket;
  Lane& lane = laneOf(to, tag, false);
  lane.moving.push_back(message);
  startPieces(lane);
  return ticket;
}

Ticket Messages::receive(base::ByteView data, const Shape& shape, int from, int tag) {
  const Ticket ticket = ledger_.open();
  Lane& lane = laneOf(from, tag, true);
  lane.expected.push_back(
      std::make_shared<Message>(Message{Outcome(ticket), std::move(data), {from, tag, shape}}));
  match(lane);
  return ticket;
}

bool Messages::openEnvelopes() {
  // With one receive pending, a look for a second envelope would only delay it.
  const size_t most = std::clamp<size_t>(ledger_.pending(), 1, kEnvelopesAtOnce);
  size_t count = 0;
  while (count < most) {
    const std::optional<Envelope> envelope = transport_.takeEnvelope();
    if (!envelope) break;
    ++count;
    if (envelope->tag == kFarewellTag) {
      peers_[envelope->from].hasLeft = true;
      const auto end = incoming_.lower_bound({envelope->from + 1, 0});
      for (auto at = incoming_.lower_bound({envelope->from, 0}); at != end; ++at) match(at->second);
    } else {
      Lane& lane = laneOf(envelope->from, envelope->tag, true);
      lane.announced.push_back(envelope->shape);
      match(lane);
    }
  }
  return count > 0;
}

void Messages::sayFarewell() {
  for (int to = 0; to < transport_.size(); ++to) {
    announce(
        std::make_shared<Message>(Message{Outcome(0), {}, {transport_.rank(), kFarewellTag, {}}}),
        to);
  }
}

bool Messages::allHaveLeft() const {
  return std::ranges::all_of(
      peers_, [](const Peer& peer) { return peer.hasLeft && peer.envelopesUnderWay == 0; });
}

std::string Messages::unreceived() const {
  for (const auto& [key, lane] : incoming_) {
    if (lane.announced.empty()) continue;
    return base::concat("rank ", transport_.rank(), " ended without receiving ",
                        lane.announced.front().describe(), " that rank ", lane.peer, " sent",
                        tagNote(lane.tag));
  }
  return "";
}

void Messages::announce(std::shared_ptr<Message> message, int to) {
  ++message->partsUnderWay;
  peers_[to].unannounced.push_back(std::move(message));
  startEnvelopes(to);
}

void Messages::startEnvelopes(int to) {
  Peer& peer = peers_[to];
  for (; !peer.unannounced.empty() && peer.envelopesUnderWay < kEnvelopesAtOnce;
       peer.unannounced.pop_front()) {
    const std::shared_ptr<Message>& message = peer.unannounced.front();
    ++peer.envelopesUnderWay;
    transport_.announce(message->envelope, to, [this, to, message] {
      --peers_[to].envelopesUnderWay;
      if (message->envelope.tag != kFarewellTag) finishPart(*message);
      startEnvelopes(to);
    });
  }
}

Messages::Lane& Messages::laneOf(int peer, int tag, bool isIncoming) {
  Lane& lane = (isIncoming ? incoming_ : outgoing_)[{peer, tag}];
  lane.peer = peer;
  lane.tag = tag;
  lane.isIncoming = isIncoming;
  return lane;
}

void Messages::match(Lane& lane) {
  while (!lane.expected.empty() && (!lane.announced.empty() || peers_[lane.peer].hasLeft)) {
    Message& message = *lane.expected.front();
    const bool isSent = !lane.announced.empty();
    const Shape sent = isSent ? lane.announced.front() : Shape();
    if (isSent) lane.announced.pop_front();
    if (!isSent || sent != message.envelope.shape) {
      message.outcome.problem =
          base::concat("rank ", transport_.rank(), " expected ", message.envelope.shape.describe(),
                       tagNote(lane.tag), ", but rank ", lane.peer,
                       isSent ? " sent " + sent.describe() : " has ended");
      // What was sent is still taken, and dropped, or else its sender would wait for ever.
      message.envelope.shape = sent;
      message.data = {};
    }
    if (sent.bytes == 0) {
      ledger_.close(std::move(message.outcome));
      lane.expected.pop_front();
    } else {
      lane.moving.splice(lane.moving.end(), lane.expected, lane.expected.begin());
    }
  }
  startPieces(lane);
}

void Messages::startPieces(Lane& lane) {
  const int most = lane.isIncoming ? kPiecesReceivedAhead : kPiecesSentAhead;
  while (!lane.moving.empty() && lane.piecesUnderWay < most) {
    const std::shared_ptr<Message> message = lane.moving.front();
    const size_t size = std::min(kPieceSize, message->envelope.shape.bytes - message->bytesStarted);
    const bool isDropped = message->data.size == 0;
    const base::ByteView bin = isDropped ? base::allocateZeroed(size) : base::ByteView();
    const Transport::Bytes piece(isDropped ? bin.data : message->data.data + message->bytesStarted,
                                 size);
    message->bytesStarted += size;
    if (message->bytesStarted == message->envelope.shape.bytes) lane.moving.pop_front();
    ++message->partsUnderWay;
    ++lane.piecesUnderWay;
    Transport::Done done = [this, &lane, message, kept = bin.owner] {
      --lane.piecesUnderWay;
      finishPart(*message);
      startPieces(lane);
    };
    if (lane.isIncoming) {
      transport_.receive(piece, lane.peer, lane.tag, std::move(done));
    } else {
      transport_.send(piece, lane.peer, lane.tag, std::move(done));
    }
  }
}

void Messages::finishPart(Message& message) {
  if (--message.partsUnderWay == 0 && message.bytesStarted == message.envelope.shape.bytes) {
    ledger_.close(std::move(message.outcome));
  }
}

}  // namespace webcl::mpi
