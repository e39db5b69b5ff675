#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>

#include <span>

#include "base/text.h"
#include "kernel/builtins.h"
#include "kernel/lowerer.h"

namespace webcl::kernel {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Kind = Expr::Kind;

Operator operatorOf(clang::BinaryOperatorKind kind) {
  switch (kind) {  // clang-format off
    case clang::BO_Add: return Operator::Add;
    case clang::BO_Sub: return Operator::Subtract;
    case clang::BO_Mul: return Operator::Multiply;
    case clang::BO_Div: return Operator::Divide;
    case clang::BO_Rem: return Operator::Remainder;
    case clang::BO_Shl: return Operator::ShiftLeft;
    case clang::BO_Shr: return Operator::ShiftRight;
    case clang::BO_And: return Operator::BitAnd;
    case clang::BO_Or: return Operator::BitOr;
    case clang::BO_Xor: return Operator::BitXor;
    case clang::BO_LT: return Operator::Less;
    case clang::BO_GT: return Operator::Greater;
    case clang::BO_LE: return Operator::LessEqual;
    case clang::BO_GE: return Operator::GreaterEqual;
    case clang::BO_EQ: return Operator::Equal;
    case clang::BO_NE: return Operator::NotEqual;
    case clang::BO_LAnd: return Operator::And;
    default: return Operator::Or;
  }  // clang-format on
}

uint64_t alignmentAt(uint64_t alignment, uint64_t offset) {
  return offset == 0 ? alignment : std::min(alignment, offset & (0 - offset));
}

// Less than the element's own alignment for an array in a packed struct.
uint64_t alignmentOfArray(const Expr& array) {
  if (array.is(Kind::Deref)) return array.alignment;
  if (!array.is(Kind::Member)) return array.type->alignment;
  return alignmentAt(alignmentOfArray(array[0]), array[0].type->fields[array.value].offset);
}

// Compilers put such a variable's value in its place, which decides what is rounded or fused.
bool namesConstant(const clang::CastExpr& read, const clang::ASTContext& ast) {
  const clang::Expr& named = *read.getSubExpr()->IgnoreParens();
  const clang::QualType type = named.getType();
  clang::Expr::EvalResult known;
  return read.getCastKind() == clang::CK_LValueToRValue && isa<clang::DeclRefExpr>(named) &&
         (type->isIntegerType() ? type.isConstant(ast)
                                : type.isConstQualified() && type->isRealFloatingType()) &&
         read.EvaluateAsRValue(known, ast) && !known.HasSideEffects &&
         !(known.Val.isFloat() && known.Val.getFloat().isNaN());
}

// Clang declares wait_group_events with a generic pointer, which OpenCL C 1.2 does not have.
const clang::Expr& inOwnSpace(const clang::Expr& argument) {
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&argument);
  const bool moves =
      cast != nullptr && cast->getCastKind() == clang::CK_AddressSpaceConversion &&
      cast->getType()->getPointeeType().getAddressSpace() == clang::LangAS::opencl_generic;
  return moves ? *cast->getSubExpr() : argument;
}

// What INFINITY and the HUGE_VAL macros stand for.
bool isInfinity(const clang::FunctionDecl& function) {
  const unsigned id = function.getBuiltinID();
  return id == clang::Builtin::BI__builtin_inff || id == clang::Builtin::BI__builtin_huge_valf ||
         id == clang::Builtin::BI__builtin_huge_val;
}

// `__func__` is one too.
const clang::StringLiteral* asString(const clang::Expr* written) {
  const auto* name = llvm::dyn_cast_or_null<clang::PredefinedExpr>(written);
  return name != nullptr ? name->getFunctionName()
                         : llvm::dyn_cast_or_null<clang::StringLiteral>(written);
}

}  // namespace

