#include "compute/settings.h"

#include "base/text.h"

namespace webcl::compute {

std::string BoundsReport::format() const {
  const std::string place = file.empty() ? base::concat("line ", line, ", column ", column)
                                         : base::concat(file, ":", line, ":", column);
  return base::concat(place, ": kernel ", kernel, ", work-item (", base::join(workItem, ", "),
                      "), ", writes ? "writes" : "reads", " index ", index, " of ", object,
                      ", whose length is ", length);
}

}  // namespace webcl::compute
