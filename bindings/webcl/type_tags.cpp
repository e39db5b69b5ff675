#include "webcl/type_tags.h"

namespace webcl::bindings {
namespace {

enum Effect : uint8_t { kPlain, kHalf, kRefused };

struct TypeTag {
  std::string_view name;
  Effect effect;
};

// In the order of their values, from 1. ADRESSING_MODE is spelt as it was.
// clang-format off
constexpr TypeTag kTypeTags[] = {
    {"BYTE", kPlain}, {"CHAR", kPlain}, {"UCHAR", kPlain}, {"SHORT", kPlain}, {"USHORT", kPlain},
    {"INT", kPlain}, {"UINT", kPlain}, {"LONG", kPlain}, {"ULONG", kPlain}, {"BOOL", kPlain},
    {"SIZE_T", kPlain}, {"HALF", kHalf}, {"FLOAT", kPlain}, {"DOUBLE", kPlain},
    {"STRING", kRefused}, {"PLATFORM", kRefused}, {"DEVICE", kRefused}, {"CONTEXT", kRefused},
    {"COMMAND_QUEUE", kRefused}, {"MEMORY_OBJECT", kPlain}, {"PROGRAM", kRefused},
    {"KERNEL", kRefused}, {"EVENT", kRefused}, {"SAMPLER", kPlain}, {"IMAGE_FORMAT", kRefused},
    {"ADRESSING_MODE", kPlain}, {"BUILD_STATUS", kPlain}, {"CHANNEL_ORDER", kPlain},
    {"CHANNEL_TYPE", kPlain}, {"COMMAND_QUEUE_PROPERTIES", kPlain}, {"COMMAND_TYPE", kPlain},
    {"CONTEXT_PROPERTIES", kRefused}, {"DEVICE_EXEC_CAPABILITIES", kPlain},
    {"DEVICE_FP_CONFIG", kPlain}, {"DEVICE_LOCAL_MEM_TYPE", kPlain},
    {"DEVICE_MEM_CACHE_TYPE", kPlain}, {"DEVICE_TYPE", kPlain}, {"FILTER_MODE", kPlain},
    {"GL_OBJECT_TYPE", kPlain}, {"MAP_FLAGS", kPlain}, {"MEM_FENCE_FLAGS", kRefused},
    {"MEM_FLAGS", kPlain}, {"MEM_OBJECT_TYPE", kPlain}, {"BYTE_V", kPlain}, {"CHAR_V", kPlain},
    {"UCHAR_V", kPlain}, {"SHORT_V", kPlain}, {"USHORT_V", kPlain}, {"INT_V", kPlain},
    {"UINT_V", kPlain}, {"LONG_V", kPlain}, {"ULONG_V", kPlain}, {"BOOL_V", kPlain},
    {"SIZE_T_V", kPlain}, {"HALF_V", kPlain}, {"FLOAT_V", kPlain}, {"DOUBLE_V", kPlain},
    {"STRING_V", kRefused}, {"PLATFORM_V", kRefused}, {"DEVICE_V", kRefused},
    {"CONTEXT_V", kRefused}, {"COMMAND_QUEUE_V", kRefused}, {"MEMORY_OBJECT_V", kRefused},
    {"PROGRAM_V", kRefused}, {"KERNEL_V", kRefused}, {"EVENT_V", kRefused}, {"SAMPLER_V", kRefused},
};
// clang-format on

}  // namespace

v8::Local<v8::Object> makeTypeTags(glue::Realm& realm) {
  glue::Namespace tags(realm, v8::Object::New(realm.isolate()));
  int32_t value = 0;
  for (const TypeTag& tag : kTypeTags) tags.constant(tag.name, ++value);
  // A port to Node had this name.
  return tags.constant("MEM", glue::getProperty(realm.isolate(), tags.holder(), "MEMORY_OBJECT"))
      .holder();
}

compute::ArgumentValue applyTypeTag(compute::ArgumentValue value, int32_t tag) {
  if (tag < 1 || static_cast<size_t>(tag) > std::size(kTypeTags)) return value;
  const TypeTag& known = kTypeTags[tag - 1];
  if (known.effect == kRefused) {
    compute::fail(CL_INVALID_ARG_VALUE, "no kernel argument has the type types.", known.name);
  }
  const auto* number = std::get_if<double>(&value);
  if (known.effect == kHalf && number != nullptr) return compute::HalfBits{*number};
  return value;
}

}  // namespace webcl::bindings
