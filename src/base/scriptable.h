#pragma once

#include <memory>

namespace webcl {

template <class T>
using Ref = std::shared_ptr<T>;

}  // namespace webcl

namespace webcl::base {

// The script engine's side of a native object.
class Wrapper {
 public:
  virtual void parentChanged() = 0;

 protected:
  ~Wrapper() = default;
};

// A native object that scripts can hold. It has at most one wrapper, which owns it.
class Scriptable : public std::enable_shared_from_this<Scriptable> {
 public:
  Scriptable() = default;
  Scriptable(const Scriptable&) = delete;
  Scriptable& operator=(const Scriptable&) = delete;
  virtual ~Scriptable() = default;

  // The object that a query on this one can return. Our wrapper keeps its wrapper alive, so that
  // the properties a script put there are still there when it asks.
  virtual Scriptable* parent() const { return nullptr; }

  Wrapper* wrapper() const { return wrapper_; }
  void setWrapper(Wrapper* wrapper) { wrapper_ = wrapper; }

 private:
  Wrapper* wrapper_ = nullptr;
};

template <class T>
Ref<T> refTo(T& object) {
  return {object.shared_from_this(), &object};
}

}  // namespace webcl::base
