#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/byte_view.h"

namespace webcl::compute {

// A scalar or vector type of OpenCL C. `half` is Float16.
struct NumberType {
  base::Element element;
  size_t width;

  // A vector of three takes the room of four.
  size_t size() const { return traitsOf(element).size * (width == 3 ? 4 : width); }
  std::string name() const;
  bool operator==(const NumberType&) const = default;
};

const std::vector<NumberType>& allNumberTypes();
std::optional<NumberType> numberTypeNamed(std::string_view name);

struct Parameter {
  enum class Kind : uint8_t {
    Buffer,  // a global or constant pointer
    Local,   // a local pointer
    Image2D,
    Image3D,
    Sampler,
    Number,
    Structure,
    Unsupported,  // such as the images of OpenCL 1.2
  };

  std::string name;
  std::string typeName;  // for a pointer, of what it points to
  std::string addressQualifier;
  std::string accessQualifier;
  Kind kind = Kind::Unsupported;
  NumberType number{base::Element::Raw, 0};
  size_t structureSize = 0;

  // As in a kernel's source, for messages.
  std::string declaration() const;
  bool operator==(const Parameter&) const = default;
};

// All that the object model knows of a kernel's declaration.
struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
};

}  // namespace webcl::compute
