#include "kernel/tree.h"

#include <algorithm>
#include <bit>

namespace webcl::kernel {

using Kind = Expr::Kind;

std::string nameOf(Space space) {
  constexpr std::array kNames{"private", "global", "constant", "local"};
  return kNames[static_cast<size_t>(space)];
}

bool Type::isSigned() const {
  const Element scalar = number.element;
  return isNumber() && (scalar == Element::Int8 || scalar == Element::Int16 ||
                        scalar == Element::Int32 || scalar == Element::Int64);
}

message::IntegerType Type::integer() const {
  return {static_cast<uint8_t>(8 * traitsOf(number.element).size), isSigned()};
}

const Type* Program::addType(Type type) {
  type.id = types.size();
  return &types.emplace_back(std::move(type));
}

const Type* Program::voidType() {
  const Type*& known = simpleTypes_[{Type::Kind::Void, Element::Raw, 0}];
  if (known == nullptr) known = addType({});
  return known;
}

const Type* Program::number(Element element, size_t width) {
  const Type*& known = simpleTypes_[{Type::Kind::Number, element, width}];
  const NumberType shape{element, width};
  if (known == nullptr) known = addType({Type::Kind::Number, shape.size(), shape.size(), shape});
  return known;
}

const Type* Program::pointer(Space space) {
  const Type*& known =
      simpleTypes_[{Type::Kind::Pointer, Element::Raw, static_cast<size_t>(space)}];
  if (known == nullptr) known = addType({Type::Kind::Pointer, 8, 8, {}, space});
  return known;
}

Function* Program::addFunction(std::string name, Location location) {
  return &functions.emplace_back(Function{std::move(name), location, functions.size()});
}

Variable* Program::addVariable(Variable variable) {
  variable.id = variables.size();
  Variable* added = &variables.emplace_back(std::move(variable));
  if (added->owner != nullptr) added->owner->variables.push_back(added);
  if (added->owner == nullptr) constants.push_back(added);
  return added;
}

Variable* Program::addTemporary(Function& owner, const Type* type) {
  Variable* temporary = addVariable({"", type, Space::Private, owner.location, &owner});
  temporary->hoisted = true;
  temporary->assigned = true;
  return temporary;
}

Expr* Program::make(Kind kind, const Type* type, Location location, std::vector<Expr*> operands) {
  const auto site = static_cast<Site>(expressions_.size());
  return &expressions_.emplace_back(Expr{kind, type, location, site, std::move(operands)});
}

Expr* Program::integer(const Type* type, int64_t value, Location location) {
  Expr* constant = make(Kind::Integer, type, location);
  constant->value = static_cast<int64_t>(type->integer().valueOf(value));
  return constant;
}

Expr* Program::place(Variable& variable, Location location) {
  if (variable.space != Space::Private) {
    Expr* access =
        deref(address(variable, location), variable.type, variable.type->alignment, location);
    access->isVolatile = variable.isVolatile;
    return access;
  }
  Expr* named = make(Kind::Variable, variable.type, location);
  named->variable = &variable;
  return named;
}

Expr* Program::address(Variable& variable, Location location) {
  Expr* start = make(Kind::Address, pointer(variable.space), location);
  start->variable = &variable;
  return start;
}

Expr* Program::offset(Expr* pointer, Expr* index, int64_t scale) {
  if (index->is(Kind::Integer) && index->value == 0) return pointer;
  Expr* moved = make(Kind::Offset, pointer->type, index->location, {pointer, index});
  moved->value = scale;
  return moved;
}

Expr* Program::deref(Expr* pointer, const Type* type, uint64_t alignment, Location location) {
  Expr* access = make(Kind::Deref, type, location, {pointer});
  access->alignment = alignment;
  return access;
}

Expr* Program::convert(Expr* value, const Type* type) {
  if (value->type == type) return value;
  if (value->is(Kind::Integer) && type->isScalarInteger()) {
    return integer(type, value->value, value->location);
  }
  // A scalar becomes a vector by way of the vector's element.
  if (type->isVector()) value = convert(value, number(type->number.element));
  return make(Kind::Convert, type, value->location, {value});
}

Expr* Program::binary(Operator op, const Type* type, Expr* left, Expr* right) {
  Expr* result = make(Kind::Binary, type, left->location, {left, right});
  result->op = op;
  return result;
}

Expr* Program::assign(Expr* place, Expr* value) {
  const Expr& whole = wholeOf(*place);
  if (!whole.is(Kind::Variable) && !whole.is(Kind::Deref)) {
    throw Refusal{place->location,
                  "this cannot be assigned: it is no variable or memory, or may be a lane that its "
                  "vector lacks"};
  }
  return make(Kind::Assign, place->type, place->location, {place, value});
}

Expr* Program::builtin(std::string name, const Type* type, Location location,
                       std::vector<Expr*> operands) {
  Expr* call = make(Kind::Builtin, type, location, std::move(operands));
  call->text = std::move(name);
  return call;
}

Expr* Program::barrier(Location location) {
  constexpr int64_t kBothFences = 3;
  return builtin("barrier", voidType(), location,
                 {integer(number(Element::Uint32), kBothFences, location)});
}

Expr* Program::sequence(const std::vector<Expr*>& steps, Expr* last) {
  if (steps.empty()) return last;
  Expr* all = make(Kind::Comma, last->type, last->location, steps);
  all->operands.push_back(last);
  return all;
}

Variable& Program::keep(Function& owner, Expr* value, std::vector<Expr*>& steps) {
  Variable& temporary = *addTemporary(owner, value->type);
  steps.push_back(assign(place(temporary, value->location), value));
  return temporary;
}

const Expr& wholeOf(const Expr& place) {
  const bool isPart = place.is(Kind::Member) || place.is(Kind::Swizzle) || place.is(Kind::Lane);
  return isPart ? wholeOf(place[0]) : place;
}

Variable* assignedVariable(const Expr& assignment) {
  return wholeOf(assignment[0]).variable;
}

Variable* fixedObject(const Expr& pointer) {
  if (pointer.is(Kind::Offset)) return fixedObject(pointer[0]);
  if (pointer.is(Kind::Address)) return pointer.variable;
  if (!pointer.is(Kind::Variable)) return nullptr;
  const Variable& variable = *pointer.variable;
  return variable.assigned || variable.inMemory ? nullptr : variable.memory;
}

message::IntegerType indexLimit(const Expr& offset) {
  constexpr int kOffsetBits = 50;
  const auto scale = static_cast<uint64_t>(std::abs(offset.value));
  return {static_cast<uint8_t>(kOffsetBits - std::bit_width(scale)), true};
}

bool mayWrap(const Expr& offset) {
  return offset[1].type->integer().bits >= indexLimit(offset).bits;
}

bool mayOverflow(const Expr& expr) {
  const bool applies = expr.is(Kind::Unary)
                           ? expr.op == Operator::Negate
                           : expr.is(Kind::Binary) && expr.op <= Operator::Multiply;
  return applies && expr.type->isScalarInteger() && expr.type->isSigned();
}

bool hasEffects(const Expr& expr) {
  if (expr.is(Kind::Assign) || expr.is(Kind::Call) || expr.is(Kind::Span) ||
      (expr.is(Kind::Builtin) && (expr.type->isVoid() || expr.text == "printf"))) {
    return true;
  }
  return std::any_of(expr.operands.begin(), expr.operands.end(),
                     [](const Expr* operand) { return hasEffects(*operand); });
}

bool isBarrier(const Expr& expr) {
  return (expr.is(Kind::Builtin) && expr.text == "barrier") ||
         (expr.is(Kind::Call) && expr.function->hasBarrier);
}

}  // namespace webcl::kernel
