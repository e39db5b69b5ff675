#include "compute/work_size.h"

namespace webcl::compute {
namespace {

constexpr Size kLargestIndex = UINT32_MAX;

class Checker {
 public:
  Checker(cl_uint dimensions, bool strict) : dimensions_(dimensions), strict_(strict) {}

  Triple global(const Coordinates& list) const {
    requireLength(list, CL_INVALID_GLOBAL_WORK_SIZE, "globalWorkSize");
    Triple sizes{1, 1, 1};
    for (size_t axis = 0; axis < dimensions_; ++axis) {
      sizes[axis] =
          inRange(list, axis, 1, kLargestIndex, CL_INVALID_GLOBAL_WORK_SIZE, "globalWorkSize");
    }
    if (volumeOf(sizes) > WorkSize::kMaxItems) {
      fail(CL_INVALID_GLOBAL_WORK_SIZE, toText(sizes, dimensions_),
           " is over the limit of 2^40 work-items in one launch");
    }
    return sizes;
  }

  Triple offset(const Coordinates& list, const Triple& global) const {
    requireLength(list, CL_INVALID_GLOBAL_OFFSET, "globalWorkOffset");
    Triple offsets{};
    for (size_t axis = 0; axis < dimensions_; ++axis) {
      offsets[axis] = inRange(list, axis, 0, kLargestIndex - static_cast<Size>(global[axis]),
                              CL_INVALID_GLOBAL_OFFSET, "globalWorkOffset");
    }
    return offsets;
  }

  Triple local(const Coordinates& list, const Triple& global, const DeviceLimits& limits) const {
    requireLength(list, CL_INVALID_WORK_GROUP_SIZE, "localWorkSize");
    Triple sizes{1, 1, 1};
    for (size_t axis = 0; axis < dimensions_; ++axis) {
      sizes[axis] = inRange(list, axis, 1, static_cast<Size>(limits.largestGroupSides[axis]),
                            CL_INVALID_WORK_ITEM_SIZE, "localWorkSize");
    }
    if (volumeOf(sizes) > limits.largestGroup) {
      fail(CL_INVALID_WORK_GROUP_SIZE, "a group of ", toText(sizes, dimensions_), " has ",
           volumeOf(sizes), " work-items, and the device allows ", limits.largestGroup);
    }
    for (size_t axis = 0; axis < dimensions_; ++axis) {
      if (global[axis] % sizes[axis] == 0) continue;
      fail(CL_INVALID_WORK_GROUP_SIZE, "localWorkSize ", toText(sizes, dimensions_),
           " does not divide globalWorkSize ", toText(global, dimensions_));
    }
    if (volumeOf(global) / volumeOf(sizes) > WorkSize::kMaxGroups) {
      fail(CL_INVALID_GLOBAL_WORK_SIZE, "the launch has more than 2^32 - 1 work-groups");
    }
    return sizes;
  }

 private:
  void requireLength(const Coordinates& list, cl_int code, const char* name) const {
    if (list.length == dimensions_ || (!strict_ && list.length > dimensions_)) return;
    fail(code, name, " has ", list.length, " elements, but workDim is ", dimensions_);
  }

  static size_t inRange(const Coordinates& list, size_t axis, Size least, Size most, cl_int code,
                        const char* name) {
    const Size value = list.values[axis];
    if (value < least || value > most) {
      fail(code, name, "[", axis, "] must be from ", least, " to ", most, ", not ", value);
    }
    return value;
  }

  cl_uint dimensions_;
  bool strict_;
};

}  // namespace

WorkSize WorkSize::check(const WorkRequest& request, const DeviceLimits& limits,
                         const Triple& requiredGroup, bool strict) {
  if (request.dimensions < 1 || request.dimensions > 3) {
    fail(CL_INVALID_WORK_DIMENSION, "workDim must be 1, 2 or 3, not ", request.dimensions);
  }
  WorkSize size;
  size.dimensions = request.dimensions;
  const Checker checker(size.dimensions, strict);
  size.global = checker.global(request.global);
  if (request.offset && (strict || request.offset->length > 0))
    size.offset = checker.offset(*request.offset, size.global);
  // The Khronos suite passes [] for no local size.
  if (request.local && request.local->length > 0)
    size.local = checker.local(*request.local, size.global, limits);
  if (requiredGroup[0] != 0 && size.local != requiredGroup) {
    fail(CL_INVALID_WORK_GROUP_SIZE, "the kernel requires a localWorkSize of ",
         toText(requiredGroup), ", not ", size.local ? toText(*size.local) : "none");
  }
  return size;
}

}  // namespace webcl::compute
