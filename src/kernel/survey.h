#pragma once

#include "kernel/tree.h"

namespace webcl::kernel {

// Works out what each function calls, and how it uses its variables and pointers. Throws Refusal
// for recursion, and for a program that is over a limit.
void survey(Program& program);

// Decides where each variable lives, numbers the objects, and fills in each kernel's needs.
void arrangeMemory(Program& program);

// Those that the kernel, or what it calls, may point to.
std::vector<const Variable*> objectsOf(const Program& program, const Function& kernel);

// What a variable's address is a multiple of.
uint64_t alignmentOf(const Program& program, const Variable& variable);

}  // namespace webcl::kernel
