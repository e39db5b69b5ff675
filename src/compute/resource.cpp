#include "compute/resource.h"

#include <utility>

namespace webcl::compute {

std::vector<Ref<Resource>> ResourceList::members() const {
  std::vector<Ref<Resource>> all;
  for (Resource* member = first_; member != nullptr; member = member->next_) {
    all.push_back(base::refTo(*member));
  }
  return all;
}

void Resource::release() {
  if (!std::exchange(released_, true)) dispose();
}

void Resource::joinList(ResourceList& list) {
  link_ = &list.first_;
  next_ = std::exchange(list.first_, this);
  if (next_ != nullptr) next_->link_ = &next_;
}

void Resource::leaveList() {
  if (link_ == nullptr) return;
  *link_ = next_;
  if (next_ != nullptr) next_->link_ = link_;
  link_ = nullptr;
}

}  // namespace webcl::compute
