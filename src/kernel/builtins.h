#pragma once

// The builtin functions of OpenCL C 1.2: which there are, and what makes each safe. All throw
// Refusal.

#include "kernel/tree.h"

namespace webcl::kernel {

struct BuiltinCall {
  std::string name;
  const Type* result;
  Location location;
  std::vector<Expr*> arguments;
  // What the pointers among the arguments point to.
  const Type* pointee = nullptr;
};

Expr* makeBuiltin(Program& program, Function& caller, BuiltinCall call, bool strict);
Expr* makePrintf(Program& program, std::vector<Expr*> arguments, Location location);
// The arguments are: to, from, the count, and the strides of the first two.
Expr* makeGroupCopy(Program& program, const Type& element, Location location,
                    std::vector<Expr*> arguments);
Expr* makeSampler(Program& program, const Type* type, int64_t bits, Location location, bool strict);
Expr* convertVector(Program& program, Expr* vector, const Type* wanted);

// The bits of a sampler, as Clang's header has them. Drivers differ, so they get the names.
constexpr int64_t kNormalizedBit = 0x01;
constexpr int64_t kAddressingBits = 0x0e;
constexpr int64_t kClampToEdge = 0x02;
constexpr int64_t kClamp = 0x04;
constexpr int64_t kMirroredRepeat = 0x08;
constexpr int64_t kNearestBit = 0x10;
constexpr int64_t kLinearBit = 0x20;

}  // namespace webcl::kernel
