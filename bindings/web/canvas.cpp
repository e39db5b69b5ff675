#include "web/services.h"

namespace webcl::web {

void defineCanvas(glue::Namespace, const Services&) {}

}  // namespace webcl::web
