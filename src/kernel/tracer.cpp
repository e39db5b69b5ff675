#include "kernel/tracer.h"

#include <algorithm>
#include <utility>

namespace webcl::kernel {
namespace {

using Kind = Expr::Kind;
using InputKind = message::Input::Kind;

constexpr IntegerType kLong{64, true};
constexpr IntegerType kUnsignedLong{64, false};

struct Value {
  // A scalar integer, or a pointer's offset in bytes. Null if nothing is known.
  const Term* term = nullptr;
  const Variable* object = nullptr;
  // Where a vector or struct stands among the kernel's arguments.
  std::optional<message::Input> argument{};

  bool operator==(const Value&) const = default;
};

struct State {
  bool reached = true;
  std::map<const Variable*, Value> variables{};
  Facts facts{};
};

std::optional<Operation> operationOf(Operator op) {
  constexpr std::array kOperations{
      Operation::Add,        Operation::Subtract,  Operation::Multiply,
      Operation::Divide,     Operation::Remainder, Operation::ShiftLeft,
      Operation::ShiftRight, Operation::And,       Operation::Or};
  // Or and exclusive or have the same range, but must not pass for the same value.
  if (op > Operator::BitOr) return {};
  return kOperations[static_cast<size_t>(op)];
}

const Expr& withoutConversions(const Expr& expr) {
  return expr.is(Kind::Convert) ? withoutConversions(expr[0]) : expr;
}

// The driver may evaluate operands in any order. So where one changes a variable that another
// mentions, we cannot say which value the other sees.
void findUnsequenced(const Expr& whole, std::set<const Variable*>& found) {
  if (whole.is(Kind::Comma)) {
    for (const Expr* part : whole.operands) findUnsequenced(*part, found);
    return;
  }
  std::multiset<const Variable*> mentioned;
  std::set<const Variable*> changed;
  forEachPart(whole, [&](const Expr& part) {
    if (part.is(Kind::Variable)) mentioned.insert(part.variable);
    if (part.is(Kind::Assign) && &part != &whole) changed.insert(assignedVariable(part));
  });
  for (const Variable* variable : changed) {
    if (mentioned.count(variable) > 1) found.insert(variable);
  }
}

// Each variable that a statement changes, with its first Assign if it has one.
std::map<const Variable*, const Expr*> changesIn(const Stmt& root) {
  std::map<const Variable*, const Expr*> changes;
  forEachExpr(root, [&](const Expr& expr) {
    if (expr.is(Kind::Assign)) changes.emplace(assignedVariable(expr), &expr);
  });
  forEachStatement(root, [&](const Stmt& statement) {
    if (statement.is(Stmt::Kind::Declare)) changes[statement.variable] = nullptr;
  });
  changes.erase(nullptr);
  return changes;
}

class Tracer {
 public:
  Tracer(const Program& program, Terms& terms) : program_(program), terms_(terms) {}

  Trace run(const Function& kernel) {
    for (const Function* function : kernel.reached) {
      forEachStatement(*function->body, [&](const Stmt& statement) {
        for (const Expr* expr : {statement.expr, statement.step}) {
          if (expr != nullptr) findUnsequenced(*expr, untracked_);
        }
      });
      if (!function->unstructured) continue;
      for (const auto& change : changesIn(*function->body)) untracked_.insert(change.first);
    }
    std::vector<Value> arguments;
    for (const Variable* parameter : kernel.parameters) {
      const message::Input start{
          InputKind::Argument, static_cast<uint32_t>(arguments.size()), 0, {}};
      arguments.push_back(parameter->memory != nullptr
                              ? Value{terms_.constant(kLong, 0), parameter->memory}
                              : partOf({nullptr, nullptr, start}, 0, *parameter->type));
    }
    call(kernel, arguments);
    return std::move(trace_);
  }

 private:
  struct Frame {
    const Function* function = nullptr;
    // Those that return, with the result as the variable null.
    State returned{false};
    State continued{false};
    State left{false};
    State atCases{false};
  };

  State snapshot() {
    terms_.spend(1 + (state_.variables.size() + state_.facts.size()) / 8);
    return state_;
  }