Expr* Lowerer::expression(const clang::Expr& outer) {
  const clang::Expr& written = *outer.IgnoreParens();
  const Location location = locationOf(written);
  const Nesting nesting(*this, location);
  if (written.getType()->isSamplerT()) return sampler(written);
  if (isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral,
          clang::CXXBoolLiteralExpr, clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr>(
          written)) {
    return fold(written);
  }
  if (const auto* node = dyn_cast<clang::DeclRefExpr>(&written)) return reference(*node);
  if (const auto* node = dyn_cast<clang::CastExpr>(&written)) return cast(*node);
  if (const auto* node = dyn_cast<clang::UnaryOperator>(&written)) return unary(*node);
  if (const auto* node = dyn_cast<clang::BinaryOperator>(&written)) return binary(*node);
  if (const auto* node = dyn_cast<clang::ConditionalOperator>(&written)) return conditional(*node);
  if (const auto* node = dyn_cast<clang::CallExpr>(&written)) return call(*node);
  if (const auto* node = dyn_cast<clang::ArraySubscriptExpr>(&written)) return subscript(*node);
  if (const auto* node = dyn_cast<clang::MemberExpr>(&written)) return member(*node);
  if (const auto* node = asString(&written)) {
    return program_.place(stringObject(*node), location);
  }
  if (const auto* node = dyn_cast<clang::CompoundLiteralExpr>(&written)) {
    // It is a new object, even if its initializer is a place.
    Expr* initial = initializer(*node->getInitializer(), false);
    const Expr& whole = wholeOf(*initial);
    const bool isPlace = whole.is(Kind::Variable) || whole.is(Kind::Deref);
    return isPlace ? program_.make(Kind::Comma, initial->type, location, {initial}) : initial;
  }
  if (const auto* node = dyn_cast<clang::AsTypeExpr>(&written)) {
    Expr* value = expression(*node->getSrcExpr());
    const Type* wanted = type(written.getType(), location);
    if (!value->type->isNumber() || !wanted->isNumber()) {
      throw Refusal{location, "as_type works on numbers and vectors only"};
    }
    return program_.make(Kind::Reinterpret, wanted, location, {value});
  }
  if (const auto* node = dyn_cast<clang::ExtVectorElementExpr>(&written)) {
    if (node->isArrow()) {
      Expr* pointer = expression(*node->getBase());
      const clang::QualType pointee = node->getBase()->getType()->getPointeeType();
      const Type* vector = type(pointee, location);
      Expr* whole = program_.deref(pointer, vector, vector->alignment, location);
      whole->isVolatile = pointee.isVolatileQualified();
      return swizzle(whole, *node);
    }
    return swizzle(expression(*node->getBase()), *node);
  }
  const char* what = isa<clang::StmtExpr>(written) ? "a statement within an expression"
                     : isa<clang::BinaryConditionalOperator>(written) ? "?: with no middle operand"
                                                                      : "this kind of expression";
  throw Refusal{location, base::concat(what, " is not allowed")};
}

Expr* Lowerer::condition(const clang::Expr& written) {
  Expr* value = expression(written);
  return value->type->isInteger() ? value : truth(value);
}

// An int that is 0 or 1.
Expr* Lowerer::truth(Expr* value) {
  const bool isTruth = (value->is(Kind::Binary) || value->is(Kind::Unary)) &&
                       (isComparison(value->op) || value->op == Operator::And ||
                        value->op == Operator::Or || value->op == Operator::Not);
  if (isTruth) return value;
  return program_.binary(Operator::NotEqual, program_.number(Element::Int32), value,
                         program_.make(Kind::Zero, value->type, value->location));
}

Expr* Lowerer::initializer(const clang::Expr& outer, bool folded) {
  const clang::Expr& written = *outer.IgnoreParens();
  const Location location = locationOf(written);
  const Nesting nesting(*this, location);
  const Type* wanted = type(written.getType(), location);
  if (isa<clang::ImplicitValueInitExpr>(written))
    return program_.make(Kind::Zero, wanted, location);
  if (const auto* text = dyn_cast<clang::StringLiteral>(&written)) return characters(*text, wanted);
  const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(written.IgnoreParenImpCasts());
  if (literal != nullptr && wanted->isAggregate()) {
    return initializer(*literal->getInitializer(), folded);
  }
  const auto* list = dyn_cast<clang::InitListExpr>(&written);
  if (folded && (list == nullptr || !wanted->isAggregate())) return fold(written);
  if (list == nullptr) return expression(written);
  if (list->getNumInits() == 0) return program_.make(Kind::Zero, wanted, location);
  if (list->isStringLiteralInit() || !(wanted->isAggregate() || wanted->isVector())) {
    return initializer(*list->getInit(0), folded);
  }
  Expr* made = program_.make(wanted->isVector() ? Kind::Vector : Kind::Aggregate, wanted, location);
  if (const clang::FieldDecl* field = list->getInitializedFieldInUnion()) {
    made->value = field->getFieldIndex();
  }
  for (const clang::Expr* element : list->inits()) {
    made->operands.push_back(initializer(*element, folded));
  }
  return made;
}

