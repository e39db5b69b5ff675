#include "kernel/survey.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/limits.h"

namespace webcl::kernel {
namespace {

using Kind = Expr::Kind;

// As a value, with its guards.
constexpr uint64_t kPointerSize = 32;

// Sums over all the paths of a call graph grow exponentially.
void addCapped(uint64_t& total, uint64_t more) {
  total = std::min(total + more, uint64_t{1} << 60);
}

bool showsGroup(const Expr& expr) {
  static const std::set<std::string> kNames{"barrier", "get_local_id", "get_local_size",
                                            "get_group_id", "get_num_groups"};
  return expr.is(Kind::Builtin) && kNames.contains(expr.text);
}

std::vector<const Expr*> callsIn(const Function& function) {
  std::vector<const Expr*> calls;
  forEachExpr(*function.body, [&](const Expr& expr) {
    if (expr.is(Kind::Call)) calls.push_back(&expr);
  });
  return calls;
}

class CallGraph {
 public:
  explicit CallGraph(Program& program) : states_(program.functions.size()) {}

  void visit(Function& function, Location call, uint64_t depth = 0) {
    if (states_[function.id] == State::Open) {
      throw Refusal{call, base::concat("`", function.name, "` leads to a call of itself, and ",
                                       "OpenCL C has no recursion")};
    }
    if (depth + function.callDepth > kDeepestCalls) {
      throw Refusal{call, base::concat("calls are nested over ", kDeepestCalls, " deep")};
    }
    if (states_[function.id] == State::Done) return;
    states_[function.id] = State::Open;
    for (const Expr* expr : callsIn(function)) {
      const Function& callee = *expr->function;
      visit(*expr->function, expr->location, depth + 1);
      function.callDepth = std::max(function.callDepth, callee.callDepth + 1);
      function.hasBarrier |= callee.hasBarrier;
      function.observesGroup |= callee.observesGroup;
      addCapped(function.inlinedSize, callee.inlinedSize);
    }
    forEachExpr(*function.body, [&](const Expr& expr) {
      function.hasBarrier |= isBarrier(expr);
      function.observesGroup |= showsGroup(expr);
      ++function.inlinedSize;
    });
    if (function.inlinedSize > kLargestInlinedSize) {
      throw Refusal{function.location,
                    base::concat("with all its calls inlined, `", function.name, "` has over ",
                                 kLargestInlinedSize, " operations")};
    }
    states_[function.id] = State::Done;
  }

