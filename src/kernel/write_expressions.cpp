// Each expression comes out as one that any operator can take with no more brackets.

#include <algorithm>

#include "base/text.h"
#include "kernel/spelling.h"
#include "kernel/writer.h"

namespace webcl::kernel {
namespace {

using base::concat;
using Kind = Expr::Kind;

const char* symbolOf(Operator op) {
  constexpr std::array kSymbols{"+", "-",  "*",  "/",  "%",  "<<", ">>", "&", "|", "^", "<",
                                ">", "<=", ">=", "==", "!=", "&&", "||", "-", "~", "!"};
  return kSymbols[static_cast<size_t>(op)];
}

bool mayTrap(const Expr& expr) {
  if ((expr.op != Operator::Divide && expr.op != Operator::Remainder) || !expr.type->isInteger()) {
    return false;
  }
  const bool isSplat = expr[1].is(Kind::Convert) && expr.type->isVector();
  const Expr& divisor = isSplat ? expr[1][0] : expr[1];
  return !divisor.is(Kind::Integer) || divisor.value == 0 || divisor.value == -1;
}

}  // namespace

std::string Writer::list(const std::vector<Expr*>& expressions) {
  std::vector<std::string> texts;
  texts.reserve(expressions.size());
  for (const Expr* expr : expressions) texts.push_back(value(*expr));
  return base::join(texts, ", ");
}

std::string Writer::zero(const Type& type) {
  const bool isPlain = type.isNumber() || type.isVoid();
  return concat("((", preamble_.valueType(type), isPlain ? ")0)" : "){})");
}

std::string Writer::value(const Expr& expr) {
  const Type& type = *expr.type;
  switch (expr.kind) {
    case Kind::Variable:
    case Kind::Deref:
    case Kind::Member:
      return read(expr);
    case Kind::Swizzle:
      return concat(value(expr[0]), ".s", expr.text);
    case Kind::Lane:
      return concat(preamble_.readLane(*expr[0].type), "(", list(expr.operands), ")");
    case Kind::Zero:
      return zero(type);
    case Kind::Integer:
      return spellInteger(type, expr.value);
    case Kind::Real:
      return spellReal(type, expr.real);
    case Kind::Text:
      return spellText(expr.text);
    case Kind::Sampler:
      return preamble_.sampler(expr.value);
    case Kind::Vector:
      return concat("((", type.number.name(), ")(", list(expr.operands), "))");
    case Kind::Aggregate:
      return concat("((", preamble_.valueType(type), ")", initializer(expr), ")");
    case Kind::Address:
      return pointerTo(*expr.variable);
    case Kind::Offset: {
      const std::string pointer = value(expr[0]);
      return concat(preamble_.pointerFunction("move", type.space), "(", pointer, ", ",
                    bytesMoved(expr), ")");
    }
    case Kind::Distance:
      return concat("((long)", pointerComparison(expr), " / ", expr.value, "L)");
    case Kind::Convert:
    case Kind::Saturate:
      return conversion(expr);
    case Kind::Reinterpret:
      return reinterpretation(expr);
    case Kind::Unary:
      return unary(expr);
    case Kind::Binary:
      return binary(expr);
    case Kind::Conditional: {
      // A long ladder of choices needs no brackets.
      std::string ladder;
      const Expr* rung = &expr;
      for (; rung->is(Kind::Conditional); rung = rung->operands[2]) {
        ladder += value((*rung)[0]) + " ? ";
        ladder += value((*rung)[1]) + " : ";
      }
      return concat("(", ladder, value(*rung), ")");
    }
    case Kind::Comma:
      return concat("(", list(expr.operands), ")");
    case Kind::Assign:
      return assignment(expr);
    case Kind::Previous:
      return previous_;
    case Kind::Call:
      return concat(spell(*expr.function), "(", hasContext_ ? "w" : "",
                    hasContext_ && !expr.operands.empty() ? ", " : "", list(expr.operands), ")");
    case Kind::Builtin:
      return builtin(expr);
    case Kind::Vote:
      return concat("((", type.number.name(), ")", preamble_.vote(), "(w, ", value(expr[0]), "))");
    case Kind::MayGoOn:
      return "(*w->stop == 0)";
    case Kind::Span:
      break;
  }
  throw Refusal{expr.location, "this pointer cannot be guarded"};
}

// In the stored form, and a constant expression if the value is constant.
std::string Writer::initializer(const Expr& expr) {
  const Type& type = *expr.type;
  if (expr.is(Kind::Zero))
    return type.isAggregate() ? "{}" : concat("(", preamble_.storedType(type), ")0");
  if (expr.is(Kind::Vector) && type.isTriple()) return toStored(type, list(expr.operands));
  const bool isMoved = expr.is(Kind::Offset) && expr[1].is(Kind::Integer) && expr.value == 1;
  if (const Expr& start = isMoved ? expr[0] : expr; start.is(Kind::Address)) {
    const int64_t offset =
        std::clamp(isMoved ? expr[1].value : 0, -kFarthestOffset, kFarthestOffset);
    return concat((tagOf(*start.variable) << kTagShift) + offset, "UL");
  }
  if (!expr.is(Kind::Aggregate)) return toStored(type, value(expr));
  std::vector<std::string> parts;
  for (const Expr* operand : expr.operands) {
    const std::string designator =
        type.kind == Type::Kind::Struct  ? concat(".f", parts.size(), " = ")
        : type.kind == Type::Kind::Union ? concat(".f", expr.value, ".f = ")
                                         : "";
    parts.push_back(designator + initializer(*operand));
  }
  const std::string joined = concat("{", base::join(parts, ", "), "}");
  return type.kind == Type::Kind::Array ? concat("{", joined, "}") : joined;
}

// The low 32 bits of an integer, computed in 32 bits. PoCL does not vectorize a loop whose index is
// cut from a sum of 64. The caller puts brackets around it.
std::string Writer::lowWord(const Expr& expr) {
  if (!expr.is(Kind::Binary) || expr.op > Operator::Multiply || expr.type->size < 8) {
    return "(uint)" + value(expr);
  }
  const std::string left = lowWord(expr[0]);
  return concat(expr.op == Operator::Multiply ? concat("(", left, ")") : left, " ",
                symbolOf(expr.op), " (", lowWord(expr[1]), ")");
}

std::string Writer::conversion(const Expr& expr) {
  const Type& from = *expr[0].type;
  const Type& to = *expr.type;
  const bool narrows =
      from.isScalarInteger() && to.isScalarInteger() && from.size == 8 && to.size < 8;
  std::string text = narrows ? concat("(", lowWord(expr[0]), ")") : value(expr[0]);
  if (to.isPointer()) return fromStored(to, text);
  if (from.isPointer() && !to.isVoid()) text = toStored(from, text);
  if (from.isReal() && to.isInteger()) {
    // Devices cast to a small integer by way of a whole one. On a GPU that has the same sign, and
    // pages count on a colour below zero being black.
    const Element whole = request_.forCpu || to.isSigned() ? Element::Int32 : Element::Uint32;
    const Type wholeInt{.kind = Type::Kind::Number, .size = 4, .number = {whole, 1}};
    const bool isSmallCast = expr.is(Kind::Convert) && to.size < wholeInt.size;
    text = concat(preamble_.saturation(from, isSmallCast ? wholeInt : to), "(", text, ")");
    if (!isSmallCast) return text;
  }
  // After a vector's type, a bracket would begin a list of its parts.
  if (to.isVector()) text = concat("(", text, ")");
  return concat("((", preamble_.valueType(to), ")", text, ")");
}

std::string Writer::reinterpretation(const Expr& expr) {
  return fromStored(*expr.type, concat("as_", preamble_.storedType(*expr.type), "(",
                                       toStored(*expr[0].type, value(expr[0])), ")"));
}

bool Writer::mustWrap(const Expr& expr) const {
  return mayOverflow(expr) && !proven_.contains(expr.site);
}

std::string Writer::unary(const Expr& expr) {
  if (!mustWrap(expr)) return concat("(", symbolOf(expr.op), value(expr[0]), ")");
  const NumberType number = expr.type->number;
  return concat("((", number.name(), ")-(", unsignedOf(number).name(), ")", value(expr[0]), ")");
}

std::string Writer::binary(const Expr& expr) {
  if (expr[0].type->isPointer()) return pointerComparison(expr);
  if (mayTrap(expr))
    return concat(preamble_.division(expr.op, *expr.type), "(", list(expr.operands), ")");
  const std::string text = concat("(", chain(expr), ")");
  return mustWrap(expr) ? concat("((", expr.type->number.name(), ")", text, ")") : text;
}

// Drivers limit the depth of brackets, so a long sum gets one pair.
std::string Writer::chain(const Expr& expr) {
  const Expr& left = expr[0];
  const bool wraps = mustWrap(expr);
  const std::string cast = wraps ? concat("(", unsignedOf(expr.type->number).name(), ")") : "";
  const bool goesOn = left.is(Kind::Binary) && left.type == expr.type && !isComparison(left.op) &&
                      (left.op == expr.op || std::max(left.op, expr.op) <= Operator::Subtract) &&
                      !mayTrap(left) && mustWrap(left) == wraps;
  const std::string first = goesOn ? chain(left) : cast + value(left);
  return concat(first, " ", symbolOf(expr.op), " ", cast, value(expr[1]));
}

// Also for a Distance, in bytes.
std::string Writer::pointerComparison(const Expr& expr) {
  const Space space = expr[0].type->space;
  if (expr.op == Operator::Equal || expr.op == Operator::NotEqual) {
    return concat("(", expr.op == Operator::Equal ? "" : "!",
                  preamble_.pointerFunction("same", space), "(", list(expr.operands), "))");
  }
  const std::string rank = preamble_.pointerFunction("rank", space);
  const std::string first = value(expr[0]);
  return concat("(", rank, "(", first, ") ", expr.is(Kind::Distance) ? "-" : symbolOf(expr.op), " ",
                rank, "(", value(expr[1]), "))");
}

std::string Writer::builtin(const Expr& expr) {
  const std::vector<Expr*>& operands = expr.operands;
  if (std::any_of(operands.begin(), operands.end(),
                  [](const Expr* one) { return one->is(Kind::Span); })) {
    return builtinWithSpan(expr);
  }
  if (expr.text == "get_group_id" && !expr[0].is(Kind::Integer)) {
    return concat(preamble_.groupId(), "(", value(expr[0]), ")");
  }
  // Proofs rely on this order when the bounds cross.
  if (expr.text == "clamp" && expr.type->isInteger()) {
    const std::string raised = list({operands[0], operands[1]});
    return concat("min(max(", raised, "), ", value(expr[2]), ")");
  }
  const std::string own = operands.empty() ? "" : preamble_.replacement(expr.text, *expr[0].type);
  return concat(own.empty() ? expr.text : own, "(", list(operands), ")");
}

}  // namespace webcl::kernel
