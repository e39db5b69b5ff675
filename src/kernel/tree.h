#pragma once

// A program in the few forms that we know how to guard. Nothing of the user's text reaches the
// driver but through this tree, so what cannot be put into it is refused.

#include <deque>
#include <set>

#include "message/message.h"

namespace webcl::kernel {

using base::Element;
using message::NumberType;
using message::Site;

// Clang's number for a place in the source.
using Location = uint32_t;

// Ends the translation with an error.
struct Refusal {
  Location location;
  std::string reason;
};

enum class Space : uint8_t { Private, Global, Constant, Local };
constexpr std::array kSpaces{Space::Private, Space::Global, Space::Constant, Space::Local};
std::string nameOf(Space space);

// A `bool` is a uchar, an enum is its integer, and a pointer knows its address space only.
struct Type {
  enum class Kind : uint8_t { Void, Number, Pointer, Array, Struct, Union, Image, Sampler };
  struct Field {
    const Type* type;
    uint64_t offset;
  };

  Kind kind = Kind::Void;
  uint64_t size = 0;
  uint64_t alignment = 1;
  NumberType number{};
  Space space = Space::Private;
  const Type* element = nullptr;  // of an array
  std::vector<Field> fields{};
  std::string imageName{};  // with its access qualifier
  size_t id = 0;

  bool isVoid() const { return kind == Kind::Void; }
  bool isPointer() const { return kind == Kind::Pointer; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isAggregate() const { return kind >= Kind::Array && kind <= Kind::Union; }
  bool isVector() const { return isNumber() && number.width > 1; }
  bool isTriple() const { return isNumber() && number.width == 3; }
  // These three are also true of vectors.
  bool isReal() const { return isNumber() && number.element >= Element::Float16; }
  bool isInteger() const { return isNumber() && !isReal(); }
  bool isSigned() const;
  bool isScalarInteger() const { return isInteger() && !isVector(); }
  message::IntegerType integer() const;
};

struct Expr;
struct Stmt;
struct Function;

// A variable, or the memory behind a kernel's pointer parameter. Either is an object: no access
// through a pointer leaves the object from which the pointer was derived.
struct Variable {
  std::string name;
  const Type* type = nullptr;  // of an argument's memory, that of one element
  Space space = Space::Private;
  Location location = 0;
  Function* owner = nullptr;  // null in the constant space
  size_t id = 0;
  bool isVolatile = false;
  std::optional<uint32_t> argumentIndex{};
  Expr* constantValue = nullptr;
  // Of a kernel's pointer parameter.
  Variable* memory = nullptr;

  // From the survey.
  bool assigned = false;
  bool inMemory = false;   // its address is taken, if only to index it
  bool pointedTo = false;  // its address becomes a value
  bool hoisted = false;    // it is declared, and cleared, as its function starts
  uint32_t slot = 0;       // its number among the objects of its space
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Or,
  Negate,
  Complement,
  Not,
};

constexpr bool isComparison(Operator op) {
  return op >= Operator::Less && op <= Operator::NotEqual;
}

constexpr std::string_view kHexDigits = "0123456789abcdef";

// A place, which is one of the kinds from Variable to Lane, is read where it stands as a value.
struct Expr {
  enum class Kind : uint8_t {
    Variable,  // a private one; the others are reached through Address
    Deref,     // [pointer]
    Member,    // [struct] not in a Deref; the field is `value`
    Swizzle,   // [vector]
    Lane,      // [vector, index]
    Zero,
    Integer,
    Real,
    Text,         // a string for printf
    Sampler,      // `value` has Clang's bits
    Vector,       // [parts]
    Aggregate,    // [elements], and zero for the rest; a union's field is `value`
    Address,      // of `variable`
    Offset,       // [pointer, index], in units of `value` bytes
    Distance,     // [pointer, pointer], likewise
    Span,         // [pointer] as a builtin takes it, to `value` bytes of elements of `type`
    Convert,      // [number or pointer]
    Saturate,     // [real], to an integer
    Reinterpret,  // [number]
    Unary,
    Binary,
    Conditional,
    Comma,
    Assign,    // [place, value]
    Previous,  // within an Assign's value, what the place holds
    Call,
    Builtin,
    Vote,     // [condition], as the first work-item of the group has it
    MayGoOn,  // 0 once the host wants the kernel to stop
  };

  Kind kind;
  const Type* type;
  Location location;
  Site site;
  std::vector<Expr*> operands;
  Operator op = Operator::Add;
  int64_t value = 0;
  double real = 0;
  std::string text{};  // a builtin's name, a Text's bytes, or a Swizzle's hexadecimal digits
  Variable* variable = nullptr;
  Function* function = nullptr;
  uint64_t alignment = 1;  // that a Deref or Span needs
  bool isVolatile = false;
  bool yieldsPrevious = false;  // an Assign that is a postfix ++ or --
  bool padsTriple = false;      // a Vector that gives a vector of three a fourth lane
  bool mayFuse = true;          // false under `#pragma OPENCL FP_CONTRACT OFF`

  bool is(Kind other) const { return kind == other; }
  const Expr& operator[](size_t index) const { return *operands[index]; }
};

struct Stmt {
  enum class Kind : uint8_t {
    Block,
    Evaluate,
    Declare,  // `variable`, whose value is `expr`
    If,       // one or two children
    Loop,     // `expr` may be null
    Switch,
    Case,  // marks a place within a Block; `expr` is null for the default
    Label,
    Goto,
    Break,
    Continue,
    Return,
    Region,  // a block that a Leave ends
    Leave,
  };

