#include "kernel/barriers.h"

#include <algorithm>
#include <span>
#include <utility>

namespace webcl::kernel {
namespace {

using Kind = Stmt::Kind;

// How far the work-items of a group may differ in a value, or in whether they come to a place.
enum class Variance : uint8_t { None, Possible, ById };

// The variance of the jumps that leave a statement; nothing for a kind that it does not have.
struct Exits {
  std::optional<Variance> breaks;
  std::optional<Variance> continues;
  std::optional<Variance> others;  // returns and gotos

  Variance all() const { return std::max({breaks, continues, others}).value_or(Variance::None); }
  void add(const Exits& more) {
    breaks = std::max(breaks, more.breaks);
    continues = std::max(continues, more.continues);
    others = std::max(others, more.others);
  }
};

// What comes after a statement.
struct Sequel {
  bool hasBarrier = false;
  bool isNextTurn = false;  // `continue` leads to the same barrier as going on does
};

// Statements that hold a barrier are the spine, which all work-items follow together. Between them
// lie runs of other statements, in which each goes its own way.
class Uniter {
 public:
  Uniter(Program& program, bool enforce)
      : program_(program),
        enforce_(enforce),
        variables_(program.variables.size()),
        results_(program.functions.size()) {}

  std::set<Location> run() {
    while (std::exchange(changed_, false)) walkAll();
    settled_ = true;
    walkAll();
    return suspects_;
  }

 private:
  void walkAll() {
    for (Function& function : program_.functions) {
      function_ = &function;
      if (function.hasBarrier) {
        spine(*function.body, {function.unstructured}, Variance::None);
      } else {
        plain(*function.body, Variance::None);
      }
    }
  }

  void raise(Variance& known, Variance level) {
    changed_ = changed_ || level > known;
    known = std::max(known, level);
  }

  void assign(const Variable* variable, Variance level) {
    if (function_->unstructured) level = std::max(level, Variance::Possible);
    if (variable != nullptr) raise(variables_[variable->id], level);
  }

  bool hasBarrier(const Expr* expr) const {
    bool found = false;
    if (expr != nullptr) forEachPart(*expr, [&](const Expr& part) { found |= isBarrier(part); });
    return found;
  }

  bool hasBarrier(const Stmt& statement) {
    if (const auto known = onSpine_.find(&statement); known != onSpine_.end()) return known->second;
    const bool found = hasBarrier(statement.expr) || hasBarrier(statement.step) ||
                       std::any_of(statement.children.begin(), statement.children.end(),
                                   [&](const Stmt* child) { return hasBarrier(*child); });
    return onSpine_[&statement] = found;
  }

  Variance value(Expr& expr, Variance control) {
    const bool chooses = expr.is(Expr::Kind::Conditional) ||
                         (expr.is(Expr::Kind::Binary) && expr.op >= Operator::And);
    Variance level = Variance::None;
    for (size_t index = 0; index < expr.operands.size(); ++index) {
      Expr*& operand = expr.operands[index];
      if (index == 0 && chooses && !operand->type->isVector() && function_->hasBarrier &&
          (hasBarrier(expr.operands[1]) || hasBarrier(expr.operands.back()))) {
        noteTangle();
        decide(operand, control);
        continue;
      }
      const Variance own = value(*operand, chooses ? std::max(control, level) : control);
      if (expr.is(Expr::Kind::Call)) raise(variables_[expr.function->parameters[index]->id], own);
      level = std::max(level, own);
    }
    switch (expr.kind) {
      case Expr::Kind::Variable:
        return expr.variable->inMemory ? Variance::Possible : variables_[expr.variable->id];
      case Expr::Kind::Deref:
      case Expr::Kind::Span:
      case Expr::Kind::Text:
      case Expr::Kind::MayGoOn:
        return Variance::Possible;
      case Expr::Kind::Call:
        return std::min(results_[expr.function->id], Variance::Possible);
      case Expr::Kind::Assign:
        assign(assignedVariable(expr), std::max(level, control));
        return level;
      case Expr::Kind::Builtin:
        if (expr.text == "get_global_id" || expr.text == "get_local_id") return Variance::ById;
        return expr.text.starts_with("read_image") ? Variance::Possible : level;
      default:
        return level;
    }
  }

  void noteTangle() { function_->hasTangledBarriers = enforce_; }

  // For a condition on which a barrier depends.
  void decide(Expr*& condition, Variance control) {
    const Variance level = value(*condition, control);
    if (!settled_ || level == Variance::None) return;
    if (level == Variance::ById) suspects_.insert(condition->location);
    if (enforce_) condition = vote(condition);
  }

  Expr* vote(Expr* condition) {
    noteTangle();
    return program_.make(Expr::Kind::Vote, condition->type, condition->location, {condition});
  }

