#include "cli/devices_command.h"

#include "base/text.h"
#include "cli/exit_status.h"
#include "cli/json_text.h"
#include "cli/terminal.h"
#include "host/tools.h"

namespace webcl::cli {
namespace {

using base::concat;

std::string toJson(const tools::DeviceSummary& device, size_t index) {
  std::vector<std::string> extensions;
  extensions.reserve(device.extensions.size());
  for (const std::string& name : device.extensions) extensions.push_back(jsonString(name));
  return concat(
      "\n  {\"index\": ", index, ", \"name\": ", jsonString(device.name),
      ", \"type\": ", jsonString(device.type),
      ", \"default\": ", device.isDefault ? "true" : "false",
      ", \"platform\": ", jsonString(device.platform), ", \"vendor\": ", jsonString(device.vendor),
      ", \"version\": ", jsonString(device.version),
      ", \"driverVersion\": ", jsonString(device.driverVersion),
      ", \"computeUnits\": ", device.computeUnits, ", \"globalMemory\": ", device.globalMemory,
      ", \"extensions\": [", base::join(extensions, ", "), "]}");
}

std::string toText(const tools::DeviceSummary& device, size_t index) {
  const std::string extensions = base::join(device.extensions, ", ");
  return concat(index, "  ", device.type, "  ", device.name, device.isDefault ? " (default)" : "",
                "\n   ", device.platform, ", driver ", device.driverVersion, "\n   ",
                device.computeUnits, " compute units, ", device.globalMemory >> 20, " MiB",
                extensions.empty() ? "" : ", ", extensions, "\n");
}

}  // namespace

int printDevices(Host& host, bool asJson) {
  std::vector<std::string> entries;
  try {
    for (const tools::DeviceSummary& device : tools::listDevices(host)) {
      entries.push_back((asJson ? toJson : toText)(device, entries.size()));
    }
  } catch (const std::runtime_error& error) {
    complain(error.what());
  }
  print(asJson ? concat("[", base::join(entries, ","), "\n]\n") : base::join(entries, ""));
  return entries.empty() ? kFailure : kSuccess;
}

}  // namespace webcl::cli
