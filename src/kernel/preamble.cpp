#include "kernel/preamble.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/builtins.h"
#include "kernel/spelling.h"

namespace webcl::kernel {

using base::concat;

Preamble::Preamble(const Program& program, bool forCpu) : program_(program), forCpu_(forCpu) {
  std::string tables;
  for (const Space space : kSpaces) {
    add(concat("typedef struct { ", qualifierOf(space),
               " uchar* base; ulong offset; ulong size; ulong tag; } w_", nameOf(space), ";"));
    tables += concat("w_", nameOf(space), "* ", nameOf(space), "_table; ");
  }
  add(concat("typedef struct { ", tables, "volatile __local long* ballot; __global uint* stray; ",
             "volatile __global uint* stop; } w_context;"));
}

std::string Preamble::valueType(const Type& type) {
  switch (type.kind) {  // clang-format off
    case Type::Kind::Void: return "void";
    case Type::Kind::Number: return type.number.name();
    case Type::Kind::Pointer: return "w_" + nameOf(type.space);
    case Type::Kind::Image: return type.imageName;
    case Type::Kind::Sampler: return "sampler_t";
    default: break;
  }  // clang-format on
  std::string name = concat("t", type.id);
  if (!claim(name)) return name;
  const bool isPacked = std::any_of(type.fields.begin(), type.fields.end(), [&](const auto& field) {
    return field.offset % field.type->alignment != 0 || field.type->alignment > type.alignment;
  });
  add(concat("typedef ", type.kind == Type::Kind::Union ? "union" : "struct", " __attribute__((",
             isPacked ? "packed, " : "", "aligned(", type.alignment, "))) { ", fieldsOf(type), "} ",
             name, ";"));
  return name;
}

// Padding is spelled out, since a compiler does not clear or copy its own.
std::string Preamble::fieldsOf(const Type& record) {
  if (record.kind == Type::Kind::Array) {
    return concat(storedType(*record.element), " e[", record.size / record.element->size, "]; ");
  }
  const auto padding = [](uint64_t from, uint64_t to) {
    return from < to ? concat("uchar p", from, "[", to - from, "]; ") : "";
  };
  std::string fields;
  uint64_t end = 0;
  for (size_t index = 0; index < record.fields.size(); ++index) {
    const auto& [type, offset] = record.fields[index];
    if (record.kind == Type::Kind::Union) {
      const bool isPacked = type->alignment > record.alignment;
      fields +=
          concat("struct ", isPacked ? "__attribute__((packed)) " : "", "{ ", storedType(*type),
                 " f; ", padding(type->size, record.size), "} f", index, "; ");
      end = record.size;
    } else {
      fields += concat(padding(end, offset), storedType(*type), " f", index, "; ");
      end = offset + type->size;
    }
  }
  return fields + padding(end, record.size);
}

std::string Preamble::storedType(const Type& type) {
  if (type.isPointer()) return "ulong";
  if (type.isTriple()) return NumberType{type.number.element, 4}.name();
  return valueType(type);
}

std::string Preamble::accessType(const Type& type, Space space, uint64_t alignment) {
  std::string stored = storedType(type);
  if (!program_.use(space).punned && alignment == type.alignment) return stored;
  std::string name = concat("w_any_", stored, "_", alignment);
  if (claim(name)) {
    add(concat("typedef ", stored, " __attribute__((may_alias, aligned(", alignment, "))) ", name,
               ";"));
  }
  return name;
}

std::string Preamble::sampler(int64_t bits) {
  constexpr std::array kModes{"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
  std::string name = concat("w_sampler_", bits);
  if (claim(name)) {
    add(concat("__constant sampler_t ", name, " = CLK_NORMALIZED_COORDS_",
               (bits & kNormalizedBit) != 0 ? "TRUE" : "FALSE", " | CLK_ADDRESS_",
               kModes[(bits & kAddressingBits) / 2], " | CLK_FILTER_",
               (bits & kLinearBit) != 0 ? "LINEAR" : "NEAREST", ";"));
  }
  return name;
}

}  // namespace webcl::kernel
