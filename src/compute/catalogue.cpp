#include "compute/catalogue.h"

#include <algorithm>

#include "compute/driver_advice.h"

namespace webcl::compute {
namespace {

bool isRecentEnough(const Driver& driver, cl_device_id device) {
  const std::string version = driver.clGetDeviceInfo.text(device, CL_DEVICE_VERSION);
  return !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1");
}

bool isBetter(const Ref<Device>& left, const Ref<Device>& right) {
  const auto merit = [](const Device& device) {
    return std::tuple((device.type() & CL_DEVICE_TYPE_GPU) != 0,
                      (device.type() & CL_DEVICE_TYPE_ACCELERATOR) != 0,
                      device.limits().computeUnits);
  };
  return merit(*left) > merit(*right);
}

bool isChosen(const Device& device, size_t index, const std::string& choice) {
  if (choice == "gpu" || choice == "cpu") return typeName(device.type()) == choice;
  const bool isIndex = choice.size() <= 2 && choice.find_first_not_of("0123456789") == choice.npos;
  if (isIndex) return std::stoul(choice) == index;
  return base::lowerCase(device.name()).find(choice) != std::string::npos ||
         base::lowerCase(device.platform().name()).find(choice) != std::string::npos;
}

bool areAlike(const Device& left, const Device& right) {
  return &left.platform() == &right.platform() && left.type() == right.type();
}

[[noreturn]] void failToMatch(const std::string& choice, const DeviceList& devices) {
  std::string list;
  for (size_t index = 0; index < devices.size(); ++index) {
    const Device& device = *devices[index];
    list += base::concat("\n  ", index, "  ", typeName(device.type()), "  ", device.name());
  }
  fail(CL_DEVICE_NOT_FOUND, "no device matches \"", choice, "\". There are:", list);
}

void requireValidType(cl_device_type type, bool strict) {
  constexpr cl_device_type kKnown =
      CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
  const bool combined = (type & (type - 1)) != 0;
  if (type == CL_DEVICE_TYPE_ALL) return;
  if (type == 0 || (type & ~kKnown) != 0 || (strict && combined)) {
    fail(CL_INVALID_DEVICE_TYPE, base::hex(type), " is not one of the DEVICE_TYPE constants");
  }
}

// In the order of `candidates`, and only those on the platform of the first.
DeviceList matching(const DeviceList& candidates, cl_device_type type) {
  DeviceList found;
  for (const Ref<Device>& device : candidates) {
    const bool asDefault = (type & CL_DEVICE_TYPE_DEFAULT) != 0 && device == candidates.front();
    if (!asDefault && (device->type() & type) == 0) continue;
    if (found.empty() || &device->platform() == &found.front()->platform()) found.push_back(device);
  }
  return found;
}

}  // namespace

Catalogue::Catalogue(const Settings& settings, base::Diagnostics& diagnostics)
    : settings_(settings), diagnostics_(diagnostics), driver_(settings.loadDriver()) {
  discover();
  if (!settings_.visibleDevices.empty()) hideOtherDevices();
  devices_ = ranking_;
  if (!ranking_.empty()) {
    const std::string advice = explainUnregisteredNvidia(driver_);
    if (!advice.empty()) diagnostics_.note(advice);
  }
  if (!settings_.device.empty() || (settings_.turn > 0 && !ranking_.empty())) moveChoiceFirst();

  std::vector<Ref<Platform>> ordered;
  for (const Ref<Device>& device : devices_) {
    const Ref<Platform> platform = base::refTo(device->platform());
    if (std::count(ordered.begin(), ordered.end(), platform) == 0) ordered.push_back(platform);
  }
  platforms_ = std::move(ordered);
}

void Catalogue::discover() {
  for (cl_platform_id platformId : driver_.platforms()) {
    Platform& platform = *platforms_.emplace_back(std::make_shared<Platform>(*this, platformId));
    for (cl_device_id id : driver_.devices(platformId)) {
      try {
        if (isRecentEnough(driver_, id)) ranking_.push_back(std::make_shared<Device>(platform, id));
      } catch (const Error& error) {
        diagnostics_.note(base::concat("left out a device that cannot be used: ", error.what()));
      }
    }
  }
  std::stable_sort(ranking_.begin(), ranking_.end(), isBetter);
}

void Catalogue::hideOtherDevices() {
  requireDevices();
  DeviceList visible;
  for (size_t index = 0; index < ranking_.size(); ++index) {
    const auto names = [&](const std::string& choice) {
      return isChosen(*ranking_[index], index, base::lowerCase(choice));
    };
    if (std::ranges::any_of(settings_.visibleDevices, names)) visible.push_back(ranking_[index]);
  }
  if (visible.empty()) failToMatch(base::join(settings_.visibleDevices, "\" or \""), ranking_);
  ranking_ = std::move(visible);
}

void Catalogue::moveChoiceFirst() {
  requireDevices();
  const std::string choice = base::lowerCase(settings_.device);
  DeviceList fit;
  for (size_t index = 0; index < devices_.size(); ++index) {
    const Device& device = *devices_[index];
    if (!choice.empty() && !isChosen(device, index, choice)) continue;
    if (fit.empty() || areAlike(device, *fit.front())) fit.push_back(devices_[index]);
  }
  if (fit.empty()) failToMatch(settings_.device, devices_);
  const auto position = std::ranges::find(devices_, fit[settings_.turn % fit.size()]);
  std::rotate(devices_.begin(), position, position + 1);
}

void Catalogue::requireDevices() const {
  if (ranking_.empty()) fail(CL_DEVICE_NOT_FOUND, explainMissingDevices(driver_));
}

DeviceList Catalogue::select(const Platform* platform, cl_device_type type) {
  requireValidType(type, settings_.strict);
  requireDevices();
  const DeviceList candidates = platform != nullptr ? platform->allDevices() : devices_;
  if (DeviceList found = matching(candidates, type); !found.empty()) return found;

  const char* where = platform != nullptr ? "this platform has none" : "this machine has none";
  // Old pages look on the first platform only. One that tries them all must still learn where the
  // device really is, so on the others the error stands.
  const bool elsewhere = !matching(devices_, type).empty();
  if (!settings_.strict && (!elsewhere || platform == platforms_.front().get())) {
    return substitute(type, candidates.front(), elsewhere ? where : "this machine has none");
  }
  fail(CL_DEVICE_NOT_FOUND, "a device of type ", typeName(type), " was asked for, and ", where);
}

DeviceList Catalogue::selectForContext(const Platform* platform, cl_device_type type) {
  if (platform == nullptr && !settings_.device.empty() && !settings_.strict) {
    requireValidType(type, false);
    if (matching({devices_.front()}, type).empty()) {
      return substitute(type, devices_.front(), "another was chosen");
    }
  }
  return select(platform, type);
}

DeviceList Catalogue::substitute(cl_device_type wanted, const Ref<Device>& device,
                                 std::string_view reason) {
  diagnostics_.note(base::concat("the script asked for a device of type ", typeName(wanted),
                                 " and ", reason, "; using ", device->name()));
  return {device};
}

}  // namespace webcl::compute
