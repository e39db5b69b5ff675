#pragma once

// Shared by the lower_*.cpp files, each of which has one part of the class.

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

#include "kernel/tree.h"

namespace webcl::kernel {

template <class Node>
Location locationOf(const Node& node) {
  if constexpr (std::is_base_of_v<clang::Decl, Node>) {
    return node.getLocation().getRawEncoding();
  } else if constexpr (std::is_base_of_v<clang::Expr, Node>) {
    return node.getExprLoc().getRawEncoding();
  } else {
    return node.getBeginLoc().getRawEncoding();
  }
}

class Lowerer {
 public:
  Lowerer(clang::ASTContext& ast, const message::Request& request, Program& program)
      : ast_(ast), request_(request), program_(program) {}

  void lowerUnit();

 private:
  // Counts the depth of the tree, which bounds the recursion of every later pass.
  class Nesting {
   public:
    Nesting(Lowerer& lowerer, Location location);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    size_t& depth_;
  };

  // lower_declarations.cpp
  const Type* type(clang::QualType written, Location location);
  const Type* newType(const clang::Type& canonical, Location location);
  const Type* record(const clang::RecordDecl& declaration, Location location);
  void vetAttributes(const clang::Decl& declaration) const;
  void requireLenient(Location location, std::string_view what) const;
  Function& function(const clang::FunctionDecl& declaration, bool asKernel, Location use);
  void define(const clang::FunctionDecl& definition, Function& lowered);
  message::Parameter describe(const clang::ParmVarDecl& parameter);
  std::string layoutOf(clang::QualType written, Location location);
  Variable& constant(const clang::VarDecl& declaration, Location use);
  void declare(const clang::Decl& declaration, Stmt& block);
  Stmt* statement(const clang::Stmt& written);
  void append(const clang::Stmt& written, Stmt& block);
  Stmt* loop(const clang::Stmt& written, const clang::Expr* test, const clang::Stmt& body);
  size_t label(const clang::LabelDecl& declaration);

  // lower_expressions.cpp
  Expr* expression(const clang::Expr& outer);
  Expr* condition(const clang::Expr& written);
  Expr* initializer(const clang::Expr& outer, bool folded);
  Expr* fold(const clang::Expr& written);
  Expr* constantOf(const clang::APValue& value, const Type* wanted, Location location);
  Expr* characters(const clang::StringLiteral& literal, const Type* array);
  Variable& stringObject(const clang::StringLiteral& literal);
  Expr* reference(const clang::DeclRefExpr& written);
  Expr* sampler(const clang::Expr& outer);
  Expr* cast(const clang::CastExpr& written);
  Expr* unary(const clang::UnaryOperator& written);
  Expr* binary(const clang::BinaryOperator& written);
  Expr* update(const clang::Expr& target, Operator op, Expr* operand, const Type* computed,
               bool yieldsPrevious);
  // `previous` is the node within `value` for what the place holds, if there is one.
  Expr* assign(Expr* place, Expr* value, Expr* previous, bool yieldsPrevious);
  Expr* conditional(const clang::ConditionalOperator& written);
  Expr* call(const clang::CallExpr& written);
  Expr* printfArgument(const clang::Expr& written);
  Expr* deref(Expr* pointer, const clang::Expr& written);
  Expr* subscript(const clang::ArraySubscriptExpr& written);
  Expr* member(const clang::MemberExpr& written);
  Expr* swizzle(Expr* vector, const clang::ExtVectorElementExpr& written);
  Expr* swizzle(Expr* vector, std::string lanes, Location location);
  Expr* addressOf(Expr* place);
  Expr* truth(Expr* value);
  int64_t strideOf(clang::QualType pointer, Location location);

  clang::ASTContext& ast_;
  const message::Request& request_;
  Program& program_;
  size_t depth_ = 0;
  std::map<const clang::Type*, const Type*> types_;
  std::map<const clang::Decl*, Variable*> variables_;
  std::map<const clang::StringLiteral*, Variable*> strings_;
  std::map<std::pair<const clang::FunctionDecl*, bool>, Function*> functions_;
  std::deque<std::pair<const clang::FunctionDecl*, Function*>> undefined_;
  std::map<const clang::LabelDecl*, size_t> labels_;
  Function* current_ = nullptr;
};

}  // namespace webcl::kernel
