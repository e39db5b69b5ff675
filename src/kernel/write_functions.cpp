// Functions, their variables, and statements.

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "kernel/limits.h"
#include "kernel/spelling.h"
#include "kernel/survey.h"
#include "kernel/writer.h"

namespace webcl::kernel {
namespace {

using base::concat;
using Kind = Stmt::Kind;

bool hasVote(const Function& function) {
  bool found = false;
  forEachExpr(*function.body, [&](const Expr& expr) { found |= expr.is(Expr::Kind::Vote); });
  return found;
}

// A driver aligns a `local` argument for the type that it points to.
std::string wordsAligned(uint64_t alignment) {
  return alignment == kLargestAlignment ? "ulong16"
                                        : NumberType{Element::Uint32, alignment / 4}.name();
}

std::string givenName(const Variable& parameter) {
  return parameter.hoisted ? "g" + spell(parameter) : spell(parameter);
}

void requireShallow(const std::string& text, const Function& function) {
  for (const auto& [open, close] : {std::pair{'(', ')'}, {'{', '}'}}) {
    uint64_t depth = 0;
    for (const char character : text) {
      if (character == close) --depth;
      if (character != open || ++depth <= kDeepestBrackets) continue;
      throw Refusal{function.location,
                    concat("with its guards, `", function.name, "` has brackets over ",
                           kDeepestBrackets, " deep; split its longest expression")};
    }
  }
}

}  // namespace

Writer::Writer(const Program& program, const message::Request& request,
               const std::set<Site>& proven)
    : program_(program),
      request_(request),
      proven_(proven),
      preamble_(program, request.forCpu),
      hasContext_(request.reportBounds || request.stoppable ||
                  std::any_of(program.functions.begin(), program.functions.end(), hasVote) ||
                  std::any_of(kSpaces.begin(), kSpaces.end(),
                              [&](Space space) { return program.use(space).needsTable; })) {}

std::string Writer::write(const std::vector<const Function*>& kernels) {
  std::set<const Function*> written;
  std::string functions;
  for (const Function* kernel : kernels) {
    for (const Function* reached : kernel->reached) {
      if (written.insert(reached).second) functions += function(*reached);
    }
  }
  std::string pragmas;
  for (const std::string& name : request_.extensions) {
    pragmas += concat("#pragma OPENCL EXTENSION ", name, " : enable\n");
  }
  return pragmas + preamble_.text() + functions;
}

std::string Writer::function(const Function& written) {
  function_ = &written;
  temporaries_.clear();
  std::string text = "static " + preamble_.valueType(*written.result);
  if (written.kernel) {
    const std::array<size_t, 3>& required = written.kernel->requiredGroup;
    text = required[0] == 0 ? "__kernel void"
                            : concat("__kernel __attribute__((reqd_work_group_size(",
                                     base::join(required, ", "), "))) void");
  }
  text += concat(" ", spell(written), "(", parameters(written), ") {\n");
  if (written.kernel) text += kernelMemory(written);
  text += variables(written);
  const std::string body = block(*written.body);
  text += base::join(temporaries_, "") + body;
  if (!written.result->isVoid()) text += concat("return ", zero(*written.result), ";\n");
  requireShallow(text, written);
  return text + "}\n";
}

std::string Writer::parameters(const Function& written) {
  std::vector<std::string> given;
  std::vector<std::string> hidden;
  if (hasContext_ && !written.kernel) given.emplace_back("w_context* w");
  for (const Variable* parameter : written.parameters) {
    const Variable* memory = parameter->memory;
    if (memory == nullptr) {
      given.push_back(concat(preamble_.valueType(*parameter->type), " ", givenName(*parameter)));
      continue;
    }
    const std::string element =
        memory->space == Space::Local ? wordsAligned(alignmentOf(program_, *memory)) : "uchar";
    given.push_back(concat(qualifierOf(memory->space), " ", element, "* ", spell(*memory)));
    hidden.push_back("ulong2 " + extentOf(*memory));
  }
  given.insert(given.end(), hidden.begin(), hidden.end());
  if (written.kernel && request_.stoppable) given.emplace_back("__global uint* w_stop");
  if (written.kernel && request_.reportBounds) given.emplace_back("__global uint* w_record");
  return given.empty() ? "void" : base::join(given, ", ");
}

std::string Writer::declaration(const Variable& variable, const std::string& initial) {
  const std::string type = variable.inMemory ? preamble_.storedType(*variable.type)
                                             : preamble_.valueType(*variable.type);
  const uint64_t alignment = variable.inMemory ? alignmentOf(program_, variable) : 1;
  return concat(variable.space == Space::Constant ? "__constant " : "",
                variable.isVolatile ? "volatile " : "", type, " ", spell(variable),
                alignment > variable.type->alignment
                    ? concat(" __attribute__((aligned(", alignment, ")))")
                    : "",
                " = ", initial, ";\n");
}

// What a kernel holds for itself and for all that it calls.
std::string Writer::kernelMemory(const Function& kernel) {
  std::string text;
  std::string clearing;
  for (const Variable* variable : kernel.variables) {
    if (variable->space == Space::Global)
      text += concat(spell(*variable), " += ", extentOf(*variable), ".s0;\n");
    if (variable->space != Space::Local || (!variable->argumentIndex && !variable->inMemory))
      continue;
    if (!variable->argumentIndex) {
      text += concat("__local uint ", spell(*variable), "[", (variable->type->size + 3) / 4,
                     "] __attribute__((aligned(", alignmentOf(program_, *variable), ")));\n");
    }
    clearing +=
        concat(preamble_.clearLocal(), "(", baseOf(*variable), ", ",
               variable->argumentIndex ? extentOf(*variable) + ".s1" : concat(variable->type->size),
               ");\n");
  }
  if (!clearing.empty()) clearing += "barrier(CLK_LOCAL_MEM_FENCE);\n";
  for (const Function* reached : kernel.reached) {
    for (const Variable* variable : reached->variables) {
      if (livesInKernel(*variable))
        text += declaration(*variable, variable->type->isAggregate() ? "{}" : "0");
    }
  }
  return concat(text, hasContext_ ? context(kernel) : "", clearing);
}

std::string Writer::context(const Function& kernel) {
  std::string text = "w_context w_own = {};\nw_context* w = &w_own;\n";
  if (request_.stoppable) text += "w->stop = w_stop;\n";
  if (request_.reportBounds) text += "w->stray = w_record;\n";
  if (std::any_of(kernel.reached.begin(), kernel.reached.end(),
                  [](const Function* reached) { return hasVote(*reached); })) {
    text += "__local long w_ballot;\nw->ballot = &w_ballot;\n";
  }
  for (const Space space : kSpaces) {
    if (!program_.use(space).needsTable) continue;
    const std::string table = concat("w_", nameOf(space), "_table");
    text += concat("w_", nameOf(space), " ", table, "[", program_.use(space).tableSize,
                   "] = {};\nw->", nameOf(space), "_table = ", table, ";\n");
    for (const Variable* object : objectsOf(program_, kernel)) {
      if (object->space != space || !object->pointedTo) continue;
      text += concat(table, "[", object->slot, "] = ", pointerTo(*object), ";\n");
    }
  }
  return text;
}

std::string Writer::variables(const Function& written) {
  std::string text;
  for (const Variable* variable : written.variables) {
    if (!variable->hoisted || livesInKernel(*variable)) continue;
    const bool isStruct =
        variable->type->isAggregate() || (variable->type->isPointer() && !variable->inMemory);
    text += declaration(*variable, isStruct ? "{}" : "0");
  }
  for (const Variable* parameter : written.parameters) {
    const std::string given =
        parameter->memory != nullptr ? pointerTo(*parameter->memory) : givenName(*parameter);
    if (parameter->hoisted) {
      text += concat(nameInUse(*parameter), " = ", toStored(*parameter->type, given), ";\n");
    } else if (parameter->memory != nullptr && parameter->memory->pointedTo) {
      text += declaration(*parameter, given);
    }
  }
  return text;
}

std::string Writer::block(const Stmt& written) {
  std::optional<bool> fuses;
  const auto note = [&](const Expr& part) {
    if (!part.mayFuse || (part.is(Expr::Kind::Binary) && !fuses)) fuses = part.mayFuse;
  };
  for (const Stmt* child : written.children) {
    if (child->expr != nullptr) forEachPart(*child->expr, note);
    if (child->step != nullptr) forEachPart(*child->step, note);
  }
  const bool outer = std::exchange(fuses_, fuses.value_or(fuses_));
  std::string text = "{\n";
  if (fuses_ != outer) text += concat("#pragma OPENCL FP_CONTRACT ", fuses_ ? "ON\n" : "OFF\n");
  for (const Stmt* child : written.children) text += statement(*child);
  fuses_ = outer;
  return text + "}\n";
}

std::string Writer::branches(const Stmt& choice) {
  std::string text = concat("if (", value(*choice.expr), ") ");
  text += block(*choice.children[0]);
  if (choice.children.size() == 1) return text;
  const std::vector<Stmt*>& rest = choice.children[1]->children;
  const bool isLadder = rest.size() == 1 && rest[0]->is(Kind::If);
  return concat(text, "else ", isLadder ? branches(*rest[0]) : block(*choice.children[1]));
}

std::string Writer::loop(const Stmt& written) {
  std::string text;
  if (written.unroll && *written.unroll <= kLargestUnrollCount) {
    text = concat("#pragma unroll ", *written.unroll == 0 ? "" : concat(*written.unroll), "\n");
  }
  const std::string test = written.expr == nullptr ? "" : value(*written.expr);
  const std::string step = written.step == nullptr ? "" : value(*written.step);
  const std::string body = block(*written.children[0]);
  return text + (written.testsFirst ? concat("for (; ", test, "; ", step, ") ", body)
                                    : concat("do ", body, "while (", test, ");\n"));
}

std::string Writer::statement(const Stmt& written) {
  switch (written.kind) {
    case Kind::Block:
      return block(written);
    case Kind::Evaluate:
      return value(*written.expr) + ";\n";
    case Kind::Declare: {
      const Variable& variable = *written.variable;
      const bool isStored = variable.inMemory || variable.type->isAggregate();
      if (!variable.hoisted)
        return declaration(variable, isStored ? initializer(*written.expr) : value(*written.expr));
      const std::string initial = value(*written.expr);
      return concat(nameInUse(variable), " = ",
                    isStored ? toStored(*variable.type, initial) : initial, ";\n");
    }
    case Kind::If:
      return branches(written);
    case Kind::Loop:
      return loop(written);
    case Kind::Switch: {
      const std::string chosen = value(*written.expr);
      return concat("switch (", chosen, ") ", block(*written.children[0]));
    }
    case Kind::Case:
      return written.expr == nullptr ? "default:;\n"
                                     : concat("case ", value(*written.expr), ":;\n");
    case Kind::Label:
      return concat("l", written.label, ":;\n");
    case Kind::Goto:
    case Kind::Leave:
      return concat("goto l", written.label, ";\n");
    case Kind::Break:
      return "break;\n";
    case Kind::Continue:
      return "continue;\n";
    case Kind::Return:
      if (function_->result->isVoid()) return "return;\n";
      return concat("return ",
                    written.expr == nullptr ? zero(*function_->result) : value(*written.expr),
                    ";\n");
    case Kind::Region:
      return concat(block(*written.children[0]), "l", written.label, ":;\n");
  }
  return "";
}

}  // namespace webcl::kernel
