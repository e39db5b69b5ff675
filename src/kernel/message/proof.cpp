#include "message/proof.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace webcl::message {
namespace {

// Wider than any type, so that it wraps to all of one, and narrow enough not to overflow.
constexpr Wide kHuge = Wide{1} << 100;
constexpr Range kAnything{-kHuge, kHuge, 1};

Wide magnitude(Wide value) {
  return value < 0 ? -value : value;
}

Wide commonDivisor(Wide a, Wide b) {
  while (b != 0 && a != 1) a = std::exchange(b, a % b);
  return magnitude(a);
}

Wide floorModulo(Wide value, Wide modulus) {
  return (value % modulus + modulus) % modulus;
}

Range bounded(Wide low, Wide high, Wide stride) {
  return low < -kHuge || high > kHuge ? kAnything : Range::between(low, high, stride);
}

// For a function that is monotonic in each argument.
template <class Function>
Range ofCorners(const Range& a, const Range& b, const Function& function) {
  const auto [low, high] = std::minmax({function(a.low, b.low), function(a.low, b.high),
                                        function(a.high, b.low), function(a.high, b.high)});
  return bounded(low, high, 1);
}

Range multiply(const Range& a, const Range& b) {
  Wide largest = 0;
  if (__builtin_mul_overflow(std::max(-a.low, a.high), std::max(-b.low, b.high), &largest) ||
      largest > kHuge) {
    return kAnything;
  }
  const Range ends = ofCorners(a, b, std::multiplies());
  const Wide stride =
      commonDivisor(commonDivisor(a.low * b.stride, b.low * a.stride), a.stride * b.stride);
  return Range::between(ends.low, ends.high, stride);
}

Range remainder(const Range& a, const Range& b) {
  return Range::between(std::clamp<Wide>(a.low, 1 - b.high, 0),
                        std::clamp<Wide>(a.high, 0, b.high - 1));
}

Range bitwiseAnd(const Range& a, const Range& b) {
  if (a.low < 0 && b.low < 0) return kAnything;
  return Range::between(0, std::min(a.low < 0 ? kHuge : a.high, b.low < 0 ? kHuge : b.high));
}

Range bitwiseOr(const Range& a, const Range& b) {
  if (a.low < 0 || b.low < 0) return kAnything;
  Wide allOnes = 0;
  while (allOnes < std::max(a.high, b.high)) allOnes = 2 * allOnes + 1;
  return bounded(0, std::min(allOnes, a.high + b.high), 1);
}

Range wrap(const Range& a, IntegerType type) {
  const Range all = type.range();
  if (a.low >= all.low && a.high <= all.high) return a;
  const Wide shift = type.valueOf(static_cast<uint64_t>(a.low)) - a.low;
  return a.high + shift <= all.high ? Range{a.low + shift, a.high + shift, a.stride} : all;
}

Range unite(const Range& a, const Range& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return Range::between(std::min(a.low, b.low), std::max(a.high, b.high),
                        commonDivisor(commonDivisor(a.stride, b.stride), a.low - b.low));
}

Range meet(const Range& a, Wide low, Wide high) {
  const Wide stride = std::max<Wide>(a.stride, 1);
  const Wide first = low <= a.low ? a.low : low + floorModulo(a.low - low, stride);
  return Range::between(first, std::min(a.high, high), stride);
}

Range without(const Range& a, const Range& b) {
  if (b.low != b.high) return a;
  return meet(a, a.low + (a.low == b.low ? 1 : 0), a.high - (a.high == b.low ? 1 : 0));
}

Range progression(const Step& step, const Range& start, const Range& increment) {
  const Wide stride = std::max<Wide>(
      commonDivisor(commonDivisor(start.stride, increment.stride), increment.low), 1);
  const Range all = step.type.range();
  if (step.operation == Operation::Rising) return Range::between(start.low, all.high, stride);
  return Range::between(all.low + floorModulo(start.high - all.low, stride), start.high, stride);
}

Range combine(const Step& step, const Range& a, const Range& b) {
  using enum Operation;
  if (step.operation == Union) return unite(a, b);
  if (a.empty() || b.empty()) return {};
  const bool isShiftCount = b.low >= 0 && b.high < step.type.bits;
  const Wide stride = commonDivisor(a.stride, b.stride);
  switch (step.operation) {
    case Add:
      return bounded(a.low + b.low, a.high + b.high, stride);
    case Subtract:
      return bounded(a.low - b.high, a.high - b.low, stride);
    case Multiply:
      return multiply(a, b);
    case Divide:
      return b.low > 0 ? ofCorners(a, b, std::divides()) : kAnything;
    case Remainder:
      return b.low > 0 ? remainder(a, b) : kAnything;
    case ShiftLeft:
      return isShiftCount ? multiply(a, Range::between(Wide{1} << b.low, Wide{1} << b.high))
                          : kAnything;
    case ShiftRight:
      return isShiftCount ? ofCorners(a, b, [](Wide x, Wide count) { return x >> count; })
                          : kAnything;
    case And:
      return bitwiseAnd(a, b);
    case Or:
      return bitwiseOr(a, b);
    case Minimum:
      return Range::between(std::min(a.low, b.low), std::min(a.high, b.high));
    case Maximum:
      return Range::between(std::max(a.low, b.low), std::max(a.high, b.high));
    case Wrap:
      return wrap(a, step.type);
    case Meet:
      return meet(a, b.low, b.high);
    case Without:
      return without(a, b);
    case UpTo:
      return Range::between(-kHuge, a.high);
    case From:
      return Range::between(a.low, kHuge);
    case Provided:
      return step.type.range().contains(a) ? b : kAnything;
    case Rising:
    case Falling:
      return progression(step, a, b);
    case Room:
      return Range::between(0, a.low - step.value, b.low);
    default:
      return kAnything;
  }
}

}  // namespace

