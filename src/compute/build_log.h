#pragma once

#include "compute/settings.h"
#include "message/message.h"

namespace webcl::compute {

// A place in a kernel's source, as a place in the page or file where that source stands.
message::Place placeWithin(const std::optional<SourceOrigin>& origin, message::Place place);

// As a compiler prints them, each with its line and a caret.
std::string formatDiagnostics(const std::vector<message::Diagnostic>& diagnostics,
                              const std::optional<SourceOrigin>& origin);

}  // namespace webcl::compute
