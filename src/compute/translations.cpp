#include "compute/translations.h"

#include <algorithm>
#include <set>

#include "compute/build_log.h"

namespace webcl::compute {

Translations::Translations(Ref<const Compilation> compilation, Executable first)
    : compilation_(std::move(compilation)),
      first_(std::move(first)),
      identity_(base::hex(std::hash<std::string>()(first_.translation->text +
                                                   base::join(first_.translation->flags, " ")))) {}

const Executable& Translations::testing(const Signature& kernel,
                                        const std::vector<message::Site>& unproven,
                                        Completions& completions) {
  // After so many, the next has every test, so that a script cannot keep the compiler busy.
  constexpr size_t kMostAttempts = 2;
  if (unproven.empty()) return first_;
  std::deque<Later>& known = later_[kernel.name];
  std::set<message::Site> wanted(unproven.begin(), unproven.end());
  for (const auto& [doubted, executable] : known) {
    if (std::includes(doubted.begin(), doubted.end(), unproven.begin(), unproven.end()))
      return executable;
    wanted.insert(doubted.begin(), doubted.end());
  }
  if (known.size() >= kMostAttempts) {
    for (const message::Claim& claim : kernel.proof.claims) wanted.insert(claim.site);
  }

  const auto made = std::make_shared<Later>(Later{{wanted.begin(), wanted.end()}, {}});
  const auto done = std::make_shared<std::atomic<bool>>(false);
  completions.inBackground(
      [made, done, compilation = compilation_, seen = first_.translation, name = kernel.name] {
        made->executable = compilation->runDoubting(name, made->doubted, seen->files);
        *done = true;
      });
  completions.waitUntil([&] { return done->load(); });
  const Executable& result = made->executable;
  if (!result.program) {
    fail(CL_OUT_OF_RESOURCES, kernel.name,
         " did not build with the guards that this launch needs:\n",
         formatDiagnostics(result.translation->diagnostics, {}), result.log);
  }
  return known.emplace_back(std::move(*made)).executable;
}

}  // namespace webcl::compute
