#include "web/services.h"

namespace webcl::web {

void defineWebGL(glue::Namespace, const Services&) {}

}  // namespace webcl::web
