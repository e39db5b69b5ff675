#include "mpi/shape.h"

#include "base/text.h"

namespace webcl::mpi {

Shape Shape::of(const base::ByteView& data, std::string_view structName) {
  Shape shape{data.size, data.element};
  structName.copy(shape.structName.data(), shape.structName.size() - 1);
  return shape;
}

std::string Shape::describe() const {
  if (structName.front() != '\0') return base::concat(bytes, " bytes of ", typeName());
  const std::string name = typeName();
  return base::concat(name.starts_with('I') ? "an " : "a ", name, " of ",
                      bytes / traitsOf(element).size);
}

std::string Shape::typeName() const {
  return structName.front() != '\0' ? base::concat("struct ", structName.data())
                                    : std::string(traitsOf(element).arrayName);
}

}  // namespace webcl::mpi
