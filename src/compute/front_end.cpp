#include "compute/front_end.h"

#include <sys/stat.h>

#include <algorithm>
#include <cstring>

#include "base/companions.h"
#include "compute/disk_cache.h"
#include "compute/error.h"

namespace webcl::compute {

message::Translation translate(const message::Request& request, const ReadInclude& read,
                               base::Profile* profile) {
  const std::string path = base::companionPath("webcl-kernel");
  struct stat program {};
  if (stat(path.c_str(), &program) != 0) {
    fail(CL_COMPILER_NOT_AVAILABLE, "no kernel is built until it has been vetted by ", path, ": ",
         std::strerror(errno));
  }
  const std::string encoded = message::encode(request);
  // The request holds all that the device adds. Two builds of one version may translate otherwise.
  const std::string key = base::concat(program.st_size, " ", program.st_mtim.tv_sec, " ", encoded);
  const DiskCache cache("kernels");
  if (const std::optional<std::string> entry = cache.load(key)) {
    auto known = message::decode<message::Translation>(*entry);
    const auto isUnchanged = [&](const auto& file) { return read(file.first) == file.second; };
    if (std::all_of(known.files.begin(), known.files.end(), isUnchanged)) return known;
  }
  const base::Profile::Span span(profile, base::Profile::Kind::Build, "front end");
  message::Translation made = runFrontEnd(path, encoded, read);
  if (made.succeeded) cache.store(key, message::encode(made));
  return made;
}

}  // namespace webcl::compute
