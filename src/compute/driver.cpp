#include "compute/driver.h"

#include "compute/constants.h"

namespace webcl::compute {
namespace {

template <class Id, class Function, class... Arguments>
std::vector<Id> listIds(const Entry<Function>& entry, Arguments... arguments) {
  cl_uint count = 0;
  if (entry.function(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  if (entry.function(arguments..., count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

}  // namespace

void failInDriver(cl_int status, const char* function) {
  fail(status, "the driver's ", function, " failed with ", errorName(status), " (", status, ")");
}

std::vector<cl_platform_id> Driver::platforms() const {
  return loaded() ? listIds<cl_platform_id>(clGetPlatformIDs) : std::vector<cl_platform_id>();
}

std::vector<cl_device_id> Driver::devices(cl_platform_id platform) const {
  return listIds<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL);
}

void Driver::keepUntilFreed(cl_mem object, std::shared_ptr<void> memory) const {
  auto kept = std::make_unique<std::shared_ptr<void>>(std::move(memory));
  const auto release = [](cl_mem, void* held) { delete static_cast<std::shared_ptr<void>*>(held); };
  clSetMemObjectDestructorCallback(object, +release, kept.get());
  std::ignore = kept.release();
}

}  // namespace webcl::compute
