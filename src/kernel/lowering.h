#pragma once

#include "kernel/tree.h"

namespace clang {
class ASTContext;
}

namespace webcl::kernel {

// Builds our tree from Clang's. Throws Refusal at the first thing that is not on our list.
void lower(clang::ASTContext& ast, const message::Request& request, Program& program);

}  // namespace webcl::kernel
