#pragma once

#include "kernel/terms.h"

namespace webcl::kernel {

// What must hold for a site to need no test, on one path of calls to it.
struct Obligation {
  message::Claim claim;
  // The offset of an access, or the result or index that might overflow.
  const Term* subject;
  bool isAccess;
};

struct Trace {
  std::vector<Obligation> obligations;
  // Accesses to an object that cannot be told.
  std::set<Site> opaque;
};

// Follows a kernel, into all that it calls, with symbols for its integers. Throws Exhausted.
Trace trace(const Program& program, const Function& kernel, Terms& terms);

}  // namespace webcl::kernel
