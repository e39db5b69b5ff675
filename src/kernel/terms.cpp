#include "kernel/terms.h"

#include <algorithm>

namespace webcl::kernel {
namespace {

constexpr size_t kMostEffort = 400'000;
constexpr size_t kDeepestTerm = 24;
constexpr size_t kMostImplications = 64;

// The low bits of their results depend on the low bits of their operands alone.
bool isModular(Operation operation) {
  return operation >= Operation::Add && operation <= Operation::Multiply;
}

}  // namespace

Terms::Terms() {
  number(0);
}

void Terms::spend(size_t effort) {
  effort_ += effort;
  if (effort_ > kMostEffort) throw Exhausted();
}

StepIndex Terms::step(Operation operation, StepIndex a, StepIndex b, IntegerType type,
                      uint64_t value) {
  const message::Step made{operation, a, b, type, value};
  const auto [entry, isNew] = steps_.emplace(made, proof_.steps.size());
  if (isNew) proof_.steps.push_back(made);
  return entry->second;
}

StepIndex Terms::assume(StepIndex guess, IntegerType type) {
  proof_.steps.push_back({Operation::Assume, guess, any(type), type});
  return proof_.steps.size() - 1;
}

Term* Terms::leaf(IntegerType type, StepIndex range) {
  return &terms_.emplace_back(Term{type, Operation::Any, range});
}

const Term* Terms::unknown(IntegerType type) {
  return leaf(type, any(type));
}

const Term* Terms::constant(IntegerType type, int64_t value) {
  const StepIndex range = step(Operation::Constant, 0, 0, type, value);
  const Term*& known = leaves_[range];
  return known != nullptr ? known : known = leaf(type, range);
}

const Term* Terms::input(const message::Input& input) {
  std::vector<message::Input>& inputs = proof_.inputs;
  const size_t index = std::find(inputs.begin(), inputs.end(), input) - inputs.begin();
  if (index == inputs.size()) inputs.push_back(input);
  const StepIndex range = step(Operation::Input, 0, 0, input.type, index);
  const Term*& known = leaves_[range];
  return known != nullptr ? known : known = leaf(input.type, range);
}

const Term* Terms::intern(const Term& term, const Facts& facts) {
  if (term.depth > kDeepestTerm) return leaf(term.type, range(&term, facts));
  const Term*& known = composites_[{term.operation, term.type, term.a, term.b}];
  return known != nullptr ? known : known = &terms_.emplace_back(term);
}

const Term* Terms::combine(Operation operation, const Term* a, const Term* b, const Facts& facts) {
  return intern({a->type, operation, 0, a, b, std::max(a->depth, b->depth) + 1}, facts);
}

const Term* Terms::convert(IntegerType type, const Term* a, const Facts& facts) {
  if (a->type == type) return a;
  if (a->implied) return truth(type, a->implied->at(0), a->implied->at(1));
  return intern({type, Operation::Wrap, 0, a, a, a->depth + 1}, facts);
}

Terms::Ranges Terms::ranges(const Term* term, const Facts& facts, Known& known) {
  if (const auto found = known.find(term); found != known.end()) return found->second;
  spend(1 + facts.size() / 16);
  Ranges result{term->step, term->step};
  if (term->operation != Operation::Any) {
    const Ranges a = ranges(term->a, facts, known);
    const Ranges b = ranges(term->b, facts, known);
    if (term->operation == Operation::Wrap) {
      result.unwrapped = term->type.bits > term->a->type.bits ? a.exact : a.unwrapped;
    } else if (isModular(term->operation)) {
      result.unwrapped = step(term->operation, a.unwrapped, b.unwrapped);
    } else {
      result.unwrapped = step(term->operation, a.exact, b.exact, term->type);
    }
    result.exact = step(Operation::Wrap, result.unwrapped, result.unwrapped, term->type);
  }
  for (const Fact& fact : facts) {
    if (fact.term != term) continue;
    result.unwrapped = result.exact = step(fact.operation, result.exact, fact.bound);
  }
  return known[term] = result;
}

StepIndex Terms::range(const Term* term, const Facts& facts) {
  Known known;
  return ranges(term, facts, known).exact;
}

// What bounds `x + 1` or `(uint)x` bounds x as well.
void Terms::narrow(const Term* term, StepIndex bound, const Facts& facts, Facts& found, int depth) {
  constexpr int kFarthest = 3;
  const bool isLeaf = term->operation == Operation::Any;
  if (isLeaf && proof_.steps[term->step].operation == Operation::Constant) return;
  found.push_back({term, Operation::Meet, bound});
  const bool isSum = term->operation == Operation::Add || term->operation == Operation::Subtract;
  if (depth == kFarthest || (!isSum && term->operation != Operation::Wrap)) return;

  const StepIndex own = step(Operation::Meet, range(term, facts), bound);
  const auto pass = [&](const Term* operand, StepIndex unwrapped) {
    narrow(operand, step(Operation::Wrap, unwrapped, unwrapped, operand->type), facts, found,
           depth + 1);
  };
  if (!isSum && term->type.bits >= term->a->type.bits) return pass(term->a, own);
  const StepIndex a = range(term->a, facts);
  if (!isSum) return pass(term->a, step(Operation::Provided, a, own, term->type));
  const bool adds = term->operation == Operation::Add;
  pass(term->a, step(adds ? Operation::Subtract : Operation::Add, own, range(term->b, facts)));
  pass(term->b, adds ? step(Operation::Subtract, own, a) : step(Operation::Subtract, a, own));
}

// From `lesser + gap <= greater`.
Facts Terms::ordering(const Term* lesser, const Term* greater, int gap, const Facts& facts) {
  const StepIndex most = step(Operation::Subtract, range(greater, facts), number(gap));
  const StepIndex least = step(Operation::Add, range(lesser, facts), number(gap));
  Facts found;
  narrow(lesser, step(Operation::UpTo, most, most), facts, found);
  narrow(greater, step(Operation::From, least, least), facts, found);
  return found;
}

const Term* Terms::truth(IntegerType type, Facts ifFalse, Facts ifTrue) {
  Term* made = leaf(type, step(Operation::Union, number(0), number(1)));
  made->implied = {std::move(ifFalse), std::move(ifTrue)};
  for (Facts& facts : *made->implied) facts.resize(std::min(facts.size(), kMostImplications));
  return made;
}

const Term* Terms::compare(Operator op, const Term* a, const Term* b, const Facts& facts) {
  constexpr IntegerType kInt{32, true};
  if (op == Operator::Greater) return compare(Operator::Less, b, a, facts);
  if (op == Operator::GreaterEqual) return compare(Operator::LessEqual, b, a, facts);
  if (op == Operator::Less || op == Operator::LessEqual) {
    const int gap = op == Operator::Less ? 1 : 0;
    return truth(kInt, ordering(b, a, 1 - gap, facts), ordering(a, b, gap, facts));
  }
  Facts same;
  Facts different;
  if (a->implied && b == constant(a->type, 0)) {
    std::tie(same, different) = std::pair(a->implied->at(0), a->implied->at(1));
  } else {
    for (auto [one, other] : {std::pair(a, b), std::pair(b, a)}) {
      narrow(one, range(other, facts), facts, same);
      different.push_back({one, Operation::Without, range(other, facts)});
    }
  }
  return op == Operator::Equal ? truth(kInt, different, same) : truth(kInt, same, different);
}

Facts Terms::implied(const Term* condition, bool outcome, const Facts& facts) {
  if (!condition->implied) {
    condition = compare(Operator::NotEqual, condition, constant(condition->type, 0), facts);
  }
  return condition->implied->at(outcome ? 1 : 0);
}

message::Proof Terms::proofOf(std::vector<message::Claim> claims) const {
  std::sort(claims.begin(), claims.end());
  claims.erase(std::unique(claims.begin(), claims.end()), claims.end());
  std::map<StepIndex, StepIndex> renumbered;
  std::vector<StepIndex> wanted;
  for (const message::Claim& claim : claims)
    wanted.insert(wanted.end(), {claim.value, claim.allowed});
  while (!wanted.empty()) {
    const StepIndex index = wanted.back();
    wanted.pop_back();
    if (!renumbered.emplace(index, 0).second) continue;
    wanted.insert(wanted.end(), {proof_.steps[index].a, proof_.steps[index].b});
  }
  message::Proof proof;
  for (auto& [old, index] : renumbered) {
    index = proof.steps.size();
    proof.steps.push_back(proof_.steps[old]);
  }
  for (message::Step& kept : proof.steps) {
    kept.a = renumbered[kept.a];
    kept.b = renumbered[kept.b];
    if (kept.operation != Operation::Input) continue;
    proof.inputs.push_back(proof_.inputs[kept.value]);
    kept.value = proof.inputs.size() - 1;
  }
  for (const message::Claim& claim : claims) {
    proof.claims.push_back({claim.site, renumbered[claim.value], renumbered[claim.allowed]});
  }
  return proof;
}

}  // namespace webcl::kernel
