#pragma once

#include "compute/memory.h"
#include "compute/sampler.h"
#include "compute/signature.h"

namespace webcl::compute {

// The number of a half given by its bits, as WebCL.types.HALF has it.
struct HalfBits {
  double bits;
};
// The low 64 bits of a BigInt, and its nearest double.
struct BigInteger {
  uint64_t bits;
  double value;
};
// Anything else, in a few words for the message.
struct OtherValue {
  std::string description;
};

// What a script gave for a kernel's parameter.
using ArgumentValue = std::variant<MemoryObject*, Sampler*, HostView, double, HalfBits, BigInteger,
                                   std::vector<double>, OtherValue>;

// An argument as the driver takes it.
struct Argument {
  // Differs for each assignment, and is 0 before the first.
  uint64_t stamp = 0;
  // A value's bytes.
  std::string bytes;
  // The size of a `local` argument.
  size_t localSize = 0;
  // The driver's handle of a memory object or sampler, not owned, so that release() frees it.
  const void* object = nullptr;
  // What a guarded kernel is given for `object`, and for a pointer the part of it that is meant.
  const void* container = nullptr;
  message::Extent extent{};
};

// For every parameter but those that take an object. Under `strict` only a typed array of the
// exact type will do; otherwise numbers are converted to the declared type.
Argument encodeValue(const Parameter& parameter, const ArgumentValue& value, bool strict);

[[noreturn]] void refuseValue(const Parameter& parameter, const ArgumentValue& value,
                              std::string_view wanted);

// IEEE 754 binary16, rounded to nearest even.
uint16_t toHalf(double value);

}  // namespace webcl::compute
