#pragma once

#include "base/file_policy.h"
#include "glue/bind.h"

namespace webcl::web {

// Adds readFile, writeFile, appendFile and writeFileAt. Their errors carry an errno name as `code`.
void defineFiles(glue::Namespace native, const base::FilePolicy& policy);

}  // namespace webcl::web
