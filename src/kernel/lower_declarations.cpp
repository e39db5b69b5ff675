// Types, functions, variables and statements.

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include "base/text.h"
#include "kernel/limits.h"
#include "kernel/lowerer.h"
#include "kernel/lowering.h"

namespace webcl::kernel {
namespace {

using clang::BuiltinType;
using llvm::dyn_cast;
using llvm::isa;
using Kind = Stmt::Kind;

std::optional<Element> elementOf(const clang::Type& type) {
  const auto* builtin = type.getAs<BuiltinType>();
  switch (builtin == nullptr ? BuiltinType::Void : builtin->getKind()) {  // clang-format off
    case BuiltinType::Char_S: case BuiltinType::SChar: return Element::Int8;
    case BuiltinType::Bool: case BuiltinType::UChar: return Element::Uint8;
    case BuiltinType::Short: return Element::Int16;
    case BuiltinType::UShort: return Element::Uint16;
    case BuiltinType::Int: return Element::Int32;
    case BuiltinType::UInt: return Element::Uint32;
    case BuiltinType::Long: case BuiltinType::LongLong: return Element::Int64;
    case BuiltinType::ULong: case BuiltinType::ULongLong: case BuiltinType::OCLEvent:
      return Element::Uint64;
    case BuiltinType::Half: return Element::Float16;
    case BuiltinType::Float: return Element::Float32;
    case BuiltinType::Double: case BuiltinType::LongDouble: return Element::Float64;
    default: return {};
  }  // clang-format on
}

Space spaceOf(clang::QualType type, Location location) {
  switch (type.getAddressSpace()) {  // clang-format off
    case clang::LangAS::Default: case clang::LangAS::opencl_private: return Space::Private;
    case clang::LangAS::opencl_global: return Space::Global;
    case clang::LangAS::opencl_constant: return Space::Constant;
    case clang::LangAS::opencl_local: return Space::Local;
    default: throw Refusal{location, "OpenCL C 1.2 has no such address space"};
  }  // clang-format on
}

bool isHarmless(const clang::Attr& attribute) {
  using namespace clang;
  return isa<OpenCLKernelAttr, OpenCLAccessAttr, ReqdWorkGroupSizeAttr, WorkGroupSizeHintAttr,
             VecTypeHintAttr, AlignedAttr, PackedAttr, MaxFieldAlignmentAttr, AlwaysInlineAttr,
             NoInlineAttr, OverloadableAttr, ConstAttr, PureAttr, UnusedAttr, UsedAttr,
             DeprecatedAttr, WarnUnusedResultAttr, NoThrowAttr, ConvergentAttr, NoDuplicateAttr,
             MayAliasAttr>(attribute);
}

// As getArgInfo has it: with no qualifier, and `uint` for `unsigned int`.
std::string plainName(clang::QualType type, const clang::ASTContext& ast) {
  clang::PrintingPolicy policy = ast.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  const std::string name = type.getUnqualifiedType().getAsString(policy);
  return name.starts_with("unsigned ") ? "u" + name.substr(name.find(' ') + 1) : name;
}

std::string jsonString(const std::string& name) {
  return base::concat("\"", name, "\"");
}

}  // namespace

Lowerer::Nesting::Nesting(Lowerer& lowerer, Location location) : depth_(lowerer.depth_) {
  if (++depth_ > kDeepestTree) {
    throw Refusal{location, base::concat("this is nested over ", kDeepestTree, " levels deep")};
  }
}

void Lowerer::requireLenient(Location location, std::string_view what) const {
  if (request_.strict) throw Refusal{location, base::concat("WebCL 1.0 does not allow ", what)};
}

void Lowerer::vetAttributes(const clang::Decl& declaration) const {
  for (const clang::Attr* attribute : declaration.attrs()) {
    if (attribute->isImplicit() || isHarmless(*attribute)) continue;
    throw Refusal{attribute->getLocation().getRawEncoding(),
                  base::concat("the attribute `", attribute->getSpelling(), "` is not allowed")};
  }
}

const Type* Lowerer::type(clang::QualType written, Location location) {
  const clang::Type* canonical = written->getCanonicalTypeUnqualified().getTypePtr();
  if (const auto known = types_.find(canonical); known != types_.end()) return known->second;
  const Nesting nesting(*this, location);
  const Type* made = newType(*canonical, location);
  if (made == nullptr) {
    throw Refusal{location,
                  base::concat("the type `", plainName(written, ast_), "` is not allowed")};
  }
  if (made->size > kLargestType || made->alignment > kLargestAlignment) {
    throw Refusal{location, base::concat("the type `", plainName(written, ast_), "` is over the ",
                                         "limit of 1 GiB, or of 128 bytes for its alignment")};
  }
  return types_[canonical] = made;
}

const Type* Lowerer::newType(const clang::Type& canonical, Location location) {
  if (canonical.isVoidType()) return program_.voidType();
  if (const auto element = elementOf(canonical)) return program_.number(*element);
  if (const auto* vector = dyn_cast<clang::ExtVectorType>(&canonical)) {
    const auto element = elementOf(*vector->getElementType());
    const size_t width = vector->getNumElements();
    const bool known = element && width > 1 && message::numberTypeNamed(base::concat("int", width));
    return known ? program_.number(*element, width) : nullptr;
  }
  if (const auto* enumeration = dyn_cast<clang::EnumType>(&canonical)) {
    const clang::QualType integer = enumeration->getDecl()->getIntegerType();
    return integer.isNull() ? nullptr : type(integer, location);
  }
  if (canonical.isPointerType()) {
    return program_.pointer(spaceOf(canonical.getPointeeType(), location));
  }
  if (isa<clang::ConstantArrayType, clang::IncompleteArrayType>(canonical)) {
    const clang::QualType written = llvm::cast<clang::ArrayType>(canonical).getElementType();
    const Type* element = type(written, location);
    const auto* sized = dyn_cast<clang::ConstantArrayType>(&canonical);
    const uint64_t count =
        sized == nullptr ? 0 : sized->getSize().getLimitedValue(kLargestType + 1);
    if (element->size == 0) return nullptr;
    return program_.addType({.kind = Type::Kind::Array,
                             .size = count * element->size,
                             .alignment = element->alignment,
                             .element = element});
  }
  if (const clang::RecordDecl* declaration = canonical.getAsRecordDecl()) {
    return record(*declaration, location);
  }
  if (canonical.isSamplerT()) return program_.addType({Type::Kind::Sampler});
  if (!canonical.isImageType()) return nullptr;
  // Such as "__read_only image2d_t".
  const std::string name = clang::QualType(&canonical, 0).getAsString();
  if (!name.ends_with(" image2d_t")) requireLenient(location, name.substr(name.find(' ') + 1));
  return program_.addType({.kind = Type::Kind::Image, .imageName = name});
}

const Type* Lowerer::record(const clang::RecordDecl& declaration, Location location) {
  const clang::RecordDecl* definition = declaration.getDefinition();
  if (definition == nullptr) return nullptr;
  vetAttributes(*definition);
  const clang::ASTRecordLayout& layout = ast_.getASTRecordLayout(definition);
  Type made{definition->isUnion() ? Type::Kind::Union : Type::Kind::Struct,
            static_cast<uint64_t>(layout.getSize().getQuantity()),
            static_cast<uint64_t>(layout.getAlignment().getQuantity())};
  for (const clang::FieldDecl* field : definition->fields()) {
    vetAttributes(*field);
    made.fields.push_back({type(field->getType(), locationOf(*field)),
                           layout.getFieldOffset(field->getFieldIndex()) / 8});
    if (made.fields.back().type->size == 0) {
      throw Refusal{locationOf(*field), "a member needs a size; give an array its length"};
    }
  }
  if (made.fields.empty()) throw Refusal{location, "a struct or union needs a member"};
  return program_.addType(std::move(made));
}

void Lowerer::lowerUnit() {
  for (const clang::Decl* declaration : ast_.getTranslationUnitDecl()->decls()) {
    const Location location = locationOf(*declaration);
    if (const auto* written = dyn_cast<clang::FunctionDecl>(declaration)) {
      if (!written->doesThisDeclarationHaveABody()) continue;
      function(*written, written->hasAttr<clang::OpenCLKernelAttr>(), location);
    } else if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
      if (variable->getType()->isSamplerT() && variable->hasInit()) {
        sampler(*variable->getInit());
      } else if (variable->hasInit()) {
        constant(*variable, location);
      }
    } else if (isa<clang::FileScopeAsmDecl>(declaration)) {
      throw Refusal{location, "assembly is not allowed"};
    } else if (!isa<clang::TypeDecl, clang::EmptyDecl, clang::StaticAssertDecl>(declaration)) {
      throw Refusal{location, "this kind of declaration is not allowed"};
    }
    // A list and no recursion, since a chain of calls can be long.
    for (; !undefined_.empty(); undefined_.pop_front()) {
      define(*undefined_.front().first, *undefined_.front().second);
    }
  }
}