Expr* Lowerer::fold(const clang::Expr& written) {
  const Location location = locationOf(written);
  const Type* wanted = type(written.getType(), location);
  clang::Expr::EvalResult result;
  if (!written.EvaluateAsRValue(result, ast_) || result.HasSideEffects) {
    throw Refusal{location, "this is not a constant whose value can be worked out"};
  }
  return constantOf(result.Val, wanted, location);
}

Expr* Lowerer::constantOf(const clang::APValue& value, const Type* wanted, Location location) {
  if (value.isInt() && wanted->isScalarInteger()) {
    const llvm::APSInt bits = value.getInt().extOrTrunc(64);
    return program_.integer(wanted, static_cast<int64_t>(bits.getZExtValue()), location);
  }
  if (value.isFloat()) {
    Expr* real = program_.make(Kind::Real, wanted, location);
    llvm::APFloat number = value.getFloat();
    bool isRounded = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::RoundingMode::NearestTiesToEven, &isRounded);
    real->real = number.convertToDouble();
    return real;
  }
  if (value.isVector() && wanted->isVector()) {
    Expr* vector = program_.make(Kind::Vector, wanted, location);
    for (unsigned lane = 0; lane < value.getVectorLength(); ++lane) {
      vector->operands.push_back(
          constantOf(value.getVectorElt(lane), program_.number(wanted->number.element), location));
    }
    return vector;
  }
  if (value.isLValue() && wanted->isPointer()) {
    const clang::APValue::LValueBase base = value.getLValueBase();
    if (value.isNullPointer()) return program_.make(Kind::Zero, wanted, location);
    const auto* variable =
        llvm::dyn_cast_or_null<clang::VarDecl>(base.dyn_cast<const clang::ValueDecl*>());
    const auto* text = asString(base.dyn_cast<const clang::Expr*>());
    if (variable != nullptr || text != nullptr) {
      Variable& object = text != nullptr ? stringObject(*text) : constant(*variable, location);
      const int64_t offset = value.getLValueOffset().getQuantity();
      return program_.offset(program_.address(object, location),
                             program_.integer(program_.number(Element::Int64), offset, location),
                             1);
    }
  }
  throw Refusal{location, "this kind of constant is not allowed"};
}

Expr* Lowerer::characters(const clang::StringLiteral& literal, const Type* array) {
  const Location location = locationOf(literal);
  if (literal.getCharByteWidth() != 1) throw Refusal{location, "a wide string is not allowed"};
  Expr* made = program_.make(Kind::Aggregate, array, location);
  for (const char character : literal.getBytes().take_front(array->size)) {
    made->operands.push_back(program_.integer(array->element, character, location));
  }
  return made->operands.empty() ? program_.make(Kind::Zero, array, location) : made;
}

Variable& Lowerer::stringObject(const clang::StringLiteral& literal) {
  Variable*& known = strings_[&literal];
  if (known == nullptr) {
    const Location location = locationOf(literal);
    known =
        program_.addVariable({"", type(literal.getType(), location), Space::Constant, location});
    known->constantValue = characters(literal, known->type);
  }
  return *known;
}

Expr* Lowerer::reference(const clang::DeclRefExpr& written) {
  if (isa<clang::EnumConstantDecl>(written.getDecl())) return fold(written);
  const Location location = locationOf(written);
  const auto* declaration = dyn_cast<clang::VarDecl>(written.getDecl());
  if (declaration == nullptr) throw Refusal{location, "a function can only be called"};
  const auto known = variables_.find(declaration);
  return program_.place(
      known != variables_.end() ? *known->second : constant(*declaration, location), location);
}

// A sampler is a parameter or a constant. Drivers crash on one that is anything else.
Expr* Lowerer::sampler(const clang::Expr& outer) {
  const clang::Expr& written = *outer.IgnoreParenImpCasts();
  const Location location = locationOf(written);
  const Nesting nesting(*this, location);
  if (written.getType()->isIntegerType()) {
    return makeSampler(program_, type(ast_.OCLSamplerTy, location), fold(written)->value, location,
                       request_.strict);
  }
  const auto* name = dyn_cast<clang::DeclRefExpr>(&written);
  const auto* declaration = name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
  if (llvm::isa_and_nonnull<clang::ParmVarDecl>(declaration)) return reference(*name);
  if (declaration == nullptr || declaration->getAnyInitializer() == nullptr) {
    throw Refusal{location, "a sampler must be a parameter or a constant"};
  }
  return sampler(*declaration->getAnyInitializer());
}

