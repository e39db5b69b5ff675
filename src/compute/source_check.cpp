#include "compute/source_check.h"

#include "compute/build_log.h"
#include "compute/kernel_request.h"

namespace webcl::compute {
namespace {

std::string describe(const message::Kernel& kernel) {
  std::vector<std::string> parameters;
  parameters.reserve(kernel.parameters.size());
  for (const message::Parameter& parameter : kernel.parameters)
    parameters.push_back(parameter.declaration());
  return base::concat("kernel ", kernel.name, "(", base::join(parameters, ", "), ")\n",
                      "  private memory: ", kernel.privateMemory, " bytes\n",
                      "  local memory: ", kernel.localMemory, " bytes\n",
                      "  observes its work-group: ", kernel.observesGroup ? "yes" : "no", "\n");
}

}  // namespace

SourceCheck checkSource(const std::string& source, const std::string& fileName,
                        const Settings& settings) {
  requireKernelText(source, fileName);
  BuildOptions options;
  options.addHostsOwn(settings.buildOptions);
  const message::Request request =
      requestFor(source, options, {false, [](std::string_view) { return true; }}, settings);
  const message::Translation translation =
      translate(request, includesThrough(settings.files), nullptr);
  SourceCheck check{translation.succeeded,
                    formatDiagnostics(translation.diagnostics, SourceOrigin{fileName}), ""};
  for (const message::Kernel& kernel : translation.kernels) check.description += describe(kernel);
  return check;
}

}  // namespace webcl::compute
