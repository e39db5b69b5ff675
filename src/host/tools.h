#pragma once

// What our command line and tests need beyond the public Host. Not installed, and not promised.

#include "webcl/host.h"

namespace webcl::tools {

// Whether the source is valid as a module only, as it is with `import` or a top-level `await`.
WEBCL_EXPORT bool needsModule(Host& host, std::string_view source);

// True once a page has begun to load. A page goes on after an error, and a script does not.
WEBCL_EXPORT bool isPage(Host& host);

struct Step {
  std::string kind;  // "click", "set", "do" or "wait"
  std::string argument;
};

// The loop takes the steps in order once the page has loaded. One that cannot be taken ends the
// run as exit(2) does.
WEBCL_EXPORT Result queueSteps(Host& host, const std::vector<Step>& steps);

// Fires the unload events, then writes the page's text and any advice.
WEBCL_EXPORT Result closePage(Host& host);

}  // namespace webcl::tools