  Exits plain(std::span<Stmt* const> statements, Variance control) {
    Exits exits;
    for (Stmt* statement : statements) exits.add(plain(*statement, std::max(control, exits.all())));
    return exits;
  }

  Exits plain(Stmt& statement, Variance control) {
    if (statement.is(Kind::Loop)) control = std::max(control, loops_[&statement]);
    const Variance level =
        statement.expr == nullptr ? control : std::max(control, value(*statement.expr, control));
    if (statement.is(Kind::Break)) return {level, {}, {}};
    if (statement.is(Kind::Continue)) return {{}, level, {}};
    if (statement.is(Kind::Goto)) return {{}, {}, std::max(level, Variance::Possible)};
    if (statement.is(Kind::Declare)) assign(statement.variable, level);
    if (statement.is(Kind::Return)) {
      raise(results_[function_->id], function_->unstructured ? Variance::Possible : level);
      return {{}, {}, control};
    }
    if (statement.is(Kind::Block)) return plain(statement.children, control);
    Exits exits;
    for (Stmt* child : statement.children) exits.add(plain(*child, level));
    if (statement.is(Kind::Loop)) {
      raise(loops_[&statement], std::max(level, exits.all()));
      if (statement.step != nullptr) value(*statement.step, level);
      exits.continues.reset();
    }
    if (statement.is(Kind::Loop) || statement.is(Kind::Switch)) exits.breaks.reset();
    return exits;
  }

  // PoCL gets far fewer tangled kernels wrong if a block that holds a barrier also ends with one.
  void closeWithBarrier(Stmt& block) {
    if (!function_->hasTangledBarriers || !hasBarrier(block)) return;
    const Stmt& last = *block.children.back();
    if (last.is(Kind::Evaluate) && last.expr->is(Expr::Kind::Builtin) && isBarrier(*last.expr))
      return;
    block.children.push_back(
        program_.add({Kind::Evaluate, last.location, program_.barrier(last.location)}));
  }

  // Returns the variance of the jumps that were left alone, as no barrier lies in their way.
  Variance spine(Stmt& statement, Sequel sequel, Variance control) {
    if (statement.is(Kind::Block)) return spineBlock(statement, sequel, control);
    if (statement.children.empty()) {
      plain(statement, control);
      return Variance::None;
    }
    if (statement.expr != nullptr) decide(statement.expr, control);
    if (statement.step != nullptr) value(*statement.step, control);
    if (statement.is(Kind::Loop)) sequel = {true, true};
    if (!statement.is(Kind::Loop)) noteTangle();
    Variance left = Variance::None;
    for (Stmt* child : statement.children) {
      const Variance own = spine(*child, sequel, control);
      if (settled_ && own == Variance::None && !statement.is(Kind::Switch))
        closeWithBarrier(*child);
      left = std::max(left, own);
    }
    return statement.is(Kind::Loop) ? Variance::None : left;
  }

  Variance spineBlock(Stmt& block, Sequel after, Variance control) {
    std::vector<std::span<Stmt* const>> parts;
    const auto standsAlone = [&](const Stmt* child) {
      return hasBarrier(*child) || child->is(Kind::Case);
    };
    for (auto start = block.children.begin(); start != block.children.end();) {
      const auto end =
          standsAlone(*start) ? start + 1 : std::find_if(start, block.children.end(), standsAlone);
      parts.emplace_back(std::exchange(start, end), end);
    }
    std::vector<Sequel> sequels(parts.size());
    for (size_t index = parts.size(); index-- > 0;) {
      sequels[index] = after;
      if (hasBarrier(*parts[index].front())) {
        after = {true, false};
      } else if (const Exits exits = plain(parts[index], control); exits.breaks || exits.others) {
        after.isNextTurn = false;
      }
    }
    std::vector<Stmt*> united;
    Variance left = Variance::None;
    for (size_t index = 0; index < parts.size(); ++index) {
      const std::span<Stmt* const> part = parts[index];
      const Sequel sequel = sequels[index];
      united.insert(united.end(), part.begin(), part.end());
      if (hasBarrier(*part.front())) {
        left = std::max(left, spine(*part.front(), sequel, control));
        continue;
      }
      const Exits exits = plain(part, std::max(control, left));
      const bool endsFunction = &block == function_->body && !sequel.hasBarrier &&
                                (function_->kernel || exits.all() == Variance::None);
      if ((exits.breaks || exits.continues || exits.others) && !endsFunction) noteTangle();
      const bool onlyEndsTurn =
          sequel.isNextTurn && std::max(exits.breaks, exits.others) <= Variance::None;
      if (!sequel.hasBarrier || onlyEndsTurn) {
        left = std::max(left, exits.all());
      } else if (settled_ && exits.all() > Variance::None) {
        deferExits(united, part.size(), exits.all());
      }
    }
    block.children = united;
    return left;
  }

