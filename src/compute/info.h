#pragma once

// Queries are tables: a name with no row for the caller's API throws INVALID_VALUE.

#include <variant>
#include <vector>

#include "base/scriptable.h"
#include "compute/constants.h"
#include "compute/error.h"

namespace webcl::compute {

// Which method asked: getInfo and its like, or getDeviceInfo and the others of 2011.
enum class Api : uint8_t { Standard, Prototype };

// Who may ask for a row.
enum Audience : uint8_t {
  kStrictStandard = 1,
  kLenientStandard = 2,
  kPrototype = 4,
  kStandard = kStrictStandard | kLenientStandard,
  kHistorical = kLenientStandard | kPrototype,
  kEveryone = kStandard | kPrototype,
};

// A format as the 2011 API shows it.
struct PrototypeFormat {
  cl_image_format format;
};

// The list [CL_CONTEXT_PLATFORM, platform].
struct PlatformProperty {
  Ref<base::Scriptable> platform;
};

using ObjectList = std::vector<Ref<base::Scriptable>>;
using InfoValue =
    std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>,
                 Ref<base::Scriptable>, ObjectList, PrototypeFormat, PlatformProperty>;

// A 64-bit size is never cut to 32 bits.
template <class T>
InfoValue number(T value) {
  return static_cast<double>(value);
}

template <class Range>
InfoValue numbers(const Range& values) {
  return std::vector<double>(values.begin(), values.end());
}

template <class Range>
InfoValue objects(const Range& list) {
  return ObjectList(list.begin(), list.end());
}

template <class Subject>
struct InfoRow {
  cl_uint name;
  InfoValue (*read)(const Subject&, cl_uint name);
  Audience audience = kEveryone;
};

// A script holds one reference to an object, however many the driver or we hold besides.
template <class Subject>
InfoValue scriptsReferenceCount(const Subject&, cl_uint) {
  return number(1);
}

// The first row that fits answers.
template <class Subject, size_t kCount>
InfoValue query(const InfoRow<Subject> (&rows)[kCount], const Subject& subject, Audience asker,
                cl_uint name) {
  for (const InfoRow<Subject>& row : rows) {
    if (row.name == name && (row.audience & asker) != 0) return row.read(subject, name);
  }
  fail(CL_INVALID_VALUE, nameOf(name), " is not something that can be asked here");
}

}  // namespace webcl::compute
