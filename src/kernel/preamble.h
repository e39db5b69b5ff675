#pragma once

#include "kernel/tree.h"

namespace webcl::kernel {

// The types, constants and small functions that the driver's text needs. Each member returns a
// name, and defines it first if it is new.
class Preamble {
 public:
  Preamble(const Program& program, bool forCpu);

  const std::string& text() const { return text_; }
  // Says whether the name is new. If so, the caller adds its definition.
  bool claim(const std::string& name) { return names_.insert(name).second; }
  void add(const std::string& definition) { text_ += definition + "\n"; }

  // preamble.cpp
  // In a value a pointer is a struct of its object's base, size and tag, and its offset.
  std::string valueType(const Type& type);
  // In memory a pointer is a ulong, and a vector of three is one of four, so that every byte of
  // every type has a value.
  std::string storedType(const Type& type);
  std::string accessType(const Type& type, Space space, uint64_t alignment);
  std::string sampler(int64_t bits);

  // support_functions.cpp
  std::string pointerFunction(std::string_view verb, Space space);
  std::string division(Operator op, const Type& type);
  std::string saturation(const Type& from, const Type& to);
  std::string readLane(const Type& vector);
  std::string replaceLane(const Type& vector);
  // Empty for a builtin that is safe as the driver has it.
  std::string replacement(const std::string& builtin, const Type& operand);
  std::string groupId();
  std::string room();
  std::string clearLocal();
  std::string vote();
  std::string noteStray();

 private:
  using Blanks = std::map<char, std::string>;

  std::string fieldsOf(const Type& record);
  // In the pattern `@` is the name, and `$X` is the blank X.
  std::string function(const std::string& name, std::string_view pattern,
                       const Blanks& blanks = {});

  const Program& program_;
  bool forCpu_;
  std::set<std::string> names_;
  std::string text_;
};

}  // namespace webcl::kernel
