#include "host/loans.h"

#include <thread>

#include "compute/runtime.h"
#include "glue/lent_mark.h"
#include "host/instance.h"
#include "host/typed_arrays.h"

namespace webcl {
namespace {

using detail::ValueAccess;
using host::Lent;

Lent& lentOf(const Value& loan) {
  return static_cast<Lent&>(ValueAccess::data<host::Elements>(loan));
}

// Returns the host, if it is still there and something still uses the memory.
Host::Instance* recall(Lent& lent) {
  Host::Instance* host = lent.host.lock().get();
  if (host != nullptr && !lent.store.expired()) {
    host->inspect([&] { host->exchange().loans().recall(lent); });
  }
  lent.recalled = true;
  return lent.store.expired() ? nullptr : host;
}

}  // namespace

namespace host {

Loans::Loans(Host::Instance& host)
    : isolate_(host.isolate()),
      host_(&host, [](Host::Instance*) {}),
      detachKey_(isolate_, v8::Symbol::New(isolate_)) {}

Value Loans::lend(Elements elements) {
  const auto lent = std::make_shared<Lent>(Lent{std::move(elements), host_, false, {}});
  return ValueAccess::make(Value::Type::TypedArray, std::shared_ptr<Elements>(lent), true);
}

v8::Local<v8::Value> Loans::arrayOf(const Value& loan) {
  Lent& lent = lentOf(loan);
  if (lent.recalled) throw glue::TypeError("the lent memory has been taken back");
  if (lent.host.lock() != host_) throw glue::TypeError("the memory was lent to another host");
  if (const auto store = lent.store.lock()) return out_.at(store.get()).array.Get(isolate_);

  const size_t elementSize = sizeOf(lent.type);
  if (reinterpret_cast<uintptr_t>(lent.bytes.data()) % elementSize != 0) {
    throw glue::RangeError("the lent memory is not aligned to the size of its elements");
  }
  // With this deleter V8 does not count the bytes, so a large loan sets off no garbage collection.
  const std::shared_ptr<v8::BackingStore> store(
      v8::ArrayBuffer::NewBackingStore(lent.bytes.data(), checkedLength(lent) * elementSize,
                                       v8::BackingStore::EmptyDeleter, nullptr)
          .release(),
      [owner = lent.owner](v8::BackingStore* unused) mutable {
        delete unused;
        owner = nullptr;
      });
  const v8::Local<v8::ArrayBuffer> buffer = v8::ArrayBuffer::New(isolate_, store);
  glue::markAsLent(isolate_, buffer);
  glue::compat::reserveDetaching(buffer, detachKey_.Get(isolate_));
  const v8::Local<v8::Object> array = makeTypedArray(lent, buffer);
  out_.emplace(store.get(),
               Out{{ValueAccess::share<void>(loan), &lent}, {isolate_, buffer}, {isolate_, array}});
  lent.store = store;
  return array;
}

void Loans::recall(Lent& lent) {
  const std::shared_ptr<v8::BackingStore> store = lent.store.lock();
  lent.recalled = true;
  const auto out = out_.extract(store.get());
  if (!out) return;
  glue::compat::detach(out.mapped().buffer.Get(isolate_), detachKey_.Get(isolate_));
  if (store.use_count() > 1) host_->runtime().withdrawHostMemory(store.get());
}

void Loans::recallAll() {
  while (!out_.empty()) recall(*std::shared_ptr(out_.begin()->second.lent));
  host_ = nullptr;
}

}  // namespace host

Loan& Loan::operator=(Loan&& other) noexcept {
  Loan taken(std::move(other));
  std::swap(array_, taken.array_);
  return *this;
}

Loan::~Loan() {
  if (array_.type() == Value::Type::Undefined) return;
  Lent& lent = lentOf(array_);
  recall(lent);
  bool wasTerminated = false;
  while (!lent.owner) {
    const Outcome outcome = takeBack().outcome;
    if (outcome == Outcome::Succeeded) break;
    const std::shared_ptr<Host::Instance> host = lent.host.lock();
    if (host && !host->isBusy()) {
      wasTerminated = wasTerminated || outcome == Outcome::Terminated;
      // What else holds an array, as a message of MPI does, lets go of it in a task.
      if (outcome == Outcome::Failed) host->runTurn();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  // A destructor cannot report that, so the next call does.
  if (wasTerminated) lent.host.lock()->terminate();
}

Result Loan::takeBack() {
  if (array_.type() == Value::Type::Undefined) return {};
  Lent& lent = lentOf(array_);
  if (Host::Instance* host = recall(lent)) {
    if (Result drained = host->drainDevices(); !drained) return drained;
  }
  if (lent.store.expired()) return {};
  return host::failure("Error: the lent memory is still in use by a transfer");
}

}  // namespace webcl
