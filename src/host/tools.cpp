#include "host/tools.h"

#include "base/companions.h"
#include "compute/runtime.h"
#include "compute/signal_guard.h"
#include "host/instance.h"

namespace webcl::tools {

bool needsModule(Host& host, std::string_view source) {
  Host::Instance& instance = Host::Instance::of(host);
  return instance.inspect([&] {
    v8::Isolate* isolate = instance.isolate();
    return host::needsModule(isolate,
                             {glue::toScript(isolate, source), v8::String::Empty(isolate)});
  });
}

bool isPage(Host& host) {
  return Host::Instance::of(host).survivesErrors();
}

Result queueSteps(Host& host, const std::vector<Step>& steps) {
  Host::Instance& instance = Host::Instance::of(host);
  return instance.enter([&] {
    if (instance.show().alwaysOpensWindow()) instance.builtins().call("page", "openWindow");
    for (const Step& step : steps) {
      instance.builtins().call("page", "queueStep", step.kind, step.argument);
    }
  });
}

Result startShow(Host& host, const ShowOptions& options) {
  Host::Instance& instance = Host::Instance::of(host);
  return instance.enter([&] { instance.show().start(options); });
}

void sendInput(Host& host, graphics::Input input) {
  Host::Instance::of(host).show().send(std::move(input));
}

void endShow(Host& host) {
  Host::Instance::of(host).show().end();
}

const base::Profile& startProfile(Host& host) {
  Host::Instance& instance = Host::Instance::of(host);
  base::Profile& profile = *instance.runtime().settings().profile;
  profile.start();
  instance.realm().setProfile(&profile);
  return profile;
}

void* openPlugin(const std::string& name) {
  return base::openPlugin(name);
}

Result finishRun(Host& host) {
  Host::Instance& instance = Host::Instance::of(host);
  return instance.enter([&] {
    host::Builtins& builtins = instance.builtins();
    // A test provokes errors on purpose.
    const bool isTest = builtins.isLoaded("harness") || builtins.isLoaded("qunit");
    if (builtins.isLoaded("harness")) builtins.call("harness", "failUnfinished");
    if (builtins.isLoaded("page")) builtins.call("page", "closePage");
    if (instance.show().advises() && isPage(host) && !isTest) instance.reportQuietFailures();
  });
}

Result collectChecks(Host& host, CheckSink sink) {
  Host::Instance& instance = Host::Instance::of(host);
  return instance.enter([&] {
    instance.builtins().native().function("reportCheck", std::move(sink));
    instance.builtins().call("harness", "serveKhronosPages");
  });
}

std::vector<DeviceSummary> listDevices(Host& host) {
  compute::Catalogue& catalogue = Host::Instance::of(host).runtime().catalogue();
  catalogue.requireDevices();
  std::vector<DeviceSummary> summaries;
  for (const Ref<compute::Device>& device : catalogue.ranking()) {
    const auto text = [&](cl_uint name) {
      return std::get<std::string>(device->info(compute::Api::Prototype, name));
    };
    summaries.push_back({device->name(), std::string(compute::typeName(device->type())),
                         device->platform().name(), text(CL_DEVICE_VENDOR), text(CL_DEVICE_VERSION),
                         text(CL_DRIVER_VERSION), device->limits().computeUnits,
                         device->limits().globalMemory, device->supportedExtensions(),
                         device == catalogue.devices().front()});
  }
  return summaries;
}

bool onDriverThread() {
  return compute::onDriverThread();
}

long liveDriverHandles() {
  return compute::systemDriver().liveHandles();
}

void collectGarbage(Host& host) {
  Host::Instance& instance = Host::Instance::of(host);
  instance.inspect([&] { instance.isolate()->LowMemoryNotification(); });
}

}  // namespace webcl::tools
