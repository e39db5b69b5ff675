#include "compute/launch_proof.h"

#include <algorithm>
#include <cstring>

namespace webcl::compute {
namespace {

using message::Input;
using message::Range;

bool isOfShape(const Input& input) {
  return input.kind != Input::Kind::Argument && input.kind != Input::Kind::Length;
}

}  // namespace

// For each axis the offset, the global size, and the local size or 0; then one for each input that
// is not of the shape.
void gatherFacts(const message::Proof& proof, const std::vector<Argument>& arguments,
                 const WorkSize& size, std::vector<uint64_t>& facts) {
  facts.clear();
  for (size_t axis = 0; axis < 3; ++axis) {
    facts.push_back(size.offset[axis]);
    facts.push_back(size.global[axis]);
    facts.push_back(size.local ? (*size.local)[axis] : 0);
  }
  for (const Input& input : proof.inputs) {
    if (isOfShape(input)) continue;
    const Argument& argument = arguments.at(input.index);
    uint64_t fact = 0;
    if (input.kind == Input::Kind::Length) {
      fact = argument.extent.length;
    } else {
      argument.bytes.copy(reinterpret_cast<char*>(&fact), input.type.bits / 8, input.byteOffset);
    }
    facts.push_back(fact);
  }
}

std::vector<message::Site> unprovenSites(const message::Proof& proof,
                                         const std::vector<uint64_t>& facts, size_t largestGroup) {
  auto next = facts.begin();
  message::Shape shape;
  for (size_t axis = 0; axis < 3; ++axis) {
    shape.offset[axis] = Range::of(*next++);
    const uint64_t global = *next++;
    const uint64_t local = *next++;
    shape.global[axis] = Range::of(global);
    shape.local[axis] =
        local != 0 ? Range::of(local) : Range::between(1, std::min(global, largestGroup));
  }
  std::vector<Range> ranges;
  ranges.reserve(proof.inputs.size());
  for (const Input& input : proof.inputs) {
    ranges.push_back(isOfShape(input) ? shape.rangeOf(input)
                                      : Range::of(input.type.valueOf(*next++)));
  }
  return proof.failures(ranges);
}

}  // namespace webcl::compute
