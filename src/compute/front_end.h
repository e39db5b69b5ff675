#pragma once

// The program webcl-kernel, which describes, vets and guards OpenCL C, and its cache.

#include <functional>

#include "base/profile.h"
#include "message/message.h"

namespace webcl::compute {

// Gives nothing for a file that is missing, or that the script may not read.
using ReadInclude = std::function<std::optional<std::string>(const std::string& path)>;

// Any thread may call these, and they block. They throw Error if the program cannot be run, or
// ends without an answer.
message::Translation translate(const message::Request& request, const ReadInclude& read,
                               base::Profile* profile);
// With no cache. `request` is encoded.
message::Translation runFrontEnd(const std::string& path, const std::string& request,
                                 const ReadInclude& read);

}  // namespace webcl::compute
