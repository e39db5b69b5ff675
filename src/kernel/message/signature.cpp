#include "message/signature.h"

#include <algorithm>

#include "base/text.h"

namespace webcl::message {
namespace {

using base::Element;

constexpr std::pair<Element, std::string_view> kScalars[] = {
    {Element::Int8, "char"},     {Element::Uint8, "uchar"},    {Element::Int16, "short"},
    {Element::Uint16, "ushort"}, {Element::Int32, "int"},      {Element::Uint32, "uint"},
    {Element::Int64, "long"},    {Element::Uint64, "ulong"},   {Element::Float16, "half"},
    {Element::Float32, "float"}, {Element::Float64, "double"},
};

}  // namespace

std::string NumberType::name() const {
  const auto* scalar = std::find_if(std::begin(kScalars), std::end(kScalars),
                                    [this](const auto& row) { return row.first == element; });
  return base::concat(scalar->second, width == 1 ? "" : std::to_string(width));
}

const std::vector<NumberType>& allNumberTypes() {
  static const auto* const types = [] {
    auto* all = new std::vector<NumberType>();
    for (const auto& [element, name] : kScalars) {
      for (const size_t width : {1, 2, 3, 4, 8, 16}) all->push_back({element, width});
    }
    return all;
  }();
  return *types;
}

std::optional<NumberType> numberTypeNamed(std::string_view name) {
  for (const NumberType& type : allNumberTypes()) {
    if (type.name() == name) return type;
  }
  return std::nullopt;
}

std::string Parameter::declaration() const {
  return isPointer() ? base::concat(addressQualifier, " ", typeName, "* ", name)
                     : base::concat(typeName, " ", name);
}

}  // namespace webcl::message