  void join(State& into, const State& other) {
    if (!other.reached) return;
    terms_.spend(1 + other.variables.size() / 8);
    if (!into.reached) return void(into = other);
    for (auto& [variable, value] : into.variables) {
      const auto found = other.variables.find(variable);
      const Value theirs = found == other.variables.end() ? Value() : found->second;
      if (value == theirs) continue;
      if (value.term == nullptr || theirs.term == nullptr || value.object != theirs.object) {
        value = {};
        continue;
      }
      Term* either = terms_.leaf(value.term->type,
                                 terms_.step(Operation::Union, terms_.range(value.term, into.facts),
                                             terms_.range(theirs.term, other.facts)));
      either->a = std::exchange(value.term, either);
      either->b = theirs.term;
    }
    into.facts.erase(
        std::mismatch(into.facts.begin(), into.facts.end(), other.facts.begin(), other.facts.end())
            .first,
        into.facts.end());
  }

  // Control goes to where `target` is joined in.
  void jumpTo(State& target) {
    join(target, state_);
    state_.reached = frame_.function->unstructured;
  }

  void assume(const Term* condition, bool outcome) {
    if (frame_.function->unstructured) return;
    const Facts more = terms_.implied(condition, outcome, state_.facts);
    state_.facts.insert(state_.facts.end(), more.begin(), more.end());
  }

  template <class IfTrue, class IfFalse>
  void branch(const Term* condition, const IfTrue& ifTrue, const IfFalse& ifFalse) {
    State other = snapshot();
    assume(condition, true);
    ifTrue();
    std::swap(state_, other);
    assume(condition, false);
    ifFalse();
    join(state_, other);
  }

  void store(const Variable* variable, const Value& value) {
    if (variable != nullptr && !variable->inMemory && !untracked_.contains(variable) &&
        !variable->type->isReal()) {
      state_.variables[variable] = value;
    }
  }

  void forget(const std::map<const Variable*, const Expr*>& changes) {
    terms_.spend(changes.size());
    for (const auto& [variable, assignment] : changes) {
      const Type& type = *variable->type;
      store(variable, {type.isScalarInteger() ? terms_.unknown(type.integer()) : nullptr});
    }
  }

  const Term* integer(const Expr& expr) {
    const Term* term = evaluate(expr).term;
    return term != nullptr ? term : terms_.unknown(expr.type->integer());
  }

  Value evaluate(const Expr& expr) {
    terms_.spend(1);
    Value value = compute(expr);
    // From here on it has a name, and tests can tell of it.
    if (value.term == nullptr && expr.type->isScalarInteger()) {
      value = {terms_.unknown(expr.type->integer())};
    }
    return value;
  }

  Value compute(const Expr& expr) {
    const Type& type = *expr.type;
    switch (expr.kind) {
      case Kind::Variable: {
        const auto found = state_.variables.find(expr.variable);
        return found == state_.variables.end() ? Value() : found->second;
      }
      case Kind::Zero:
      case Kind::Integer:
        return {type.isScalarInteger() ? terms_.constant(type.integer(), expr.value) : nullptr};
      case Kind::Address:
        return {terms_.constant(kLong, 0), expr.variable};
      case Kind::Previous:
        return previous_;
      case Kind::Member:
        return partOf(evaluate(expr[0]), expr[0].type->fields[expr.value].offset, type);
      case Kind::Swizzle: {
        const Value whole = evaluate(expr[0]);
        return type.isVector() ? Value()
                               : partOf(whole, std::stoi(expr.text, nullptr, 16) * type.size, type);
      }
      case Kind::Deref:
      case Kind::Span:
        access(expr);
        return {};
      case Kind::Offset:
        return offset(expr);
      case Kind::Assign:
        return assign(expr);
      case Kind::Conditional:
        if (!expr[0].type->isVector()) return choose(expr);
        break;
      case Kind::Binary:
        if (expr[0].type->isScalarInteger()) return {binary(expr)};
        break;
      case Kind::Unary:
        if (type.isScalarInteger()) return {unary(expr)};
        break;
      case Kind::Convert:
        if (type.isScalarInteger() && expr[0].type->isScalarInteger()) {
          return {terms_.convert(type.integer(), integer(expr[0]), state_.facts)};
        }
        break;
      default:
        break;
    }
    std::vector<Value> operands;
    operands.reserve(expr.operands.size());
    for (const Expr* operand : expr.operands) operands.push_back(evaluate(*operand));
    if (expr.is(Kind::Comma)) return operands.back();
    if (expr.is(Kind::Call)) return call(*expr.function, operands);
    return {expr.is(Kind::Builtin) && type.isScalarInteger() ? builtin(expr, operands) : nullptr};
  }