 private:
  enum class State : uint8_t { New, Open, Done };
  std::vector<State> states_;
};

void collectReached(Function& function, std::set<const Function*>& seen,
                    std::vector<Function*>& order) {
  if (!seen.insert(&function).second) return;
  for (const Expr* call : callsIn(function)) collectReached(*call->function, seen, order);
  order.push_back(&function);
}

void noteJumps(Function& function) {
  std::set<const Stmt*> directCases;
  forEachStatement(*function.body, [&](const Stmt& statement) {
    if (statement.is(Stmt::Kind::Switch)) {
      function.hasJumps = true;
      directCases.insert(statement.children[0]->children.begin(),
                         statement.children[0]->children.end());
    } else if (statement.is(Stmt::Kind::Goto) ||
               (statement.is(Stmt::Kind::Case) && !directCases.contains(&statement))) {
      function.hasJumps = function.unstructured = true;
    }
  });
}

// `accessed` is true of a pointer that goes straight into an access, and is never a value.
void notePointers(Program& program, const Expr& expr, bool accessed = false) {
  if (expr.type->isPointer()) {
    Variable* object = expr.is(Kind::Address)    ? expr.variable
                       : expr.is(Kind::Variable) ? expr.variable->memory
                                                 : nullptr;
    if (object != nullptr && (!accessed || fixedObject(expr) == nullptr)) object->pointedTo = true;
    const bool fromBits = expr.is(Kind::Deref) || expr.is(Kind::Member) || expr.is(Kind::Convert) ||
                          (expr.is(Kind::Variable) && expr.variable->inMemory);
    SpaceUse& use = program.use(expr.type->space);
    if (fromBits) use.needsTable = use.punned = true;
  }
  const bool isAccess = expr.is(Kind::Deref) || expr.is(Kind::Span);
  if (isAccess) {
    uint64_t& widest = program.use(expr[0].type->space).alignment;
    widest = std::max(widest, expr.alignment);
  }
  for (const Expr* operand : expr.operands) {
    notePointers(program, *operand, isAccess || (accessed && expr.is(Kind::Offset)));
  }
}

void noteVariables(const Expr& expr) {
  if (expr.is(Kind::Address)) expr.variable->inMemory = true;
  Variable* target = expr.is(Kind::Assign) ? assignedVariable(expr) : nullptr;
  if (target != nullptr) target->assigned = true;
}

// A variable must be cleared before a jump, a pointer or its own initializer can reach it.
void hoistVariables(const Program& program, Function& function) {
  const std::set<const Stmt*> outermost(function.body->children.begin(),
                                        function.body->children.end());
  forEachStatement(*function.body, [&](const Stmt& statement) {
    if (!statement.is(Stmt::Kind::Declare)) return;
    Variable& variable = *statement.variable;
    variable.hoisted =
        function.hasJumps ||
        (variable.pointedTo && (program.privatePointersEscape || !outermost.contains(&statement)));
    forEachPart(*statement.expr,
                [&](const Expr& part) { variable.hoisted |= part.variable == &variable; });
  });
  for (Variable* parameter : function.parameters) parameter->hoisted = parameter->inMemory;
}

// A driver may inline every call, and give each its own variables.
void measurePrivateMemory(Function& function) {
  for (const Variable* variable : function.variables) {
    if (variable->space == Space::Private) addCapped(function.privateMemory, variable->type->size);
  }
  std::set<const Expr*> builtInPlace;
  forEachStatement(*function.body, [&](const Stmt& statement) {
    if (statement.is(Stmt::Kind::Declare)) builtInPlace.insert(statement.expr);
  });
  forEachExpr(*function.body, [&](const Expr& expr) {
    if (expr.is(Kind::Call)) addCapped(function.privateMemory, expr.function->privateMemory);
    if (expr.is(Kind::Aggregate)) builtInPlace.insert(expr.operands.begin(), expr.operands.end());
    const bool isCopy = expr.type->isAggregate() && !expr.is(Kind::Variable) &&
                        !expr.is(Kind::Member) && !builtInPlace.contains(&expr);
    if (isCopy) addCapped(function.privateMemory, expr.type->size);
  });
}

// Slot 0 is for null. A kernel's own objects follow, and share their slots with other kernels'.
// Then come those that a table may have to find, and then the rest.
void numberObjects(Program& program, Space space) {
  const auto belongsToKernel = [](const Variable& variable) {
    return variable.space != Space::Private && variable.owner != nullptr;
  };
  std::map<const Function*, uint32_t> counts;
  uint32_t last = 0;
  for (Variable& variable : program.variables) {
    if (variable.space != space || !belongsToKernel(variable)) continue;
    variable.slot = ++counts[variable.owner];
    last = std::max(last, variable.slot);
  }
  for (const bool pointedTo : {true, false}) {
    for (Variable& variable : program.variables) {
      if (variable.space == space && variable.inMemory && !belongsToKernel(variable) &&
          variable.pointedTo == pointedTo) {
        variable.slot = ++last;
      }
    }
    if (pointedTo) program.use(space).tableSize = last + 1;
  }
  if (last > UINT16_MAX) {
    throw Refusal{0, base::concat("the program has over 65535 ", nameOf(space), " arrays")};
  }
}

}  // namespace

uint64_t alignmentOf(const Program& program, const Variable& variable) {
  const SpaceUse& use = program.use(variable.space);
  const uint64_t least = variable.space == Space::Local ? message::kLocalMemoryGrain : 1;
  return std::max({least, variable.type->alignment, use.punned ? use.alignment : 1});
}

std::vector<const Variable*> objectsOf(const Program& program, const Function& kernel) {
  std::vector<const Variable*> objects;
  for (const Variable* constant : program.constants) {
    if (constant->inMemory) objects.push_back(constant);
  }
  for (const Function* function : kernel.reached) {
    std::copy_if(
        function->variables.begin(), function->variables.end(), std::back_inserter(objects),
        [](const Variable* variable) { return variable->inMemory || variable->argumentIndex; });
  }
  return objects;
}

void survey(Program& program) {
  CallGraph graph(program);
  for (Function& function : program.functions) {
    graph.visit(function, function.location);
    noteJumps(function);
    forEachExpr(*function.body, noteVariables);
  }
  for (Function& function : program.functions) {
    std::set<const Function*> seen;
    if (function.kernel) collectReached(function, seen, function.reached);
    forEachStatement(*function.body, [&](const Stmt& statement) {
      for (const Expr* expr : {statement.expr, statement.step}) {
        if (expr != nullptr) notePointers(program, *expr);
      }
    });
    for (const Variable* parameter : function.parameters) {
      if (parameter->memory != nullptr && parameter->inMemory) parameter->memory->pointedTo = true;
    }
    program.privatePointersEscape |= function.result == program.pointer(Space::Private);
  }
  uint64_t constantBytes = 0;
  for (const Variable* constant : program.constants) {
    const Variable& variable = *constant;
    forEachPart(*variable.constantValue, noteVariables);
    notePointers(program, *variable.constantValue);
    constantBytes += variable.type->size;
    if (constantBytes > kLargestConstants) {
      throw Refusal{variable.location, "the program's constants are over the limit of 64 MiB"};
    }
  }
  SpaceUse& privateUse = program.use(Space::Private);
  privateUse.needsTable = program.privatePointersEscape |= privateUse.needsTable;
}

void arrangeMemory(Program& program) {
  for (const Space space : kSpaces) numberObjects(program, space);
  std::vector<Function*> calleesFirst;
  std::set<const Function*> seen;
  for (Function& function : program.functions) collectReached(function, seen, calleesFirst);
  for (Function* function : calleesFirst) {
    hoistVariables(program, *function);
    measurePrivateMemory(*function);
    if (!function->kernel) continue;
    message::Kernel& kernel = *function->kernel;
    kernel.privateMemory = function->privateMemory;
    for (const Space space : kSpaces) {
      const SpaceUse& use = program.use(space);
      if (use.needsTable) kernel.privateMemory += kPointerSize * use.tableSize;
    }
    kernel.observesGroup = function->observesGroup || kernel.requiredGroup[0] != 0;
    for (const Variable* variable : function->variables) {
      if (variable->space != Space::Local) continue;
      kernel.observesGroup = true;
      if (variable->argumentIndex || !variable->inMemory) continue;
      const uint64_t alignment = alignmentOf(program, *variable);
      kernel.localMemory = (kernel.localMemory + alignment - 1) / alignment * alignment;
      kernel.localMemory += variable->type->size;
    }
  }
}

}  // namespace webcl::kernel
