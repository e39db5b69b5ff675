#pragma once

// Writes a tree as OpenCL C in which no access leaves its object. Each write_*.cpp file has one
// part of the class.

#include "kernel/preamble.h"

namespace webcl::kernel {

class Writer {
 public:
  // The sites in `proven` get no test.
  Writer(const Program& program, const message::Request& request, const std::set<Site>& proven);

  // The kernels, with all that they need. Throws Refusal.
  std::string write(const std::vector<const Function*>& kernels);

  struct Test {
    const Expr* access;
    bool writes;
  };
  // Those that were written, if bounds are reported.
  const std::vector<Test>& reportedTests() const { return reportedTests_; }

 private:
  // Expressions that are evaluated first, in order.
  using Steps = std::vector<std::string>;

  struct Reach {
    std::string test;  // empty if none is needed
    std::string address;
  };

  // write_functions.cpp
  std::string function(const Function& written);
  std::string parameters(const Function& written);
  std::string variables(const Function& written);
  std::string kernelMemory(const Function& kernel);
  std::string context(const Function& kernel);
  std::string declaration(const Variable& variable, const std::string& initial);
  std::string statement(const Stmt& written);
  std::string block(const Stmt& written);
  std::string branches(const Stmt& choice);
  std::string loop(const Stmt& written);

  // write_expressions.cpp
  std::string value(const Expr& expr);
  std::string zero(const Type& type);
  std::string list(const std::vector<Expr*>& expressions);
  std::string initializer(const Expr& expr);
  std::string lowWord(const Expr& expr);
  std::string conversion(const Expr& expr);
  std::string reinterpretation(const Expr& expr);
  std::string unary(const Expr& expr);
  std::string binary(const Expr& expr);
  std::string chain(const Expr& expr);
  std::string pointerComparison(const Expr& expr);
  std::string builtin(const Expr& expr);
  bool mustWrap(const Expr& expr) const;

  // write_accesses.cpp
  bool livesInKernel(const Variable& variable) const;
  std::string nameInUse(const Variable& variable);
  std::string baseOf(const Variable& object);
  std::string pointerTo(const Variable& object);
  std::string bytesMoved(const Expr& offset);
  std::string fixedOffset(const Expr& pointer);
  std::string storedPlace(const Expr& place);
  std::string toStored(const Type& type, const std::string& text);
  std::string fromStored(const Type& type, const std::string& text);
  Reach reach(const Expr& access, bool writes, bool reused, Steps& steps);
  std::string orZero(const std::string& test, const std::string& text, const Type& type);
  std::string read(const Expr& place);
  std::string assignment(const Expr& expr);
  std::string builtinWithSpan(const Expr& expr);
  std::string keep(const std::string& type, const std::string& text, Steps& steps);
  static std::string after(const Steps& steps, const std::string& last);

  const Program& program_;
  const message::Request& request_;
  const std::set<Site>& proven_;
  Preamble preamble_;
  bool hasContext_;
  std::vector<Test> reportedTests_;

  const Function* function_ = nullptr;
  std::vector<std::string> temporaries_;
  std::string previous_;
  bool fuses_ = true;
};

}  // namespace webcl::kernel