Function& Lowerer::function(const clang::FunctionDecl& declaration, bool asKernel, Location use) {
  const std::string name = declaration.getNameAsString();
  const clang::FunctionDecl* definition = declaration.getDefinition();
  if (definition == nullptr || !definition->doesThisDeclarationHaveABody()) {
    throw Refusal{use,
                  base::concat("`", name, "` is not defined, and is not a builtin of OpenCL C")};
  }
  Function*& known = functions_[{definition, asKernel}];
  if (known != nullptr) return *known;
  vetAttributes(*definition);
  if (definition->isVariadic()) throw Refusal{use, "a function cannot take `...`"};
  known = program_.addFunction(name, locationOf(*definition));
  known->result = type(definition->getReturnType(), known->location);
  if (asKernel) known->kernel.emplace().name = name;
  undefined_.emplace_back(definition, known);
  return *known;
}

void Lowerer::define(const clang::FunctionDecl& definition, Function& lowered) {
  current_ = &lowered;
  labels_.clear();
  for (const clang::ParmVarDecl* written : definition.parameters()) {
    vetAttributes(*written);
    const Location location = locationOf(*written);
    const clang::QualType declared = written->getType();
    Variable* parameter = program_.addVariable(
        {written->getNameAsString(), type(declared, location), Space::Private, location, &lowered});
    variables_[written] = parameter;
    if (lowered.kernel) lowered.kernel->parameters.push_back(describe(*written));
    if (lowered.kernel && declared->isPointerType()) {
      const clang::QualType pointee = declared->getPointeeType();
      parameter->memory = program_.addVariable(
          {parameter->name,
           pointee->isIncompleteType() ? program_.number(Element::Uint8) : type(pointee, location),
           parameter->type->space, location, &lowered});
      parameter->memory->argumentIndex = lowered.parameters.size();
    }
    lowered.parameters.push_back(parameter);
  }
  const auto* required = definition.getAttr<clang::ReqdWorkGroupSizeAttr>();
  if (required != nullptr && lowered.kernel) {
    lowered.kernel->requiredGroup = {required->getXDim(), required->getYDim(), required->getZDim()};
  }
  lowered.body = statement(*definition.getBody());
  current_ = nullptr;
}

