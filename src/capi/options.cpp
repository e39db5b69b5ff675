#include "boundary.h"

using namespace webcl;
using namespace webcl::capi;

namespace {

using Setter = void (*)(HostOptions&, const Value&);
using Emit = std::function<void(const Value&)>;

template <auto kMember>
void setOption(HostOptions& options, const Value& value) {
  options.*kMember = value.as<std::remove_reference_t<decltype(options.*kMember)>>();
}

template <auto kMember>
void setLimit(HostOptions& options, const Value& value) {
  options.limits.*kMember = value.as<uint64_t>();
}

constexpr std::pair<std::string_view, Setter> kSetters[] = {
    {"device", setOption<&HostOptions::device>},
    {"visibleDevices", setOption<&HostOptions::visibleDevices>},
    {"listDeviceTwice", setOption<&HostOptions::listDeviceTwice>},
    {"strict", setOption<&HostOptions::strict>},
    {"trusted", setOption<&HostOptions::trusted>},
    {"reportBounds", setOption<&HostOptions::reportBounds>},
    {"stoppableKernels", setOption<&HostOptions::stoppableKernels>},
    {"noTune", setOption<&HostOptions::noTune>},
    {"allowMpi", setOption<&HostOptions::allowMpi>},
    {"buildOptions", setOption<&HostOptions::buildOptions>},
    {"seed", setOption<&HostOptions::seed>},
    {"arguments", setOption<&HostOptions::arguments>},
    {"readable", setOption<&HostOptions::readable>},
    {"writable", setOption<&HostOptions::writable>},
    {"root", setOption<&HostOptions::root>},
    {"urlMap", setOption<&HostOptions::urlMap>},
    {"heapBytes", setLimit<&Limits::heapBytes>},
    {"arrayBufferBytes", setLimit<&Limits::arrayBufferBytes>},
    {"deviceBytes", setLimit<&Limits::deviceBytes>},
    {"time",
     [](HostOptions& options, const Value& value) {
       options.limits.time = std::chrono::milliseconds(value.as<int64_t>());
     }},
};

Value describeReport(const BoundsReport& report) {
  return Value::Object{{"message", report.message},
                       {"kernel", report.kernel},
                       {"file", report.file},
                       {"line", report.line},
                       {"column", report.column},
                       {"workItem", Value::Array(report.workItem.begin(), report.workItem.end())},
                       {"object", report.object},
                       {"index", report.index},
                       {"length", report.length},
                       {"writes", report.writes}};
}

void listen(HostOptions& options, std::string_view event, const Emit& emit) {
  if (event == "output") {
    options.onOutput = [emit](Stream stream, std::string_view text) {
      emit(
          Value::Object{{"stream", stream == Stream::Output ? "output" : "error"}, {"text", text}});
    };
  } else if (event == "error") {
    options.onError = [emit](const ScriptError& error) {
      emit(describe({Outcome::Failed, {}, error}));
    };
  } else if (event == "boundsReport") {
    options.onBoundsReport = [emit](const BoundsReport& report) { emit(describeReport(report)); };
  } else if (event == "frame") {
    options.onFrame = [emit](const Frame& frame) {
      emit(Value::Object{{"width", frame.width}, {"height", frame.height}, {"rgba", frame.rgba}});
    };
  } else {
    throw TypeError("no such event");
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

webcl_options* webcl_options_new() {
  return new (std::nothrow) webcl_options();
}

void webcl_options_free(webcl_options* options) {
  delete options;
}

int webcl_options_set(webcl_options* options, const char* name, const webcl_value* value,
                      webcl_value** error) {
  const int status = report(error, [&] {
    const std::string wanted = required(name, "the name");
    for (const auto& [known, set] : kSetters) {
      if (known != wanted) continue;
      try {
        set(*required(options, "the set of options"), fromC(value));
      } catch (const TypeError& cause) {
        throw TypeError(wanted + ": " + cause.what());
      }
      return Result();
    }
    throw TypeError("there is no option " + wanted + " in version " + webcl_version());
  });
  if (status == WEBCL_SUCCEEDED && error != nullptr) webcl_value_free(std::exchange(*error, {}));
  return status;
}

int webcl_options_listen(webcl_options* options, const char* event, webcl_listener listener,
                         void* user) {
  return report(nullptr, [&] {
    required(listener, "the listener");
    listen(*required(options, "the set of options"), required(event, "the event"),
           [=](const Value& value) { listener(user, toC(value)); });
    return Result();
  });
}

int webcl_options_set_input(webcl_options* options, webcl_reader reader, void* user) {
  return report(nullptr, [&] {
    required(reader, "the reader");
    required(options, "the set of options")->onInput = [=](std::span<char> buffer) {
      return std::min(reader(user, buffer.data(), buffer.size()), buffer.size());
    };
    return Result();
  });
}

// NOLINTEND(readability-identifier-naming)
