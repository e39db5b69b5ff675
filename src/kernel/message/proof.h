#pragma once

// A proof is a small program over ranges of integers. The front end writes it, and it is run with
// the sizes and arguments of a launch to learn which of a kernel's tests cannot fail.

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

namespace webcl::message {

__extension__ using Wide = __int128;

// The integers from `low` to `high` that are `low` plus a multiple of `stride`.
struct Range {
  Wide low = 0;
  Wide high = -1;
  Wide stride = 1;

  static Range of(Wide value) { return {value, value, 0}; }
  static Range between(Wide low, Wide high, Wide stride = 1);

  bool empty() const { return low > high; }
  bool contains(const Range& other) const;
};

struct IntegerType {
  uint8_t bits = 64;
  bool isSigned = true;

  Range range() const;
  // The number that the low bits of `pattern` stand for.
  Wide valueOf(uint64_t pattern) const;
  auto operator<=>(const IntegerType&) const = default;
};

// What a launch supplies.
struct Input {
  enum class Kind : uint8_t {
    GlobalId,
    GlobalSize,
    GlobalOffset,
    LocalId,
    LocalSize,
    GroupId,
    GroupCount,
    Argument,  // an integer within a parameter's value
    Length,    // of the memory behind a pointer parameter, in bytes
  };

  Kind kind = Kind::GlobalId;
  uint32_t index = 0;  // the dimension, or the parameter
  uint32_t byteOffset = 0;
  IntegerType type;

  auto operator<=>(const Input&) const = default;
};

// What is known of a launch's shape, by dimension.
struct Shape {
  std::array<Range, 3> offset;
  std::array<Range, 3> global;
  std::array<Range, 3> local;

  // For the kinds from GlobalId to GroupCount.
  Range rangeOf(const Input& input) const;
};

// Arithmetic is that of unbounded integers, so a result may need a Wrap.
enum class Operation : uint8_t {
  Constant,  // `value`, as a `type`
  Any,       // all of `type`
  Input,     // the input numbered `value`
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,  // exclusive or not
  Minimum,
  Maximum,
  Wrap,      // `a`, converted to `type`
  Union,     // and what lies between
  Meet,      // those of `a` that are within the ends of `b`
  Without,   // `a`, less `b` if that is one number
  UpTo,      // all that is at most some number of `a`
  From,      // all that is at least some number of `a`
  Provided,  // `b` if `a` fits in `type`, and otherwise anything
  Rising,    // from `a` up to the end of `type`, in steps of `b`
  Falling,
  Assume,  // a loop's variable: `a` if the later step `b` lies within it, and otherwise Any
  Room,    // offsets at which `value` bytes fit into a length `a`, being multiples of `b`
};

using StepIndex = uint32_t;

struct Step {
  Operation operation = Operation::Any;
  StepIndex a = 0;
  StepIndex b = 0;
  IntegerType type{};
  uint64_t value = 0;

  auto operator<=>(const Step&) const = default;
};

// The number of a place in the program where a test may be needed.
using Site = uint32_t;

// The site needs no test if all of `value` is `allowed`, in each of its claims.
struct Claim {
  Site site = 0;
  StepIndex value = 0;
  StepIndex allowed = 0;

  auto operator<=>(const Claim&) const = default;
};

struct Proof {
  std::vector<Input> inputs;
  std::vector<Step> steps;
  std::vector<Claim> claims;

  // The sites, in order, of the claims that do not hold when each input is within its range.
  std::vector<Site> failures(const std::vector<Range>& inputRanges) const;
};

}  // namespace webcl::message
