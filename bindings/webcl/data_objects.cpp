#include "webcl/data_objects.h"

#include <cstring>

#include "webcl/conversions.h"

namespace webcl::bindings {
namespace {

using compute::HostView;

constexpr compute::Size kMaxSize = UINT32_MAX;

struct Utilities : base::Scriptable {};

// Copies as much as both hold.
void copyBytes(const base::ByteView& target, const base::ByteView& source) {
  const size_t size = std::min(target.size, source.size);
  if (size > 0) std::memmove(target.data, source.data, size);
}

// A transfer that is under way keeps the old bytes.
void allocate(DataObject& object, compute::Size size) {
  if (size < 0 || size > kMaxSize) {
    throw glue::RangeError(base::concat("the size must be from 0 to ", kMaxSize, ", not ", size));
  }
  base::ByteView bytes = base::allocateZeroed(size);
  object.claim = object.runtime.claimMemory(size);
  object.bytes = std::move(bytes);
}

void set(DataObject& object, const HostView& source) {
  copyBytes(object.bytes, source);
}

compute::Size length(DataObject& object) {
  return static_cast<compute::Size>(object.bytes.size);
}

void writeToTypedArray(Utilities&, DataObject& object, const HostView& target) {
  copyBytes(target, object.bytes);
}

}  // namespace

void defineDataObjects(compute::Runtime& runtime, const std::vector<glue::Namespace>& holders) {
  glue::Realm& realm = holders.front().realm();
  const glue::Namespace hidden(realm, v8::Object::New(realm.isolate()));
  glue::Class<DataObject>::define(hidden, "WebCLDataObject")
      .method("allocate", allocate)
      .method("set", set)
      .getter("length", length);
  glue::Class<Utilities>::define(hidden, "WebCLUtils")
      .permanent()
      .method("writeDataObjectToTypedArray", writeToTypedArray);

  const auto utilities = std::make_shared<Utilities>();
  for (glue::Namespace holder : holders) {
    holder
        .function("createDataObject", [&runtime] { return std::make_shared<DataObject>(runtime); })
        .function("getUtils", [utilities] { return Ref<Utilities>(utilities); });
  }
}

}  // namespace webcl::bindings
