#include "web/services.h"

namespace webcl::web {

void defineHtmlImage(glue::Namespace, const Services&) {}

}  // namespace webcl::web
