#include "kernel/polling.h"

namespace webcl::kernel {

void addPolling(Program& program) {
  using Kind = Stmt::Kind;
  const Type* integer = program.number(Element::Int32);
  std::vector<Stmt*> repeating;
  for (Function& function : program.functions) {
    forEachStatement(*function.body, [&](Stmt& statement) {
      if (statement.is(Kind::Loop) || statement.is(Kind::Goto)) repeating.push_back(&statement);
    });
  }
  for (Stmt* statement : repeating) {
    const Location location = statement->location;
    Expr* poll = program.make(Expr::Kind::MayGoOn, integer, location);
    if (statement->is(Kind::Goto)) {
      Stmt* jump = program.add({Kind::Block, location, nullptr, {program.add(*statement)}});
      *statement = {Kind::If, location, poll, {jump}};
    } else {
      statement->expr = statement->expr == nullptr
                            ? poll
                            : program.binary(Operator::And, integer, statement->expr, poll);
    }
  }
}

}  // namespace webcl::kernel