message::Parameter Lowerer::describe(const clang::ParmVarDecl& parameter) {
  using Category = message::Parameter::Kind;
  const Location location = locationOf(parameter);
  const clang::QualType written = parameter.getType();
  const Type& lowered = *type(written, location);
  const clang::QualType named = lowered.isPointer() ? written->getPointeeType() : written;
  message::Parameter described;
  described.name = parameter.getNameAsString();
  described.typeName = plainName(named, ast_);
  described.addressQualifier = nameOf(lowered.space);
  described.accessQualifier = "none";
  const bool hasLayout =
      named->isRecordType() || named->isArithmeticType() || named->isExtVectorType();
  if (hasLayout && !named->isIncompleteType()) described.layout = layoutOf(named, location);

  if (lowered.isPointer()) {
    described.kind = lowered.space == Space::Local ? Category::Local : Category::Buffer;
    described.pointsToConst = named.isConstant(ast_);
  } else if (lowered.isNumber()) {
    described.kind = Category::Number;
    described.number = lowered.number;
  } else if (lowered.isAggregate()) {
    requireLenient(location, "a struct as a kernel's parameter");
    described.kind = Category::Structure;
    described.structureSize = lowered.size;
  } else if (lowered.kind == Type::Kind::Sampler) {
    described.kind = Category::Sampler;
  } else {
    const std::vector<std::string> words = base::split(lowered.imageName, ' ');
    described.accessQualifier = words[0].substr(2);
    described.typeName = words[1];
    if (words[1] == "image2d_t") described.kind = Category::Image2D;
    if (words[1] == "image3d_t") described.kind = Category::Image3D;
  }
  return described;
}

