#pragma once

#include "compute/runtime.h"
#include "glue/bind.h"

namespace webcl::bindings {

// Puts WebCLException into `exports`, and has the realm throw one for each compute::Error.
void defineException(const glue::Namespace& exports);

// An error of js/dialects, whose message already names the method.
struct AdapterError : compute::Error {
  using Error::Error;
};

// Puts `webcl` and the classes of WebCL 1.0 into `exports`.
void defineStandardApi(const glue::Namespace& exports, compute::Runtime& runtime);
void defineCommands(glue::Realm& realm);

// Adds the names and forms of 2011 to those classes.
void definePrototypeApi(glue::Realm& realm, compute::Runtime& runtime);

// Adds what js/dialects cannot do, or not fast enough. `exports.forAdapters` is for it alone.
void defineDraftApi(const glue::Namespace& exports, compute::Runtime& runtime);

// getInfo, and the getDeviceInfo and so on of 2011.
template <compute::Api kApi, class Subject>
compute::InfoValue getInfo(Subject& subject, cl_uint name) {
  return subject.info(kApi, name);
}

}  // namespace webcl::bindings
