#include "kernel/jumps.h"

#include <algorithm>

namespace webcl::kernel {
namespace {

using Kind = Stmt::Kind;

class JumpChecker {
 public:
  explicit JumpChecker(const Function& function) : function_(function) { visit(*function.body); }

  void check() const {
    bool goesBack = false;
    bool skipsLabel = false;
    for (const auto& [jump, time] : jumps_) {
      const Label& label = labels_.at(jump->label);
      const auto [start, end] = spans_.at(label.block);
      if (time < start || time > end) refuse(*jump, "into a block");
      goesBack |= time > label.time;
      skipsLabel |= time < label.time || label.isAmongCases;
      if (goesBack && function_.hasBarrier) refuse(*jump, "back in a function that has a barrier");
      if (goesBack && skipsLabel) refuse(*jump, "both back and forward in one function");
    }
  }

 private:
  struct Label {
    size_t time;
    const Stmt* block;
    bool isAmongCases;
  };

  void visit(const Stmt& statement, const Stmt* parent = nullptr, bool isAmongCases = false) {
    const size_t start = ++clock_;
    if (statement.is(Kind::Goto)) jumps_.emplace_back(&statement, start);
    if (statement.is(Kind::Label)) labels_[statement.label] = {start, parent, isAmongCases};
    if (statement.is(Kind::Case) && !isAmongCases) refuse(statement, "into a block");
    for (const Stmt* child : statement.children) {
      visit(*child, &statement, parent != nullptr && parent->is(Kind::Switch));
    }
    spans_[&statement] = {start, clock_};
  }

  [[noreturn]] static void refuse(const Stmt& jump, const std::string& how) {
    throw Refusal{jump.location,
                  "on a CPU device, a kernel with barriers or local memory cannot jump " + how};
  }

  const Function& function_;
  size_t clock_ = 0;
  std::vector<std::pair<const Stmt*, size_t>> jumps_;
  std::map<size_t, Label> labels_;
  std::map<const Stmt*, std::pair<size_t, size_t>> spans_;
};

}  // namespace

void vetJumpsForCpu(const Program& program) {
  for (const Function& kernel : program.functions) {
    const bool hasLocalMemory =
        std::any_of(kernel.variables.begin(), kernel.variables.end(),
                    [](const Variable* variable) { return variable->space == Space::Local; });
    if (!kernel.hasBarrier && !hasLocalMemory) continue;
    for (const Function* reached : kernel.reached) {
      if (reached->unstructured) JumpChecker(*reached).check();
    }
  }
}

}  // namespace webcl::kernel
