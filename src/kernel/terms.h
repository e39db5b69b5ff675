#pragma once

// Integers as symbols. A term stands for one value of one work-item, so what a test shows of it
// holds wherever the term appears. Its range, given such facts, is a step of a proof.

#include "kernel/tree.h"

namespace webcl::kernel {

using message::IntegerType;
using message::Operation;
using message::StepIndex;

struct Term;

struct Fact {
  const Term* term;
  Operation operation;  // Meet or Without
  StepIndex bound;

  bool operator==(const Fact&) const = default;
};
using Facts = std::vector<Fact>;

struct Term {
  IntegerType type;
  // Any for a leaf, whose range is `step`, and Wrap for a conversion.
  Operation operation = Operation::Any;
  StepIndex step = 0;
  // The operands; of a leaf, the terms that it may be one of.
  const Term* a = nullptr;
  const Term* b = nullptr;
  size_t depth = 0;
  // Of a truth value: what follows from its being 0, and 1.
  std::optional<std::array<Facts, 2>> implied{};
};

// Thrown when a kernel is too large to be worth the effort.
struct Exhausted {};

class Terms {
 public:
  Terms();

  const Term* constant(IntegerType type, int64_t value);
  const Term* input(const message::Input& input);
  const Term* unknown(IntegerType type);
  Term* leaf(IntegerType type, StepIndex range);
  const Term* combine(Operation operation, const Term* a, const Term* b, const Facts& facts);
  const Term* convert(IntegerType type, const Term* a, const Facts& facts);

  const Term* truth(IntegerType type, Facts ifFalse, Facts ifTrue);
  const Term* compare(Operator op, const Term* a, const Term* b, const Facts& facts);
  // What follows from a term's being 0, or not.
  Facts implied(const Term* condition, bool outcome, const Facts& facts);

  StepIndex range(const Term* term, const Facts& facts);
  StepIndex step(Operation operation, StepIndex a, StepIndex b, IntegerType type = {},
                 uint64_t value = 0);
  StepIndex number(int64_t value) { return constant({}, value)->step; }
  StepIndex any(IntegerType type) { return step(Operation::Any, 0, 0, type); }
  // For a loop's variable. Its witness is given later.
  StepIndex assume(StepIndex guess, IntegerType type);
  void witness(StepIndex assumption, StepIndex values) { proof_.steps[assumption].b = values; }

  // Throws Exhausted.
  void spend(size_t effort);
  // The claims, with the steps and inputs that they need.
  message::Proof proofOf(std::vector<message::Claim> claims) const;

 private:
  struct Ranges {
    StepIndex exact;
    // Congruent to the value, so that `id + (size_t)-1` keeps its meaning.
    StepIndex unwrapped;
  };
  using Known = std::map<const Term*, Ranges>;

  Ranges ranges(const Term* term, const Facts& facts, Known& known);
  const Term* intern(const Term& term, const Facts& facts);
  void narrow(const Term* term, StepIndex bound, const Facts& facts, Facts& found, int depth = 0);
  Facts ordering(const Term* lesser, const Term* greater, int gap, const Facts& facts);

  message::Proof proof_;
  std::map<message::Step, StepIndex> steps_;
  std::deque<Term> terms_;
  std::map<StepIndex, const Term*> leaves_;
  std::map<std::tuple<Operation, IntegerType, const Term*, const Term*>, const Term*> composites_;
  size_t effort_ = 0;
};

}  // namespace webcl::kernel
