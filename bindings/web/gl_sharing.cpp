#include "web/services.h"

namespace webcl::web {

void defineGlSharing(glue::Namespace, const Services&) {}

}  // namespace webcl::web