  Value partOf(Value whole, uint64_t offset, const Type& type) {
    if (!whole.argument) return {};
    whole.argument->byteOffset += offset;
    if (!type.isScalarInteger()) return type.isPointer() ? Value() : whole;
    whole.argument->type = type.integer();
    return {terms_.input(*whole.argument)};
  }

  void oblige(const Expr& site, const Term* subject, StepIndex value, StepIndex allowed) {
    trace_.obligations.push_back(
        {{site.site, value, allowed}, subject, site.is(Kind::Deref) || site.is(Kind::Span)});
  }

  void access(const Expr& expr) {
    const Value pointer = evaluate(expr[0]);
    const Variable* object = pointer.object;
    if (object == nullptr) return void(trace_.opaque.insert(expr.site));
    const StepIndex length =
        object->argumentIndex
            ? terms_.input({InputKind::Length, *object->argumentIndex, 0, kUnsignedLong})->step
            : terms_.number(static_cast<int64_t>(object->type->size));
    const uint64_t alignment = program_.use(object->space).punned ? expr.alignment : 1;
    oblige(expr, pointer.term, terms_.range(pointer.term, state_.facts),
           terms_.step(Operation::Room, length, terms_.number(static_cast<int64_t>(alignment)), {},
                       expr.is(Kind::Span) ? expr.value : expr.type->size));
  }

  Value offset(const Expr& expr) {
    Value pointer = evaluate(expr[0]);
    const Term* index = terms_.convert(kLong, integer(expr[1]), state_.facts);
    const auto apply = [&](Operation operation, const Term* term, int64_t constant) {
      return terms_.combine(operation, term, terms_.constant(kLong, constant), state_.facts);
    };
    if (mayWrap(expr)) {
      const IntegerType limit = indexLimit(expr);
      oblige(expr, index, terms_.range(index, state_.facts), terms_.any(limit));
      index = apply(Operation::Maximum, index, static_cast<int64_t>(limit.range().low));
      index = apply(Operation::Minimum, index, static_cast<int64_t>(limit.range().high));
    }
    if (pointer.object == nullptr) return {};
    pointer.term = terms_.combine(Operation::Add, pointer.term,
                                  apply(Operation::Multiply, index, expr.value), state_.facts);
    return pointer;
  }

  Value assign(const Expr& expr) {
    const Value previous = previous_ = evaluate(expr[0]);
    const Value value = evaluate(expr[1]);
    store(assignedVariable(expr), expr[0].is(Kind::Variable) ? value : Value());
    return expr.yieldsPrevious ? previous : value;
  }

  Value choose(const Expr& expr) {
    const auto arm = [&](size_t index) {
      return [this, &expr, index] {
        const Value value = evaluate(expr[index]);
        state_.variables[nullptr] = value;
      };
    };
    branch(integer(expr[0]), arm(1), arm(2));
    return state_.variables.extract(nullptr).mapped();
  }

  const Term* arithmetic(const Expr& expr, Operation operation, const Term* a, const Term* b) {
    const Term* result = terms_.combine(operation, a, b, state_.facts);
    if (mayOverflow(expr)) {
      oblige(expr, result,
             terms_.step(operation, terms_.range(a, state_.facts), terms_.range(b, state_.facts)),
             terms_.any(result->type));
    }
    return result;
  }

  const Term* unary(const Expr& expr) {
    const IntegerType type = expr.type->integer();
    const Term* operand = integer(expr[0]);
    if (expr.op == Operator::Not) {
      return terms_.compare(Operator::Equal, operand, terms_.constant(operand->type, 0),
                            state_.facts);
    }
    return arithmetic(expr, Operation::Subtract,
                      terms_.constant(type, expr.op == Operator::Negate ? 0 : -1), operand);
  }