Expr* Lowerer::cast(const clang::CastExpr& written) {
  const Location location = locationOf(written);
  const Type* wanted = type(written.getType(), location);
  if (written.getCastKind() == clang::CK_NullToPointer ||
      written.getCastKind() == clang::CK_ZeroToOCLOpaqueType) {
    return program_.make(Kind::Zero, wanted, location);
  }
  const clang::QualType source = written.getSubExpr()->getType();
  if (namesConstant(written, ast_)) return fold(written);
  Expr* value = expression(*written.getSubExpr());
  switch (written.getCastKind()) {
    case clang::CK_LValueToRValue:
      // Memory that is seen as a bool may hold any byte.
      if (!source->isBooleanType() || value->is(Kind::Variable)) return value;
      [[fallthrough]];
    case clang::CK_IntegralToBoolean:
    case clang::CK_FloatingToBoolean:
    case clang::CK_PointerToBoolean:
      return program_.convert(truth(value), wanted);
    case clang::CK_BooleanToSignedIntegral:
      return program_.convert(
          program_.binary(Operator::Subtract, program_.number(Element::Int32),
                          program_.integer(program_.number(Element::Int32), 0, location),
                          truth(value)),
          wanted);
    case clang::CK_ArrayToPointerDecay:
      return addressOf(value);
    case clang::CK_NoOp:
    case clang::CK_BitCast:
    case clang::CK_AddressSpaceConversion:
      if (wanted->isPointer() && value->is(Kind::Zero))
        return program_.make(Kind::Zero, wanted, location);
      if (wanted->isPointer() && written.getCastKind() != clang::CK_NoOp) {
        program_.use(wanted->space).punned = true;
      }
      if (value->type == wanted) return value;
      if (!wanted->isNumber() || !value->type->isNumber()) break;
      return program_.make(Kind::Reinterpret, wanted, location, {value});
    case clang::CK_IntegralToPointer:
    case clang::CK_PointerToIntegral:
      return program_.convert(program_.convert(value, program_.number(Element::Int64)), wanted);
    case clang::CK_IntegralCast:
    case clang::CK_IntegralToFloating:
    case clang::CK_FloatingToIntegral:
    case clang::CK_FloatingCast:
    case clang::CK_VectorSplat:
    case clang::CK_ToVoid:
      if (value->type->isVector() && !wanted->isVoid())
        return convertVector(program_, value, wanted);
      return program_.convert(value, wanted);
    default:
      break;
  }
  throw Refusal{location, "this kind of conversion is not allowed"};
}

int64_t Lowerer::strideOf(clang::QualType pointer, Location location) {
  return static_cast<int64_t>(
      std::max<uint64_t>(type(pointer->getPointeeType(), location)->size, 1));
}

Expr* Lowerer::deref(Expr* pointer, const clang::Expr& written) {
  const Location location = locationOf(written);
  const Type* seen = type(written.getType(), location);
  // A typedef can lower a type's alignment.
  const uint64_t alignment =
      seen->isVoid() ? 1 : ast_.getTypeAlignInChars(written.getType()).getQuantity();
  Expr* access = program_.deref(pointer, seen, std::min(alignment, seen->alignment), location);
  access->isVolatile = written.getType().isVolatileQualified();
  return access;
}

Expr* Lowerer::addressOf(Expr* place) {
  if (place->is(Kind::Variable)) return program_.address(*place->variable, place->location);
  Expr* pointer = nullptr;
  if (place->is(Kind::Deref)) {
    pointer = place->operands[0];
  } else if (place->is(Kind::Member)) {
    if ((*place)[0].type->kind == Type::Kind::Union) program_.use(Space::Private).punned = true;
    const auto offset = static_cast<int64_t>((*place)[0].type->fields[place->value].offset);
    pointer = program_.offset(
        addressOf(place->operands[0]),
        program_.integer(program_.number(Element::Int32), offset, place->location), 1);
  } else {
    std::vector<Expr*> steps;
    Variable& temporary = program_.keep(*current_, place, steps);
    return program_.sequence(steps, program_.address(temporary, place->location));
  }
  if (alignmentOfArray(*place) < place->type->alignment) {
    program_.use(pointer->type->space).punned = true;
  }
  return pointer;
}

