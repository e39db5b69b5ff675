#pragma once

#include "base/loop.h"
#include "glue/bind.h"

namespace webcl::web {

// Adds now, setTimer, clearTimer and queueTask.
void defineTimers(glue::Namespace native, base::Loop& loop);

}  // namespace webcl::web
