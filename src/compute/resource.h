#pragma once

#include <vector>

#include "base/scriptable.h"
#include "compute/error.h"

namespace webcl::compute {

class Resource;

// The resources that releaseAll() covers. It does not own them.
class ResourceList {
 public:
  ResourceList() = default;
  ResourceList(const ResourceList&) = delete;
  ResourceList& operator=(const ResourceList&) = delete;

  // Newest first.
  std::vector<Ref<Resource>> members() const;

 private:
  friend Resource;
  Resource* first_ = nullptr;
};

// An object that a script can release. After that it stays, as a shell that throws.
class Resource : public base::Scriptable {
 public:
  struct Kind {
    cl_int invalidCode;
    const char* noun;
  };

  ~Resource() override { leaveList(); }

  // May be repeated. Does not release what was made from this object.
  void release();
  bool released() const { return released_; }
  void requireLive() const {
    if (released_) fail(kind_.invalidCode, "the ", kind_.noun, " has been released");
  }
  const char* noun() const { return kind_.noun; }

 protected:
  explicit Resource(Kind kind) : kind_(kind) {}

  // The list must outlive this object, or see leaveList() first.
  void joinList(ResourceList& list);
  void leaveList();
  // Gives up what the object holds. Garbage collection runs the destructor instead.
  virtual void dispose() = 0;

 private:
  friend ResourceList;
  Kind kind_;
  bool released_ = false;
  Resource* next_ = nullptr;
  Resource** link_ = nullptr;  // the pointer that leads here
};

}  // namespace webcl::compute
