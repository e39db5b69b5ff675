#pragma once

#include <deque>

#include "compute/compiler.h"
#include "compute/completions.h"
#include "compute/signature.h"

namespace webcl::compute {

// A program that was built for one device. The first translation leaves out the tests that a
// launch is likely to prove needless; others follow for the launches that do not.
class Translations {
 public:
  Translations(Ref<const Compilation> compilation, Executable first);

  const Compilation& compilation() const { return *compilation_; }
  const Executable& first() const { return first_; }
  // The same in every run, for one source and its options.
  const std::string& identity() const { return identity_; }

  // One that tests at least the sites of `unproven`. It blocks while that is built.
  const Executable& testing(const Signature& kernel, const std::vector<message::Site>& unproven,
                            Completions& completions);

 private:
  struct Later {
    std::vector<message::Site> doubted;
    Executable executable;
  };

  Ref<const Compilation> compilation_;
  Executable first_;
  std::string identity_;
  std::map<std::string, std::deque<Later>> later_;
};

}  // namespace webcl::compute