Expr* Lowerer::subscript(const clang::ArraySubscriptExpr& written) {
  const Location location = locationOf(written);
  const clang::Expr& base = *written.getBase();
  const auto* decay = dyn_cast<clang::ImplicitCastExpr>(base.IgnoreParens());
  const bool isArray = decay != nullptr && decay->getCastKind() == clang::CK_ArrayToPointerDecay;
  Expr* whole = expression(isArray ? *decay->getSubExpr() : base);
  Expr* index = expression(*written.getIdx());
  if (whole->type->isVector()) {
    if (index->is(Kind::Integer) &&
        static_cast<uint64_t>(index->value) < whole->type->number.width) {
      return swizzle(whole, {kHexDigits[index->value]}, location);
    }
    return program_.make(Kind::Lane, program_.number(whole->type->number.element), location,
                         {whole, index});
  }
  if (!index->type->isScalarInteger()) throw Refusal{location, "this subscript is not allowed"};
  Expr* pointer = isArray ? addressOf(whole) : whole;
  Expr* access =
      deref(program_.offset(pointer, index, strideOf(base.getType(), location)), written);
  if (isArray) access->alignment = std::min(access->alignment, alignmentOfArray(*whole));
  return access;
}

Expr* Lowerer::member(const clang::MemberExpr& written) {
  const Location location = locationOf(written);
  const clang::QualType baseType = written.getBase()->getType();
  const Type* record = type(written.isArrow() ? baseType->getPointeeType() : baseType, location);
  const unsigned index = llvm::cast<clang::FieldDecl>(written.getMemberDecl())->getFieldIndex();
  const Type::Field& field = record->fields[index];
  Expr* base = expression(*written.getBase());
  if (!written.isArrow() && !base->is(Kind::Deref)) {
    Expr* part = program_.make(Kind::Member, field.type, location, {base});
    part->value = index;
    return part;
  }
  // Only the member's own bytes need be within the object.
  const uint64_t alignment = written.isArrow() ? record->alignment : base->alignment;
  Expr* pointer = written.isArrow() ? base : base->operands[0];
  if (record->kind == Type::Kind::Union) program_.use(pointer->type->space).punned = true;
  const auto offset = static_cast<int64_t>(field.offset);
  Expr* access =
      deref(program_.offset(pointer,
                            program_.integer(program_.number(Element::Int32), offset, location), 1),
            written);
  access->alignment = std::min(field.type->alignment, alignmentAt(alignment, field.offset));
  return access;
}

Expr* Lowerer::swizzle(Expr* vector, const clang::ExtVectorElementExpr& written) {
  llvm::SmallVector<uint32_t, 16> indices;
  written.getEncodedElementAccess(indices);
  std::string lanes;
  for (const uint32_t index : indices) lanes += kHexDigits[index];
  return swizzle(vector, lanes, locationOf(written));
}

Expr* Lowerer::swizzle(Expr* vector, std::string lanes, Location location) {
  const NumberType shape = vector->type->number;
  if (shape.width == 3 && lanes.find('3') != lanes.npos) {
    // The `hi` and `odd` of a vector of three reach a fourth lane, which has no value.
    Expr* zero = program_.make(Kind::Zero, program_.number(shape.element), location);
    vector =
        program_.make(Kind::Vector, program_.number(shape.element, 4), location, {vector, zero});
    vector->padsTriple = true;
  } else if (vector->is(Kind::Swizzle)) {
    for (char& lane : lanes) lane = vector->text[kHexDigits.find(lane)];
    vector = vector->operands[0];
  }
  Expr* part = program_.make(Kind::Swizzle, program_.number(shape.element, lanes.size()), location,
                             {vector});
  part->text = std::move(lanes);
  return part;
}

