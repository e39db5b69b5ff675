#include "host/tools.h"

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
    for (const Step& step : steps) {
      instance.builtins().call("page", "queueStep", step.kind, step.argument);
    }
  });
}

Result closePage(Host& host) {
  Host::Instance& instance = Host::Instance::of(host);
  return instance.enter([&] {
    if (instance.builtins().isLoaded("page")) instance.builtins().call("page", "closePage");
  });
}

}  // namespace webcl::tools