std::string Lowerer::layoutOf(clang::QualType written, Location location) {
  const Type& lowered = *type(written, location);
  if (lowered.isNumber()) return jsonString(lowered.number.name());
  if (lowered.isPointer()) return jsonString("ulong");
  if (const clang::ArrayType* array = ast_.getAsArrayType(written)) {
    return base::concat("{\"count\":", lowered.size / lowered.element->size,
                        ",\"element\":", layoutOf(array->getElementType(), location), "}");
  }
  std::string fields;
  for (const clang::FieldDecl* field : written->getAsRecordDecl()->getDefinition()->fields()) {
    fields +=
        base::concat(fields.empty() ? "" : ",", "{\"name\":", jsonString(field->getNameAsString()),
                     ",\"offset\":", lowered.fields[field->getFieldIndex()].offset,
                     ",\"type\":", layoutOf(field->getType(), location), "}");
    if (fields.size() > kLongestLayout) {
      throw Refusal{locationOf(*field), "this struct has too many members, with its members' own"};
    }
  }
  return base::concat("{\"name\":", jsonString(plainName(written, ast_)),
                      ",\"size\":", lowered.size, ",\"alignment\":", lowered.alignment,
                      ",\"fields\":[", fields, "]}");
}

Variable& Lowerer::constant(const clang::VarDecl& declaration, Location use) {
  const clang::VarDecl* definition = nullptr;
  const clang::Expr* value = declaration.getAnyInitializer(definition);
  if (value == nullptr || spaceOf(definition->getType(), use) != Space::Constant) {
    throw Refusal{use, base::concat("`", declaration.getNameAsString(), "` is not defined")};
  }
  Variable*& known = variables_[definition];
  if (known != nullptr) return *known;
  vetAttributes(*definition);
  const Location location = locationOf(*definition);
  known = program_.addVariable({definition->getNameAsString(),
                                type(definition->getType(), location), Space::Constant, location});
  if (known->type->size == 0) throw Refusal{location, "an array needs an element"};
  known->constantValue = initializer(*value, true);
  return *known;
}

void Lowerer::declare(const clang::Decl& declaration, Stmt& block) {
  if (isa<clang::TypeDecl, clang::FunctionDecl, clang::StaticAssertDecl>(declaration)) return;
  const Location location = locationOf(declaration);
  const auto* written = dyn_cast<clang::VarDecl>(&declaration);
  if (written == nullptr) throw Refusal{location, "this kind of declaration is not allowed"};
  vetAttributes(*written);
  const clang::QualType declared = written->getType();
  // A sampler's name stands for its value, and a constant is made where it is used.
  if (declared->isSamplerT() && written->hasInit()) return void(sampler(*written->getInit()));
  const Space space = spaceOf(declared, location);
  if (space == Space::Constant) return;

  const Type* lowered = type(declared, location);
  if (lowered->size == 0) throw Refusal{location, "a variable needs a size, or a sampler a value"};
  if (!written->hasLocalStorage()) {
    throw Refusal{location, "only a constant variable can be static or extern"};
  }
  if (space == Space::Local && !current_->kernel) {
    throw Refusal{location, "a kernel that has local variables cannot be called"};
  }
  Variable* variable =
      program_.addVariable({written->getNameAsString(), lowered, space, location, current_});
  variable->isVolatile = declared.isVolatileQualified() && lowered->isNumber();
  variables_[written] = variable;
  if (space == Space::Local) return;
  Expr* value = written->hasInit() ? initializer(*written->getInit(), false)
                                   : program_.make(Expr::Kind::Zero, lowered, location);
  block.children.push_back(program_.add(
      {.kind = Kind::Declare, .location = location, .expr = value, .variable = variable}));
}

size_t Lowerer::label(const clang::LabelDecl& declaration) {
  size_t& known = labels_[&declaration];
  if (known == 0) known = program_.newLabel();
  return known;
}

// Always a Block.
Stmt* Lowerer::statement(const clang::Stmt& written) {
  const Nesting nesting(*this, locationOf(written));
  Stmt* block = program_.add({Kind::Block, locationOf(written)});
  if (const auto* compound = dyn_cast<clang::CompoundStmt>(&written)) {
    for (const clang::Stmt* child : compound->body()) append(*child, *block);
  } else {
    append(written, *block);
  }
  return block;
}

Stmt* Lowerer::loop(const clang::Stmt& written, const clang::Expr* test, const clang::Stmt& body) {
  return program_.add({Kind::Loop,
                       locationOf(written),
                       test == nullptr ? nullptr : condition(*test),
                       {statement(body)}});
}