  Kind kind;
  Location location;
  Expr* expr = nullptr;
  std::vector<Stmt*> children{};
  Expr* step = nullptr;
  Variable* variable = nullptr;
  size_t label = 0;
  bool testsFirst = true;
  std::optional<uint32_t> unroll{};  // 0 leaves the count to the driver

  bool is(Kind other) const { return kind == other; }
};

struct Function {
  std::string name;
  Location location = 0;
  size_t id = 0;
  const Type* result = nullptr;
  std::vector<Variable*> parameters{};
  std::vector<Variable*> variables{};  // all that it owns, parameters included
  Stmt* body = nullptr;
  // Set for a kernel. One that is also called is in the tree a second time, without it.
  std::optional<message::Kernel> kernel{};

  // From the survey. All but the first two count what it calls, too.
  bool hasJumps = false;      // a jump may pass a declaration
  bool unstructured = false;  // it has a goto, or a case within another statement
  bool hasBarrier = false;
  bool observesGroup = false;
  // Its own barriers are on a CPU, and among branches or jumps.
  bool hasTangledBarriers = false;
  uint64_t privateMemory = 0;
  uint64_t inlinedSize = 0;
  uint64_t callDepth = 0;
  // Of a kernel: itself last, and each function after all that it calls.
  std::vector<Function*> reached{};
};

// What holds of all the pointers into one address space.
struct SpaceUse {
  // Memory is seen as another type, or at an address that its type's alignment does not promise.
  bool punned = false;
  // Pointers are read from memory, or made of integers, so objects must be found by their slots.
  bool needsTable = false;
  uint64_t alignment = 1;
  uint32_t tableSize = 1;
};

// Owns the tree, and makes its nodes.
class Program {
 public:
  const Type* addType(Type type);
  const Type* voidType();
  const Type* number(Element element, size_t width = 1);
  const Type* pointer(Space space);

  Function* addFunction(std::string name, Location location);
  Variable* addVariable(Variable variable);
  // A private variable with no declaration.
  Variable* addTemporary(Function& owner, const Type* type);
  Stmt* add(Stmt statement) { return &statements_.emplace_back(std::move(statement)); }
  size_t newLabel() { return ++labels_; }

  Expr* make(Expr::Kind kind, const Type* type, Location location,
             std::vector<Expr*> operands = {});
  Expr* integer(const Type* type, int64_t value, Location location);
  Expr* place(Variable& variable, Location location);
  Expr* address(Variable& variable, Location location);
  Expr* offset(Expr* pointer, Expr* index, int64_t scale);
  Expr* deref(Expr* pointer, const Type* type, uint64_t alignment, Location location);
  Expr* convert(Expr* value, const Type* type);
  Expr* binary(Operator op, const Type* type, Expr* left, Expr* right);
  Expr* assign(Expr* place, Expr* value);
  Expr* builtin(std::string name, const Type* type, Location location, std::vector<Expr*> operands);
  // With both fences.
  Expr* barrier(Location location);
  // Evaluates `steps` in order, and then `last`.
  Expr* sequence(const std::vector<Expr*>& steps, Expr* last);
  // Adds to `steps` an assignment of `value` to a temporary, and returns that.
  Variable& keep(Function& owner, Expr* value, std::vector<Expr*>& steps);

  SpaceUse& use(Space space) { return uses_[static_cast<size_t>(space)]; }
  const SpaceUse& use(Space space) const { return uses_[static_cast<size_t>(space)]; }

  std::deque<Type> types;
  std::deque<Variable> variables;
  std::vector<const Variable*> constants;
  std::deque<Function> functions;
  // A pointer to a private variable may outlast its function, so the kernel holds them all.
  bool privatePointersEscape = false;

 private:
  std::deque<Expr> expressions_;
  std::deque<Stmt> statements_;
  std::map<std::tuple<Type::Kind, Element, size_t>, const Type*> simpleTypes_;
  std::array<SpaceUse, kSpaces.size()> uses_;
  size_t labels_ = 0;
};

// Each calls `visit` on the node and then on all below it.
template <class Node, class Visit>
void forEachPart(Node& expr, const Visit& visit) {
  visit(expr);
  for (Expr* operand : expr.operands) forEachPart<Node>(*operand, visit);
}

template <class Node, class Visit>
void forEachStatement(Node& statement, const Visit& visit) {
  visit(statement);
  for (Stmt* child : statement.children) forEachStatement<Node>(*child, visit);
}

template <class Visit>
void forEachExpr(const Stmt& root, const Visit& visit) {
  forEachStatement(root, [&](const Stmt& statement) {
    for (Expr* expr : {statement.expr, statement.step}) {
      if (expr != nullptr) forEachPart(*expr, visit);
    }
  });
}

// The Variable, Deref or value of which a place is a part.
const Expr& wholeOf(const Expr& place);
// The variable that an Assign changes, wholly or in part; null if it writes through a pointer.
Variable* assignedVariable(const Expr& assignment);
// The object that a pointer is sure to be derived from, by its form alone.
Variable* fixedObject(const Expr& pointer);
// An Offset whose index can be so large that its bytes would wrap around, back into the object.
bool mayWrap(const Expr& offset);
// The indices that it is clamped to. All beyond them are far outside any object.
message::IntegerType indexLimit(const Expr& offset);
// A sum, difference, product or negation whose overflow C leaves undefined.
bool mayOverflow(const Expr& expr);
bool hasEffects(const Expr& expr);
bool isBarrier(const Expr& expr);

}  // namespace webcl::kernel
