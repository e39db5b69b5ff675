#include "webcl/conversions.h"

#include <cmath>

namespace webcl::bindings {

StagedHostView::operator compute::HostView() const {
  if (argument.value->IsArrayBufferView()) return {glue::StagedView{argument}};
  if (argument.value->IsArrayBuffer()) {
    const auto buffer = argument.value.As<v8::ArrayBuffer>();
    if (buffer->ByteLength() == 0) return {};  // which it is once detached
    return {glue::StagedView{argument.part(v8::DataView::New(buffer, 0, buffer->ByteLength()))}};
  }
  return {glue::Convert<DataObject>::from(argument).bytes};
}

}  // namespace webcl::bindings

namespace webcl::glue {
namespace {

template <class T>
using Members = std::initializer_list<std::pair<std::string_view, T>>;

template <class T>
v8::Local<v8::Value> makeDictionary(Realm& realm, Members<T> members) {
  const v8::Local<v8::Object> object = v8::Object::New(realm.isolate());
  for (const auto& [name, value] : members) {
    defineProperty(realm.isolate(), object, name, toScript(realm, value));
  }
  return object;
}

// A member of an image descriptor. The Khronos suite wants a string refused, numeric or not, as a
// bad size or format; -1 is neither a size nor a format.
compute::Size descriptorMember(const Argument& descriptor, std::string_view name,
                               compute::Size fallback) {
  const Argument member = descriptor.member(name);
  if (member.value->IsUndefined()) return fallback;
  return member.value->IsString() ? -1 : member.toInteger();
}

cl_uint firstMember(const Argument& format, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const Argument member = format.member(name);
    if (!member.value->IsUndefined()) return static_cast<cl_uint>(member.toInteger());
  }
  return 0;
}

compute::ArgumentValue plainValueOf(const Argument& argument) {
  constexpr uint32_t kWidestVector = 16;
  const v8::Local<v8::Value> value = argument.value;
  if (value->IsNumber() || value->IsBoolean()) return argument.toNumber();
  // Pages pass the value of a text field as it is.
  if (value->IsString() && !base::trim(toText(argument.isolate(), value)).empty() &&
      !std::isnan(argument.toNumber())) {
    return argument.toNumber();
  }
  if (value->IsBigInt()) {
    return compute::BigInteger{value.As<v8::BigInt>()->Uint64Value(),
                               std::strtod(toText(argument.isolate(), value).c_str(), nullptr)};
  }
  if (value->IsArray() && value.As<v8::Array>()->Length() <= kWidestVector) {
    return Convert<std::vector<double>>::from(argument);
  }
  return compute::OtherValue{describe(argument.isolate(), value)};
}

}  // namespace

bool Convert<compute::HostView>::isHistorical(const Argument& argument) {
  const ClassRecord* dataObjects = argument.realm().findClass(typeid(bindings::DataObject));
  return dataObjects != nullptr &&
         (argument.value->IsArrayBuffer() ||
          argument.realm().unwrap(argument.value, dataObjects) != nullptr);
}

compute::Coordinates Convert<compute::Coordinates>::from(const Argument& argument) {
  const Sequence sequence(argument);
  compute::Coordinates coordinates;
  coordinates.length = sequence.length();
  for (uint32_t index = 0; index < std::min(coordinates.length, coordinates.values.size());
       ++index) {
    coordinates.values[index] = sequence[index].toInteger();
  }
  return coordinates;
}

bindings::StagedArgumentValue Convert<compute::ArgumentValue>::from(const Argument& argument) {
  Realm& realm = argument.realm();
  if (auto* memory = realm.unwrap<compute::MemoryObject>(argument.value)) return {memory, {}};
  if (Convert<compute::HostView>::matches(argument)) return {{}, {{argument}}};
  if (auto* sampler = realm.unwrap<compute::Sampler>(argument.value)) return {sampler, {}};
  return {plainValueOf(argument), {}};
}

compute::ImageDescriptor Convert<compute::ImageDescriptor>::from(const Argument& argument) {
  compute::ImageDescriptor descriptor;
  if (argument.value->IsNullOrUndefined()) return descriptor;
  // Web IDL reads a dictionary in the order of the alphabet.
  cl_image_format& format = descriptor.format;
  format.image_channel_order = descriptorMember(argument, "channelOrder", CL_RGBA);
  format.image_channel_data_type = descriptorMember(argument, "channelType", CL_UNORM_INT8);
  descriptor.height = descriptorMember(argument, "height", 0);
  descriptor.rowPitch = descriptorMember(argument, "rowPitch", 0);
  descriptor.width = descriptorMember(argument, "width", 0);
  return descriptor;
}

v8::Local<v8::Value> Convert<compute::ImageDescriptor>::to(
    Realm& realm, const compute::ImageDescriptor& descriptor) {
  return makeDictionary<int64_t>(realm, {{"channelOrder", descriptor.format.image_channel_order},
                                         {"channelType", descriptor.format.image_channel_data_type},
                                         {"height", descriptor.height},
                                         {"rowPitch", descriptor.rowPitch},
                                         {"width", descriptor.width}});
}

compute::PrototypeFormat Convert<compute::PrototypeFormat>::from(const Argument& argument) {
  return {{firstMember(argument, {"channelOrder", "image_channel_order", "order"}),
           firstMember(argument, {"channelDataType", "image_channel_data_type", "channelType",
                                  "data_type"})}};
}

v8::Local<v8::Value> Convert<compute::PrototypeFormat>::to(Realm& realm,
                                                           const compute::PrototypeFormat& format) {
  const auto [order, type] = format.format;
  return makeDictionary<cl_uint>(realm, {{"channelOrder", order},
                                         {"channelDataType", type},
                                         {"image_channel_order", order},
                                         {"image_channel_data_type", type}});
}

v8::Local<v8::Value> Convert<compute::PlatformProperty>::to(
    Realm& realm, const compute::PlatformProperty& property) {
  return toScript(realm, std::vector<v8::Local<v8::Value>>{toScript(realm, CL_CONTEXT_PLATFORM),
                                                           toScript(realm, property.platform)});
}

v8::Local<v8::Value> Convert<compute::Parameter>::to(Realm& realm,
                                                     const compute::Parameter& parameter) {
  return makeDictionary<std::string>(realm, {{"accessQualifier", parameter.accessQualifier},
                                             {"addressQualifier", parameter.addressQualifier},
                                             {"name", parameter.name},
                                             {"typeName", parameter.typeName}});
}

}  // namespace webcl::glue