void Lowerer::append(const clang::Stmt& written, Stmt& block) {
  const Location location = locationOf(written);
  const auto add = [&](Kind kind, Expr* expr = nullptr, std::vector<Stmt*> children = {}) -> Stmt& {
    return *block.children.emplace_back(program_.add({kind, location, expr, std::move(children)}));
  };
  if (const auto* value = dyn_cast<clang::Expr>(&written)) {
    add(Kind::Evaluate, expression(*value));
  } else if (isa<clang::CompoundStmt>(written)) {
    block.children.push_back(statement(written));
  } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&written)) {
    for (const clang::Decl* declaration : declarations->decls()) declare(*declaration, block);
  } else if (const auto* choice = dyn_cast<clang::IfStmt>(&written)) {
    Expr* test = condition(*choice->getCond());
    Stmt& made = add(Kind::If, test, {statement(*choice->getThen())});
    if (choice->getElse() != nullptr) made.children.push_back(statement(*choice->getElse()));
  } else if (const auto* whileLoop = dyn_cast<clang::WhileStmt>(&written)) {
    block.children.push_back(loop(written, whileLoop->getCond(), *whileLoop->getBody()));
  } else if (const auto* doLoop = dyn_cast<clang::DoStmt>(&written)) {
    block.children.emplace_back(loop(written, doLoop->getCond(), *doLoop->getBody()))->testsFirst =
        false;
  } else if (const auto* forLoop = dyn_cast<clang::ForStmt>(&written)) {
    if (forLoop->getInit() != nullptr) append(*forLoop->getInit(), block);
    Stmt* made =
        block.children.emplace_back(loop(written, forLoop->getCond(), *forLoop->getBody()));
    if (forLoop->getInc() != nullptr) made->step = expression(*forLoop->getInc());
  } else if (const auto* table = dyn_cast<clang::SwitchStmt>(&written)) {
    Expr* chosen = expression(*table->getCond());
    add(Kind::Switch, chosen, {statement(*table->getBody())});
  } else if (const auto* entry = dyn_cast<clang::SwitchCase>(&written)) {
    const auto* one = dyn_cast<clang::CaseStmt>(entry);
    if (one != nullptr && one->caseStmtIsGNURange()) {
      throw Refusal{location, "a range of cases is not allowed"};
    }
    add(Kind::Case, one == nullptr ? nullptr : fold(*one->getLHS()));
    append(*entry->getSubStmt(), block);
  } else if (const auto* target = dyn_cast<clang::LabelStmt>(&written)) {
    add(Kind::Label).label = label(*target->getDecl());
    append(*target->getSubStmt(), block);
  } else if (const auto* jump = dyn_cast<clang::GotoStmt>(&written)) {
    requireLenient(location, "goto");
    add(Kind::Goto).label = label(*jump->getLabel());
  } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(&written)) {
    Expr* result = exit->getRetValue() == nullptr ? nullptr : expression(*exit->getRetValue());
    if (result != nullptr && current_->result->isVoid())
      add(Kind::Evaluate, std::exchange(result, {}));
    add(Kind::Return, result);
  } else if (isa<clang::BreakStmt, clang::ContinueStmt>(written)) {
    add(isa<clang::BreakStmt>(written) ? Kind::Break : Kind::Continue);
  } else if (const auto* attributed = dyn_cast<clang::AttributedStmt>(&written)) {
    append(*attributed->getSubStmt(), block);
    for (const clang::Attr* attribute : attributed->getAttrs()) {
      const auto* hint = dyn_cast<clang::LoopHintAttr>(attribute);
      if (const auto* count = dyn_cast<clang::OpenCLUnrollHintAttr>(attribute)) {
        block.children.back()->unroll = count->getUnrollHint();
      } else if (hint != nullptr && hint->getOption() == clang::LoopHintAttr::Unroll) {
        block.children.back()->unroll = hint->getState() == clang::LoopHintAttr::Disable ? 1 : 0;
      } else if (hint != nullptr && hint->getOption() == clang::LoopHintAttr::UnrollCount) {
        block.children.back()->unroll = fold(*hint->getValue())->value;
      }
    }
  } else if (!isa<clang::NullStmt>(written)) {
    throw Refusal{location, isa<clang::AsmStmt>(written) ? "assembly is not allowed"
                                                         : "this kind of statement is not allowed"};
  }
}

void lower(clang::ASTContext& ast, const message::Request& request, Program& program) {
  Lowerer(ast, request, program).lowerUnit();
}

}  // namespace webcl::kernel
