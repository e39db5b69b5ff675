#include "kernel/prover.h"

#include <algorithm>

#include "kernel/tracer.h"

namespace webcl::kernel {
namespace {

using message::Claim;
using message::Input;
using message::Range;

// It is run at a launch whenever a size or an argument has changed.
constexpr size_t kLongestProof = 4096;

struct Launches {
  Range offset;
  Range global;
  Range local;
  Range length;
  std::optional<Range> argument;
};

const Launches kAllLaunches{Range::between(0, UINT32_MAX),
                            Range::between(1, UINT32_MAX),
                            Range::between(1, UINT16_MAX),
                            Range::between(1, INT64_MAX),
                            {}};

// A proof that fails at a launch costs a second build. So we leave to launches only the claims that
// hold for a modest one with ample memory.
const Launches kModestLaunch{Range::of(0), Range::of(16), Range::of(2), Range::of(1 << 24),
                             Range::of(16)};

std::set<Site> failuresOf(const message::Proof& proof, const message::Kernel& kernel,
                          const Launches& launches) {
  message::Shape shape;
  for (size_t axis = 0; axis < 3; ++axis) {
    const size_t required = kernel.requiredGroup[axis];
    shape.offset[axis] = launches.offset;
    shape.local[axis] = required == 0 ? launches.local : Range::of(required);
    shape.global[axis] = Range::between(std::max(launches.global.low, shape.local[axis].low),
                                        std::max(launches.global.high, shape.local[axis].high));
  }
  std::vector<Range> ranges;
  ranges.reserve(proof.inputs.size());
  for (const Input& input : proof.inputs) {
    ranges.push_back(input.kind == Input::Kind::Length ? launches.length
                     : input.kind == Input::Kind::Argument
                         ? launches.argument.value_or(input.type.range())
                         : shape.rangeOf(input));
  }
  const std::vector<Site> failed = proof.failures(ranges);
  return {failed.begin(), failed.end()};
}

// The terms that would take an offset out of range if they overflowed.
std::set<const Term*> termsBehind(std::vector<const Term*> pending) {
  std::set<const Term*> found;
  while (!pending.empty()) {
    const Term* term = pending.back();
    pending.pop_back();
    if (term == nullptr || !found.insert(term).second) continue;
    if (term->operation < Operation::Divide || term->operation > Operation::Or) {
      pending.insert(pending.end(), {term->a, term->b});
    }
  }
  return found;
}

struct Findings {
  Terms terms;
  std::vector<Claim> forLaunches;
};

// Adds to `visited` the sites that the kernel comes to, and to `unsafe` those that must be tested.
void examine(const Program& program, const Function& kernel, Findings& findings,
             std::set<Site>& visited, std::set<Site>& unsafe) {
  const Trace traced = trace(program, kernel, findings.terms);
  std::vector<Claim> claims;
  claims.reserve(traced.obligations.size());
  for (const Obligation& obligation : traced.obligations) claims.push_back(obligation.claim);
  const message::Proof whole = findings.terms.proofOf(claims);
  const std::set<Site> open = failuresOf(whole, *kernel.kernel, kAllLaunches);
  std::set<Site> hopeless = failuresOf(whole, *kernel.kernel, kModestLaunch);
  hopeless.insert(traced.opaque.begin(), traced.opaque.end());

  std::vector<const Term*> offsets;
  for (const Obligation& obligation : traced.obligations) {
    if (obligation.isAccess && !hopeless.contains(obligation.claim.site)) {
      offsets.push_back(obligation.subject);
    }
  }
  const std::set<const Term*> useful = termsBehind(offsets);
  unsafe.insert(traced.opaque.begin(), traced.opaque.end());
  for (const Obligation& obligation : traced.obligations) {
    const Site site = obligation.claim.site;
    visited.insert(site);
    if (!open.contains(site)) continue;
    findings.forLaunches.push_back(obligation.claim);
    if (hopeless.contains(site) || !useful.contains(obligation.subject)) unsafe.insert(site);
  }
  std::erase_if(findings.forLaunches,
                [&](const Claim& claim) { return unsafe.contains(claim.site); });
  if (findings.terms.proofOf(findings.forLaunches).steps.size() <= kLongestProof) return;
  for (const Claim& claim : findings.forLaunches) unsafe.insert(claim.site);
}

// False if the kernel must keep every test. With tangled barriers PoCL may take a branch that the
// kernel does not, and a proof holds only for the branches that it does.
bool examineIfSound(const Program& program, const Function& kernel, Findings& findings,
                    std::set<Site>& visited, std::set<Site>& unsafe) try {
  const auto isTangled = [](const Function* reached) { return reached->hasTangledBarriers; };
  if (std::any_of(kernel.reached.begin(), kernel.reached.end(), isTangled)) return false;
  examine(program, kernel, findings, visited, unsafe);
  return true;
} catch (const Exhausted&) {
  return false;
}

}  // namespace

std::set<Site> prove(Program& program) {
  std::set<Site> proven;
  std::set<Site> unsafe;
  std::map<size_t, Findings> byKernel;
  for (const Function& function : program.functions) {
    if (!function.kernel) continue;
    if (examineIfSound(program, function, byKernel[function.id], proven, unsafe)) continue;
    byKernel.erase(function.id);
    for (const Function* reached : function.reached) {
      forEachExpr(*reached->body, [&](const Expr& expr) { unsafe.insert(expr.site); });
    }
  }
  // A helper is written once, so it needs each test that any of its kernels does.
  for (auto& [id, findings] : byKernel) {
    std::erase_if(findings.forLaunches,
                  [&](const Claim& claim) { return unsafe.contains(claim.site); });
    program.functions[id].kernel->proof = findings.terms.proofOf(findings.forLaunches);
  }
  std::erase_if(proven, [&](Site site) { return unsafe.contains(site); });
  return proven;
}

}  // namespace webcl::kernel
