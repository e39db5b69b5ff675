#pragma once

#include <unordered_map>

#include "glue/values.h"
#include "host/value_access.h"
#include "webcl/host.h"

namespace webcl::host {

// What the Value of a Loan points to. V8 hears of the memory when a script is first given it.
struct Lent : Elements {
  std::weak_ptr<Host::Instance> host;
  bool recalled = false;
  // It lasts for as long as V8 or a transfer can reach the memory.
  std::weak_ptr<v8::BackingStore> store;
};

// The lent arrays that scripts of one host can reach.
class Loans {
 public:
  explicit Loans(Host::Instance& host);

  Value lend(Elements elements);
  v8::Local<v8::Value> arrayOf(const Value& loan);
  bool isLent(const v8::BackingStore& store) const { return out_.contains(&store); }

  // After this only transfers that a driver already has can reach the memory.
  void recall(Lent& lent);
  // For the end of the host.
  void recallAll();

 private:
  struct Out {
    std::shared_ptr<Lent> lent;
    v8::Global<v8::ArrayBuffer> buffer;
    v8::Global<v8::Object> array;
  };

  v8::Isolate* isolate_;
  // Owns nothing. It is how a loan learns that the host is gone.
  std::shared_ptr<Host::Instance> host_;
  v8::Global<v8::Symbol> detachKey_;
  std::unordered_map<const v8::BackingStore*, Out> out_;
};

}  // namespace webcl::host