Expr* Lowerer::unary(const clang::UnaryOperator& written) {
  const Location location = locationOf(written);
  const clang::Expr& operand = *written.getSubExpr();
  const Type* result = type(written.getType(), location);
  if (written.isIncrementDecrementOp()) {
    const Type* integer = program_.number(Element::Int32);
    const Type* computed = result->isScalarInteger() && result->size < 4 ? integer : result;
    Expr* one = program_.integer(integer, 1, location);
    return update(operand, written.isIncrementOp() ? Operator::Add : Operator::Subtract, one,
                  computed, written.isPostfix());
  }
  const auto apply = [&](Operator op, Expr* value) {
    Expr* made = program_.make(Kind::Unary, result, location, {value});
    made->op = op;
    return made;
  };
  switch (written.getOpcode()) {  // clang-format off
    case clang::UO_Plus: return expression(operand);
    case clang::UO_Minus: return apply(Operator::Negate, expression(operand));
    case clang::UO_Not: return apply(Operator::Complement, expression(operand));
    case clang::UO_LNot:
      return apply(Operator::Not, result->isVector() ? expression(operand) : condition(operand));
    case clang::UO_Deref: return deref(expression(operand), written);
    case clang::UO_AddrOf: return addressOf(expression(operand));
    default: throw Refusal{location, "this operator is not allowed"};
  }  // clang-format on
}

Expr* Lowerer::assign(Expr* place, Expr* value, Expr* previous, bool yieldsPrevious) {
  if (!place->is(Kind::Swizzle) || !(*place)[0].padsTriple) {
    Expr* made = program_.assign(place, value);
    made->yieldsPrevious = yieldsPrevious;
    return made;
  }
  // The `hi` or `odd` of a vector of three, of which only one lane is there to be written.
  const Location location = place->location;
  const size_t real = place->text.find_first_not_of('3');
  if (real == std::string::npos) throw Refusal{location, "a vector of three has no such lane"};
  Expr* lane = swizzle((*place)[0].operands[0], {place->text[real]}, location);
  if (!place->type->isVector()) return assign(lane, value, previous, yieldsPrevious);
  const auto padded = [&](Expr* part) {
    Expr* zero = program_.make(Kind::Zero, lane->type, location);
    return real == 0 ? std::vector{part, zero} : std::vector{zero, part};
  };
  Expr* previousLane = program_.make(Kind::Previous, lane->type, location);
  if (previous != nullptr) {
    previous->kind = Kind::Vector;
    previous->operands = padded(previousLane);
  }
  Expr* made =
      assign(lane, swizzle(value, {kHexDigits[real]}, location), previousLane, yieldsPrevious);
  return program_.make(Kind::Vector, place->type, location, padded(made));
}

// `target op= operand`. The operand's effects come first, and stay apart from the update.
Expr* Lowerer::update(const clang::Expr& target, Operator op, Expr* operand, const Type* computed,
                      bool yieldsPrevious) {
  Expr* place = expression(target);
  const Location location = place->location;
  std::vector<Expr*> steps;
  if (hasEffects(*operand)) {
    // A product stays one, since the driver may fuse it with the sum.
    const bool isProduct = operand->is(Kind::Binary) && operand->op == Operator::Multiply;
    for (Expr*& part : isProduct ? std::span(operand->operands) : std::span(&operand, 1)) {
      part = program_.place(program_.keep(*current_, part, steps), location);
    }
  }
  Expr* previous = program_.make(Kind::Previous, place->type, location);
  Expr* value = nullptr;
  if (place->type->isPointer()) {
    const int64_t stride = strideOf(target.getType(), location);
    value = program_.offset(previous, operand, op == Operator::Add ? stride : -stride);
  } else {
    const bool isShift = op == Operator::ShiftLeft || op == Operator::ShiftRight;
    value = program_.binary(op, computed, program_.convert(previous, computed),
                            isShift ? operand : program_.convert(operand, computed));
    value = program_.convert(target.getType()->isBooleanType() ? truth(value) : value, place->type);
  }
  return program_.sequence(steps, assign(place, value, previous, yieldsPrevious));
}

Expr* Lowerer::binary(const clang::BinaryOperator& written) {
  const Location location = locationOf(written);
  const clang::Expr& left = *written.getLHS();
  const clang::Expr& right = *written.getRHS();
  const Type* result = type(written.getType(), location);
  Expr* made = nullptr;
  if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&written)) {
    const Operator op = operatorOf(written.getOpForCompoundAssignment(written.getOpcode()));
    made = update(left, op, expression(right), type(compound->getComputationResultType(), location),
                  false);
  } else {
    const bool tests = written.isLogicalOp() && !result->isVector();
    Expr* first = tests ? condition(left) : expression(left);
    Expr* second = tests ? condition(right) : expression(right);
    if (written.isCommaOp()) return program_.sequence({first}, second);
    if (written.isAssignmentOp()) return assign(first, second, nullptr, false);
    const Operator op = operatorOf(written.getOpcode());
    if (result->isPointer()) {
      if (second->type->isPointer()) std::swap(first, second);
      const int64_t stride = strideOf(written.getType(), location);
      return program_.offset(first, second, op == Operator::Add ? stride : -stride);
    }
    if (first->type->isPointer() && op == Operator::Subtract) {
      made = program_.make(Kind::Distance, result, location, {first, second});
      made->value = strideOf(left.getType(), location);
      return made;
    }
    made = program_.binary(op, result, first, second);
  }
  made->mayFuse = written.isFPContractableWithinStatement(ast_.getLangOpts());
  return made;
}

