#pragma once

#include "message/signature.h"

namespace webcl::compute {

using message::NumberType;
using message::numberTypeNamed;
using message::Parameter;

// A kernel's declaration, as a script sees it.
struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
};

}  // namespace webcl::compute
