// A driver's own async_work_group_copy cannot be guarded, so it becomes a function in the tree.

#include "kernel/builtins.h"

namespace webcl::kernel {

Expr* makeGroupCopy(Program& program, const Type& element, Location location,
                    std::vector<Expr*> arguments) {
  const Type* size = program.number(Element::Uint64);
  Function& copy = *program.addFunction("async_work_group_copy", location);
  copy.result = program.voidType();
  for (const Expr* argument : arguments) {
    copy.parameters.push_back(
        program.addVariable({"", argument->type, Space::Private, location, &copy}));
  }
  Variable& counter = *program.addVariable({"", size, Space::Private, location, &copy});
  const auto index = [&] { return program.place(counter, location); };
  const auto parameter = [&](size_t which) {
    return program.place(*copy.parameters[which], location);
  };
  const auto sum = [&](Expr* a, Expr* b) { return program.binary(Operator::Add, size, a, b); };
  const auto product = [&](Expr* a, Expr* b) {
    return program.binary(Operator::Multiply, size, a, b);
  };
  const auto query = [&](const char* name, int axis) {
    return program.builtin(name, size, location,
                           {program.integer(program.number(Element::Uint32), axis, location)});
  };
  const auto elementOf = [&](size_t pointer, size_t stride) {
    Expr* moved = program.offset(parameter(pointer), product(index(), parameter(stride)),
                                 static_cast<int64_t>(element.size));
    return program.deref(moved, &element, element.alignment, location);
  };

  Expr* first = query("get_local_id", 2);
  Expr* items = query("get_local_size", 2);
  for (const int axis : {1, 0}) {
    first = sum(product(first, query("get_local_size", axis)), query("get_local_id", axis));
    items = product(items, query("get_local_size", axis));
  }
  using Kind = Stmt::Kind;
  Stmt* start = program.add(
      {.kind = Kind::Declare, .location = location, .expr = first, .variable = &counter});
  Stmt* move =
      program.add({Kind::Evaluate, location, program.assign(elementOf(0, 3), elementOf(1, 4))});
  Stmt* loop = program.add(
      {Kind::Loop,
       location,
       program.binary(Operator::Less, program.number(Element::Int32), index(), parameter(2)),
       {program.add({Kind::Block, location, nullptr, {move}})},
       program.assign(index(), sum(index(), items))});
  copy.body = program.add({Kind::Block, location, nullptr, {start, loop}});

  Expr* call = program.make(Expr::Kind::Call, copy.result, location, std::move(arguments));
  call->function = &copy;
  return call;
}

}  // namespace webcl::kernel