Expr* Lowerer::conditional(const clang::ConditionalOperator& written) {
  const Location location = locationOf(written);
  const clang::Expr& test = *written.getCond();
  const Type* result = type(written.getType(), location);
  if (result->kind == Type::Kind::Image) throw Refusal{location, "an image cannot be chosen by ?:"};
  const auto arm = [&](const clang::Expr& value) {
    return program_.convert(expression(value), result);
  };
  return program_.make(Kind::Conditional, result, location,
                       {test.getType()->isVectorType() ? expression(test) : condition(test),
                        arm(*written.getTrueExpr()), arm(*written.getFalseExpr())});
}

// Strings stay literals, and floats are left for the driver to promote.
Expr* Lowerer::printfArgument(const clang::Expr& written) {
  const Location location = locationOf(written);
  const Nesting nesting(*this, location);
  const clang::Expr& bare = *written.IgnoreParenImpCasts();
  const Type* string = program_.pointer(Space::Constant);
  if (const auto* literal = asString(&bare)) {
    Expr* text = program_.make(Kind::Text, string, location);
    text->text = literal->getBytes().substr(0, literal->getBytes().find('\0'));
    return text;
  }
  const auto* choice = dyn_cast<clang::ConditionalOperator>(&bare);
  if (choice != nullptr && bare.getType()->isPointerType()) {
    return program_.make(Kind::Conditional, string, location,
                         {condition(*choice->getCond()), printfArgument(*choice->getTrueExpr()),
                          printfArgument(*choice->getFalseExpr())});
  }
  return expression(bare.getType()->isRealFloatingType() ? bare : written);
}

Expr* Lowerer::call(const clang::CallExpr& written) {
  const Location location = locationOf(written);
  const clang::FunctionDecl* callee = written.getDirectCallee();
  if (callee == nullptr) throw Refusal{location, "only a named function can be called"};
  if (isInfinity(*callee)) return fold(written);
  const Type* result = type(written.getType(), location);
  if (callee->getBuiltinID() == clang::Builtin::BI__builtin_nanf) {
    // NAN, with the bits that drivers give it.
    Expr* bits = program_.integer(program_.number(Element::Int32), INT32_MAX, location);
    return program_.make(Kind::Reinterpret, result, location, {bits});
  }
  const clang::FunctionDecl* definition = callee->getDefinition();
  const bool isPrintf = definition == nullptr && callee->getName() == "printf";
  std::vector<Expr*> arguments;
  for (const clang::Expr* argument : written.arguments()) {
    arguments.push_back(isPrintf ? printfArgument(*argument) : expression(inOwnSpace(*argument)));
  }
  if (isPrintf) {
    requireLenient(location, "printf");
    return makePrintf(program_, arguments, location);
  }
  if (definition == nullptr && callee->isImplicit()) {
    BuiltinCall builtin{callee->getNameAsString(), result, location, std::move(arguments)};
    for (const clang::Expr* argument : written.arguments()) {
      const clang::QualType pointee = argument->getType()->getPointeeType();
      if (!pointee.isNull()) builtin.pointee = type(pointee, location);
    }
    return makeBuiltin(program_, *current_, std::move(builtin), request_.strict);
  }
  if (callee->hasAttr<clang::OpenCLKernelAttr>()) requireLenient(location, "a call of a kernel");
  Function& target = function(*callee, false, location);
  // A declaration with no prototype lets a call disagree with the definition.
  bool agrees = arguments.size() == definition->getNumParams() && result == target.result;
  for (size_t index = 0; agrees && index < arguments.size(); ++index) {
    agrees = arguments[index]->type == type(definition->getParamDecl(index)->getType(), location);
  }
  if (!agrees) throw Refusal{location, "this call does not match the function's definition"};
  Expr* made = program_.make(Kind::Call, result, location, std::move(arguments));
  made->function = &target;
  return made;
}

}  // namespace webcl::kernel
