#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/byte_view.h"

namespace webcl::message {

// A scalar or vector type of OpenCL C. `half` is Float16.
struct NumberType {
  base::Element element = base::Element::Raw;
  size_t width = 0;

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
  NumberType number;
  size_t structureSize = 0;
  bool pointsToConst = false;
  // JSON of what the parameter is or points to: a number type's name, or a struct's size and its
  // fields' offsets and types. Otherwise empty.
  std::string layout;

  // As in a kernel's source, for messages.
  std::string declaration() const;
  bool isPointer() const { return kind == Kind::Buffer || kind == Kind::Local; }
  bool operator==(const Parameter&) const = default;
};

}  // namespace webcl::message