  // Jumps out of the last `count` statements become jumps to their end, where a vote decides.
  void deferExits(std::vector<Stmt*>& statements, size_t count, Variance level) {
    const std::vector<Stmt*> run(statements.end() - static_cast<long>(count), statements.end());
    const Location location = run.front()->location;
    Stmt* region = program_.add(
        {Kind::Region, location, nullptr, {program_.add({Kind::Block, location, nullptr, run})}});
    std::set<size_t> ownLabels;
    forEachStatement(*region, [&](const Stmt& statement) {
      if (statement.is(Kind::Label)) ownLabels.insert(statement.label);
    });
    std::vector<Stmt*> jumps;
    findExits(*region, ownLabels, {}, jumps);
    if (level == Variance::ById && !jumps.empty()) suspects_.insert(jumps.front()->location);
    if (!enforce_ || jumps.empty() || voteAtSource(run, jumps)) return;

    const Type* integer = program_.number(Element::Int32);
    Variable& wish = *program_.addTemporary(*function_, integer);
    Variable& outcome = *program_.addTemporary(*function_, integer);
    Variable* result = function_->result->isVoid()
                           ? nullptr
                           : program_.addTemporary(*function_, function_->result);
    const auto set = [&](Variable& variable, Expr* to) {
      return program_.add(
          {Kind::Evaluate, location, program_.assign(program_.place(variable, location), to)});
    };
    const auto number = [&](size_t which) {
      return program_.integer(integer, static_cast<int64_t>(which), location);
    };
    function_->hasJumps = true;
    region->label = program_.newLabel();
    statements.resize(statements.size() - count);
    statements.insert(statements.end(), {region, set(outcome, vote(program_.place(wish, location))),
                                         set(wish, number(0))});
    for (size_t index = 0; index < jumps.size(); ++index) {
      Stmt* later = program_.add(*jumps[index]);
      Stmt deferred{Kind::Block, later->location};
      if (later->expr != nullptr) {
        deferred.children.push_back(set(*result, later->expr));
        later->expr = program_.place(*result, location);
      }
      deferred.children.push_back(set(wish, number(index + 1)));
      deferred.children.push_back(
          program_.add({.kind = Kind::Leave, .location = location, .label = region->label}));
      *jumps[index] = deferred;
      Expr* chosen = program_.binary(Operator::Equal, integer, program_.place(outcome, location),
                                     number(index + 1));
      statements.push_back(program_.add(
          {Kind::If, location, chosen, {program_.add({Kind::Block, location, nullptr, {later}})}}));
    }
  }

  // Where each jump ends a plain `if`, the vote is on its condition. Work-items that are outvoted
  // then skip nothing, so `if (id >= count) return;` before a barrier still gives what was meant.
  bool voteAtSource(const std::vector<Stmt*>& run, const std::vector<Stmt*>& jumps) {
    const std::set<const Stmt*> exits(jumps.begin(), jumps.end());
    std::vector<Stmt*> choices;
    std::copy_if(run.begin(), run.end(), std::back_inserter(choices), [&](const Stmt* statement) {
      if (!statement->is(Kind::If)) return false;
      const std::vector<Stmt*>& taken = statement->children[0]->children;
      return !taken.empty() && exits.contains(taken.back());
    });
    if (function_->unstructured || choices.size() != jumps.size()) return false;
    for (Stmt* choice : choices) choice->expr = vote(choice->expr);
    return true;
  }

  struct Within {
    bool loop = false;
    bool loopOrSwitch = false;
  };

  static void findExits(Stmt& statement, const std::set<size_t>& ownLabels, Within within,
                        std::vector<Stmt*>& jumps) {
    if (statement.is(Kind::Return) || (statement.is(Kind::Break) && !within.loopOrSwitch) ||
        (statement.is(Kind::Continue) && !within.loop) ||
        (statement.is(Kind::Goto) && !ownLabels.contains(statement.label))) {
      jumps.push_back(&statement);
    }
    within.loop |= statement.is(Kind::Loop);
    within.loopOrSwitch |= within.loop || statement.is(Kind::Switch);
    for (Stmt* child : statement.children) findExits(*child, ownLabels, within, jumps);
  }

  Program& program_;
  bool enforce_;
  Function* function_ = nullptr;
  std::vector<Variance> variables_;
  std::vector<Variance> results_;
  std::map<const Stmt*, Variance> loops_;
  std::map<const Stmt*, bool> onSpine_;
  std::set<Location> suspects_;
  bool changed_ = true;
  bool settled_ = false;
};

}  // namespace

std::set<Location> uniteAtBarriers(Program& program, bool enforce) {
  const bool any = std::any_of(program.functions.begin(), program.functions.end(),
                               [](const Function& function) { return function.hasBarrier; });
  return any ? Uniter(program, enforce).run() : std::set<Location>();
}

}  // namespace webcl::kernel