  const Term* binary(const Expr& expr) {
    const Term* a = integer(expr[0]);
    const Term* b = nullptr;
    if (expr.op == Operator::And || expr.op == Operator::Or) {
      const bool goesOn = expr.op == Operator::And;
      Facts both = terms_.implied(a, goesOn, state_.facts);
      const auto second = [&] {
        const Facts more = terms_.implied(integer(expr[1]), goesOn, state_.facts);
        both.insert(both.end(), more.begin(), more.end());
      };
      goesOn ? branch(a, second, [] {})
             : branch(
                   a, [] {}, second);
      return terms_.truth(expr.type->integer(), goesOn ? Facts() : both, goesOn ? both : Facts());
    }
    b = integer(expr[1]);
    if (isComparison(expr.op)) return terms_.compare(expr.op, a, b, state_.facts);
    if (const auto operation = operationOf(expr.op)) return arithmetic(expr, *operation, a, b);
    return terms_.leaf(
        a->type, terms_.range(terms_.combine(Operation::Or, a, b, state_.facts), state_.facts));
  }

  const Term* builtin(const Expr& expr, const std::vector<Value>& operands) {
    static const std::map<std::string, InputKind> kInputs{
        {"get_global_id", InputKind::GlobalId},         {"get_global_size", InputKind::GlobalSize},
        {"get_global_offset", InputKind::GlobalOffset}, {"get_local_id", InputKind::LocalId},
        {"get_local_size", InputKind::LocalSize},       {"get_group_id", InputKind::GroupId},
        {"get_num_groups", InputKind::GroupCount}};
    if (const auto found = kInputs.find(expr.text); found != kInputs.end()) {
      if (!expr[0].is(Kind::Integer) || expr[0].value > 2) return nullptr;
      return terms_.input({found->second, static_cast<uint32_t>(expr[0].value), 0, kUnsignedLong});
    }
    const auto apply = [&](Operation operation, const Term* a, size_t second) {
      return terms_.combine(operation, a, operands[second].term, state_.facts);
    };
    if (expr.text == "min") return apply(Operation::Minimum, operands[0].term, 1);
    if (expr.text == "max") return apply(Operation::Maximum, operands[0].term, 1);
    if (expr.text != "clamp") return nullptr;
    return apply(Operation::Minimum, apply(Operation::Maximum, operands[0].term, 1), 2);
  }

  Value call(const Function& function, const std::vector<Value>& arguments) {
    State caller = snapshot();
    Frame callersFrame = std::exchange(frame_, {&function});
    state_.variables.clear();
    for (size_t index = 0; index < arguments.size(); ++index) {
      store(function.parameters[index], arguments[index]);
    }
    follow(*function.body);
    state_.variables = {{nullptr, {}}};
    jumpTo(frame_.returned);
    const Value result = frame_.returned.variables[nullptr];
    frame_ = std::move(callersFrame);
    state_ = std::move(caller);
    return function.unstructured ? Value() : result;
  }

  void follow(const Stmt& statement) {
    using enum Stmt::Kind;
    if (statement.is(Case) && !frame_.function->unstructured) state_ = frame_.atCases;
    if (!state_.reached) return;
    const auto child = [&](size_t index) {
      return [this, &statement, index] {
        if (index < statement.children.size()) follow(*statement.children[index]);
      };
    };
    if (statement.is(If)) return branch(integer(*statement.expr), child(0), child(1));
    if (statement.is(Loop)) return loop(statement);
    const Value value = statement.expr == nullptr ? Value() : evaluate(*statement.expr);
    if (statement.is(Declare)) store(statement.variable, value);
    if (statement.is(Break)) state_.reached = frame_.function->unstructured;
    if (statement.is(Continue)) jumpTo(frame_.continued);
    if (statement.is(Leave)) jumpTo(frame_.left);
    if (statement.is(Return)) {
      join(frame_.returned, {true, {{nullptr, value}}, state_.facts});
      state_.reached = frame_.function->unstructured;
    }
    if (statement.is(Switch)) return followSwitch(statement);
    if (statement.is(Region)) clearDeclared(statement);
    for (const Stmt* part : statement.children) follow(*part);
    if (statement.is(Region)) join(state_, std::exchange(frame_.left, {false}));
  }

  // A work-item that leaves a region early goes on with whatever its variables held.
  void clearDeclared(const Stmt& region) {
    for (const auto& [variable, assignment] : changesIn(region)) {
      const bool isFresh = !state_.variables.contains(variable) && !inLoop_;
      if (isFresh && variable->type->isScalarInteger()) {
        store(variable, {terms_.constant(variable->type->integer(), 0)});
      }
    }
  }

