// Pointers, places, and the tests that guard them.

#include <algorithm>

#include "base/text.h"
#include "kernel/spelling.h"
#include "kernel/writer.h"

namespace webcl::kernel {
namespace {

using base::concat;
using Kind = Expr::Kind;

std::string sizeOf(const Variable& object) {
  return object.argumentIndex ? extentOf(object) + ".s1" : concat(object.type->size, "UL");
}

bool usesPrevious(const Expr& expr) {
  return expr.is(Kind::Previous) ||
         (!expr.is(Kind::Assign) &&
          std::any_of(expr.operands.begin(), expr.operands.end(),
                      [](const Expr* part) { return usesPrevious(*part); }));
}

bool isInStoredForm(const Expr& place) {
  return place.is(Kind::Variable) ? place.variable->inMemory : !place.is(Kind::Swizzle);
}

}  // namespace

std::string Writer::keep(const std::string& type, const std::string& text, Steps& steps) {
  std::string name = concat("x", temporaries_.size());
  temporaries_.push_back(concat(type, " ", name, ";\n"));
  steps.push_back(concat(name, " = ", text));
  return name;
}

std::string Writer::after(const Steps& steps, const std::string& last) {
  return steps.empty() ? last : concat("(", base::join(steps, ", "), ", ", last, ")");
}

bool Writer::livesInKernel(const Variable& variable) const {
  return variable.space == Space::Private && variable.pointedTo && program_.privatePointersEscape;
}

std::string Writer::nameInUse(const Variable& variable) {
  if (!livesInKernel(variable) || function_->kernel) return spell(variable);
  return concat("(*(", preamble_.storedType(*variable.type), "*)w->private_table[", variable.slot,
                "].base)");
}

std::string Writer::baseOf(const Variable& object) {
  if (object.constantValue != nullptr && preamble_.claim(spell(object))) {
    preamble_.add(declaration(object, initializer(*object.constantValue)));
  }
  const bool isPointer = object.argumentIndex || object.space == Space::Local;
  return concat("(", qualifierOf(object.space), " uchar*)", isPointer ? "" : "&",
                nameInUse(object));
}

std::string Writer::pointerTo(const Variable& object) {
  return concat("((w_", nameOf(object.space), "){", baseOf(object), ", 0, ", sizeOf(object), ", ",
                tagOf(object), "})");
}

std::string Writer::bytesMoved(const Expr& offset) {
  std::string index = "(long)" + value(offset[1]);
  if (mayWrap(offset) && !proven_.contains(offset.site)) {
    const message::Range limit = indexLimit(offset).range();
    index = concat("clamp(", index, ", ", static_cast<int64_t>(limit.low), "L, ",
                   static_cast<int64_t>(limit.high), "L)");
  }
  return concat("(ulong)(", index, " * ", offset.value, "L)");
}

std::string Writer::fixedOffset(const Expr& pointer) {
  if (!pointer.is(Kind::Offset)) return "0UL";
  if (!pointer[0].is(Kind::Offset)) return bytesMoved(pointer);
  const std::string before = fixedOffset(pointer[0]);
  return concat(before, " + ", bytesMoved(pointer));
}

// For a Variable or a Member.
std::string Writer::storedPlace(const Expr& place) {
  if (place.is(Kind::Variable)) return nameInUse(*place.variable);
  return concat(value(place[0]), ".f", place.value,
                place[0].type->kind == Type::Kind::Union ? ".f" : "");
}

std::string Writer::toStored(const Type& type, const std::string& text) {
  if (type.isPointer())
    return concat(preamble_.pointerFunction("pack", type.space), "(", text, ")");
  if (!type.isTriple()) return text;
  return concat("((", preamble_.storedType(type), ")(", text, ", (",
                NumberType{type.number.element, 1}.name(), ")0))");
}

std::string Writer::fromStored(const Type& type, const std::string& text) {
  if (!type.isPointer()) return type.isTriple() ? text + ".s012" : text;
  return concat(preamble_.pointerFunction("unpack", type.space), "(w, ", text, ")");
}

// For a Deref or a Span. Unless it is `reused`, the address may have effects.
Writer::Reach Writer::reach(const Expr& access, bool writes, bool reused, Steps& steps) {
  const Expr& pointer = access[0];
  const Space space = pointer.type->space;
  const bool isProven = proven_.contains(access.site);
  const std::string cast =
      concat("(", access.isVolatile ? "volatile " : "", qualifierOf(space), " ",
             access.is(Kind::Span) ? preamble_.valueType(*access.type)
                                   : preamble_.accessType(*access.type, space, access.alignment),
             "*)");
  std::string base;
  std::string offset;
  std::string size;
  std::string tag;
  if (const Variable* object = fixedObject(pointer)) {
    offset = concat("(", fixedOffset(pointer), ")");
    if (reused || !isProven) offset = keep("ulong", offset, steps);
    base = baseOf(*object);
    size = sizeOf(*object);
    tag = concat(tagOf(*object));
  } else if (isProven && !reused) {
    return {"",
            concat(cast, preamble_.pointerFunction("address", space), "(", value(pointer), ")")};
  } else {
    const std::string kept = keep(preamble_.valueType(*pointer.type), value(pointer), steps);
    base = kept + ".base";
    offset = kept + ".offset";
    size = kept + ".size";
    tag = concat("(", size, " == 0 ? 0 : ", kept, ".tag)");
  }
  Reach reached{"", concat(cast, "(", base, " + ", offset, ")")};
  if (isProven) return reached;

  const uint64_t bytes = access.is(Kind::Span) ? access.value : access.type->size;
  reached.test = concat("(", offset, " < ", preamble_.room(), "(", size, ", ", bytes, "))");
  if (program_.use(space).punned && access.alignment > 1) {
    reached.test = concat("(", reached.test, " & (", offset, " % ", access.alignment, " == 0))");
  }
  if (request_.reportBounds) {
    reportedTests_.push_back({&access, writes});
    reached.test = concat("(", reached.test, " || ", preamble_.noteStray(), "(w, ", access.site,
                          ", ", objectNumber(space, 0), " | ", tag, " >> ", kCheckBits, ", ",
                          offset, ", ", size, "))");
  }
  return reached;
}

std::string Writer::orZero(const std::string& test, const std::string& text, const Type& type) {
  if (test.empty()) return text;
  // C would promote a small integer.
  const bool isSmall = type.isScalarInteger() && type.size < 4;
  return concat(isSmall ? concat("((", type.number.name(), ")") : "", "(", test, " ? ", text, " : ",
                zero(type), ")", isSmall ? ")" : "");
}

std::string Writer::read(const Expr& place) {
  const Type& type = *place.type;
  if (!place.is(Kind::Deref)) {
    return isInStoredForm(place) ? fromStored(type, storedPlace(place)) : storedPlace(place);
  }
  if (type.size == 0) return concat("((void)", value(place[0]), ")");
  Steps steps;
  const auto [test, address] = reach(place, false, false, steps);
  return after(steps, orZero(test, fromStored(type, concat("(*", address, ")")), type));
}

std::string Writer::assignment(const Expr& expr) {
  const Expr* lane = expr[0].is(Kind::Lane) ? &expr[0] : nullptr;
  const Expr& part = lane != nullptr ? expr[0][0] : expr[0];
  const Expr& whole = part.is(Kind::Swizzle) ? part[0] : part;
  const std::string type = preamble_.valueType(*expr.type);
  const bool updates = usesPrevious(expr[1]);
  const bool isPlain = lane == nullptr && (!whole.is(Kind::Deref) || proven_.contains(whole.site));
  Steps steps;
  const auto compute = [&] { return isPlain ? value(expr[1]) : keep(type, value(expr[1]), steps); };
  std::string result = updates ? "" : compute();

  Reach reached;
  if (whole.is(Kind::Deref)) reached = reach(whole, true, updates || !isPlain, steps);
  std::string place =
      whole.is(Kind::Deref) ? concat("(*", reached.address, ")") : storedPlace(whole);
  if (part.is(Kind::Swizzle)) place += ".s" + part.text;
  const auto load = [&](const std::string& text) {
    return isInStoredForm(part) ? fromStored(*part.type, text) : text;
  };
  const std::string index = lane == nullptr ? "" : keep("long", value((*lane)[1]), steps);

  std::string previous;
  if (updates) {
    previous = load(place);
    if (lane != nullptr)
      previous = concat(preamble_.readLane(*part.type), "(", previous, ", ", index, ")");
    if (!reached.test.empty()) reached.test = keep("int", reached.test, steps);
    previous = orZero(reached.test, previous, *expr.type);
    if (expr.yieldsPrevious) previous = keep(type, previous, steps);
    previous_ = previous;
    result = compute();
  }
  const std::string changed = lane == nullptr ? result
                                              : concat(preamble_.replaceLane(*part.type), "(",
                                                       load(place), ", ", index, ", ", result, ")");
  const std::string store = concat(
      "(", place, " = ", isInStoredForm(part) ? toStored(*part.type, changed) : changed, ")");
  if (isPlain && !expr.yieldsPrevious) return after(steps, load(store));
  steps.push_back(reached.test.empty() ? store
                                       : concat(reached.test, " ? (void)", store, " : (void)0"));
  return after(steps, expr.yieldsPrevious ? previous : result);
}

std::string Writer::builtinWithSpan(const Expr& expr) {
  Steps steps;
  std::string test;
  std::vector<std::string> arguments;
  for (const Expr* operand : expr.operands) {
    if (operand->is(Kind::Span)) {
      const Reach reached = reach(*operand, !expr.text.starts_with("vload"), false, steps);
      test = reached.test;
      arguments.push_back(reached.address);
    } else if (hasEffects(*operand)) {
      arguments.push_back(keep(preamble_.valueType(*operand->type), value(*operand), steps));
    } else {
      arguments.push_back(value(*operand));
    }
  }
  return after(steps,
               orZero(test, concat(expr.text, "(", base::join(arguments, ", "), ")"), *expr.type));
}

}  // namespace webcl::kernel