Range Range::between(Wide low, Wide high, Wide stride) {
  if (low > high) return {};
  if (stride > 1) high -= (high - low) % stride;
  return {low, high, low == high ? 0 : std::max<Wide>(stride, 1)};
}

bool Range::contains(const Range& other) const {
  if (other.empty()) return true;
  if (other.low < low || other.high > high) return false;
  return stride <= 1 || ((other.low - low) % stride == 0 && other.stride % stride == 0);
}

Range IntegerType::range() const {
  const Wide count = Wide{1} << bits;
  return isSigned ? Range{-count / 2, count / 2 - 1, 1} : Range{0, count - 1, 1};
}

Wide IntegerType::valueOf(uint64_t pattern) const {
  const Wide count = Wide{1} << bits;
  const Wide value = pattern & (count - 1);
  return isSigned && value >= count / 2 ? value - count : value;
}

Range Shape::rangeOf(const Input& input) const {
  const Range& start = offset[input.index];
  const Range& items = global[input.index];
  const Range& group = local[input.index];
  const Range groups =
      Range::between(std::max<Wide>(items.low / group.high, 1), items.high / group.low);
  switch (input.kind) {  // clang-format off
    case Input::Kind::GlobalId: return Range::between(start.low, start.high + items.high - 1);
    case Input::Kind::GlobalSize: return items;
    case Input::Kind::GlobalOffset: return start;
    case Input::Kind::LocalId: return Range::between(0, group.high - 1);
    case Input::Kind::LocalSize: return group;
    case Input::Kind::GroupId: return Range::between(0, groups.high - 1);
    default: return groups;
  }  // clang-format on
}

std::vector<Site> Proof::failures(const std::vector<Range>& inputRanges) const {
  std::vector<Range> ranges(steps.size());
  std::vector<bool> refuted(steps.size());
  // Assumptions that all lead back to themselves hold, by induction over the loops' turns.
  for (bool settled = false; !settled;) {
    for (size_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      if (step.operation == Operation::Constant) {
        ranges[index] = Range::of(step.type.valueOf(step.value));
      } else if (step.operation == Operation::Any || refuted[index]) {
        ranges[index] = step.type.range();
      } else if (step.operation == Operation::Input) {
        ranges[index] = inputRanges[step.value];
      } else if (step.operation == Operation::Assume) {
        ranges[index] = ranges[step.a];
      } else {
        ranges[index] = combine(step, ranges[step.a], ranges[step.b]);
      }
    }
    settled = true;
    for (size_t index = 0; index < steps.size(); ++index) {
      if (steps[index].operation != Operation::Assume || refuted[index]) continue;
      if (ranges[index].contains(ranges[steps[index].b])) continue;
      refuted[index] = true;
      settled = false;
    }
  }
  std::vector<Site> sites;
  for (const Claim& claim : claims) {
    if (!ranges[claim.allowed].contains(ranges[claim.value])) sites.push_back(claim.site);
  }
  std::sort(sites.begin(), sites.end());
  sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
  return sites;
}

}  // namespace webcl::message
