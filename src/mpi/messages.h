#pragma once

#include <list>
#include <map>

#include "mpi/ledger.h"
#include "mpi/transport.h"

namespace webcl::mpi {

// Messages from one rank to another. Those with the same two ranks and tag keep their order.
//
// An envelope goes ahead of each, so the receiver sees a wrong size or type before any byte of its
// array is touched. A rank's last envelope is its farewell, so nobody waits for it in vain.
class Messages {
 public:
  // The highest tag that every MPI has. Scripts have those below it.
  static constexpr int kGatherTag = 32767;

  Messages(Transport& transport, Ledger& ledger);

  Ticket send(base::ByteView data, const Shape& shape, int to, int tag);
  Ticket receive(base::ByteView data, const Shape& shape, int from, int tag);

  // Returns whether any had come.
  bool openEnvelopes();

  void sayFarewell();
  bool allHaveLeft() const;
  // Describes a message that has come and that no receive() has asked for, or is empty.
  std::string unreceived() const;

 private:
  struct Message {
    Outcome outcome;
    base::ByteView data;
    Envelope envelope;
    size_t bytesStarted = 0;
    int partsUnderWay = 0;
  };
  using Queue = std::list<std::shared_ptr<Message>>;

  // One direction, between two ranks, for one tag.
  struct Lane {
    int peer = 0;
    int tag = 0;
    bool isIncoming = false;
    Queue moving;  // with pieces still to start
    int piecesUnderWay = 0;
    Queue expected;              // receives without an envelope
    std::list<Shape> announced;  // envelopes without a receive
  };
  using Lanes = std::map<std::pair<int, int>, Lane>;

  struct Peer {
    bool hasLeft = false;
    int envelopesUnderWay = 0;
    Queue unannounced;
  };

  void announce(std::shared_ptr<Message> message, int to);
  void startEnvelopes(int to);
  Lane& laneOf(int peer, int tag, bool isIncoming);
  void match(Lane& lane);
  void startPieces(Lane& lane);
  void finishPart(Message& message);

  Transport& transport_;
  Ledger& ledger_;
  Lanes outgoing_;
  Lanes incoming_;
  std::vector<Peer> peers_;
};

}  // namespace webcl::mpi