  void followSwitch(const Stmt& statement) {
    const auto changes = changesIn(statement);
    forget(changes);
    State outer = std::exchange(frame_.atCases, snapshot());
    follow(*statement.children[0]);
    state_ = std::exchange(frame_.atCases, std::move(outer));
    forget(changes);
  }

  // A guess at the values that `assignment` gives its variable, turn after turn.
  std::optional<StepIndex> guessProgression(const Expr& assignment, StepIndex start) {
    const Expr& change = withoutConversions(assignment[1]);
    if (!change.is(Kind::Binary) || change.op > Operator::ShiftRight) return {};
    const Expr& from = withoutConversions(change[0]);
    if (!from.is(Kind::Previous) && from.variable != assignment[0].variable) return {};
    bool isSimple = change[1].type->isScalarInteger();
    forEachPart(change[1], [&](const Expr& part) {
      isSimple &= part.is(Kind::Integer) || part.is(Kind::Variable) || part.is(Kind::Convert) ||
                  part.is(Kind::Binary) || part.is(Kind::Builtin);
    });
    const bool isLinear = change.op <= Operator::Subtract;
    const size_t obliged = trace_.obligations.size();
    const StepIndex stride =
        isLinear && isSimple ? terms_.range(integer(change[1]), state_.facts) : terms_.number(1);
    trace_.obligations.resize(obliged);
    const bool rises = change.op == Operator::Add || change.op == Operator::Multiply ||
                       change.op == Operator::ShiftLeft;
    const StepIndex values = terms_.step(rises ? Operation::Rising : Operation::Falling, start,
                                         stride, assignment.type->integer());
    if (rises || isLinear) return values;
    const StepIndex zero = terms_.number(0);
    return terms_.step(Operation::Meet, values, terms_.step(Operation::From, zero, zero));
  }

  void loop(const Stmt& statement) {
    struct Counter {
      const Variable* variable;
      StepIndex start;
      Term* term;
    };
    const auto changes = changesIn(statement);
    const State before = snapshot();
    forget(changes);
    std::vector<Counter> counters;
    for (const auto& [variable, assignment] : changes) {
      const auto known = before.variables.find(variable);
      if (assignment == nullptr || !variable->type->isScalarInteger() ||
          known == before.variables.end() || known->second.term == nullptr) {
        continue;
      }
      const IntegerType type = variable->type->integer();
      const StepIndex start = terms_.range(known->second.term, before.facts);
      if (const std::optional<StepIndex> guess = guessProgression(*assignment, start)) {
        counters.push_back({variable, start, terms_.leaf(type, terms_.assume(*guess, type))});
        counters.back().term->a = known->second.term;
      }
    }
    for (const Counter& counter : counters) store(counter.variable, {counter.term});

    const auto test = [&] {
      if (statement.expr != nullptr && state_.reached) assume(integer(*statement.expr), true);
    };
    State outer = std::exchange(frame_.continued, {false});
    const bool wasInLoop = std::exchange(inLoop_, true);
    if (statement.testsFirst) test();
    follow(*statement.children[0]);
    join(state_, std::exchange(frame_.continued, std::move(outer)));
    if (statement.step != nullptr && state_.reached) evaluate(*statement.step);
    if (!statement.testsFirst) test();
    inLoop_ = wasInLoop;

    for (const Counter& counter : counters) {
      const Term* next = counter.term->b =
          state_.reached ? state_.variables[counter.variable].term : counter.term->a;
      if (next == nullptr) continue;
      terms_.witness(counter.term->step, terms_.step(Operation::Union, counter.start,
                                                     terms_.range(next, state_.facts)));
    }
    state_ = before;
    forget(changes);
  }

  const Program& program_;
  Terms& terms_;
  Trace trace_;
  std::set<const Variable*> untracked_;
  State state_;
  Frame frame_;
  Value previous_;
  bool inLoop_ = false;
};

}  // namespace

Trace trace(const Program& program, const Function& kernel, Terms& terms) {
  return Tracer(program, terms).run(kernel);
}

}  // namespace webcl::kernel
