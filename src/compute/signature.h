#pragma once

#include "message/message.h"

namespace webcl::compute {

using message::NumberType;
using message::numberTypeNamed;
using message::Parameter;

// All that the object model knows of a kernel, from the front end.
using Signature = message::Kernel;

}  // namespace webcl::compute
