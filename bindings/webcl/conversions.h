#pragma once

// How the object model's own types cross into and out of scripts.

#include "compute/argument.h"
#include "compute/image.h"
#include "glue/bind.h"

namespace webcl::bindings {

// A block of host bytes, from WebCL.createDataObject() of 2011.
struct DataObject : base::Scriptable {
  explicit DataObject(compute::Runtime& owner) : runtime(owner) {}

  compute::Runtime& runtime;
  // So that the collector knows what dropping the object frees.
  compute::Runtime::MemoryClaim claim;
  base::ByteView bytes;
};

// A typed array, an ArrayBuffer or a data object, whose bytes are looked up only at the call.
struct StagedHostView {
  glue::Argument argument;
  operator compute::HostView() const;  // NOLINT(google-explicit-constructor)
};

struct StagedArgumentValue {
  compute::ArgumentValue value;
  std::optional<StagedHostView> view;
  operator compute::ArgumentValue() && {  // NOLINT(google-explicit-constructor)
    return view ? compute::ArgumentValue(compute::HostView(*view)) : std::move(value);
  }
};

}  // namespace webcl::bindings

namespace webcl::glue {

template <>
struct Convert<compute::HostView> {
  static bool matches(const Argument& argument) {
    return argument.value->IsArrayBufferView() ||
           (argument.value->IsObject() && isHistorical(argument));
  }
  // A data object, or the ArrayBuffer of the drafts. Strict mode has neither.
  static bool isHistorical(const Argument& argument);
  static bindings::StagedHostView from(const Argument& argument) {
    if (!matches(argument)) argument.refuse("a typed array");
    return {argument};
  }
};

template <>
struct Convert<compute::Coordinates> {
  static bool matches(const Argument& argument) { return Sequence::matches(argument); }
  static compute::Coordinates from(const Argument& argument);
};

template <>
struct Convert<compute::ArgumentValue> {
  static bool matches(const Argument&) { return true; }
  static bindings::StagedArgumentValue from(const Argument& argument);
};

// WebCLImageDescriptor.
template <>
struct Convert<compute::ImageDescriptor> {
  static bool matches(const Argument& argument) { return argument.value->IsObject(); }
  static compute::ImageDescriptor from(const Argument& argument);
  static v8::Local<v8::Value> to(Realm& realm, const compute::ImageDescriptor& descriptor);
};

template <>
struct Convert<compute::PrototypeFormat> {
  static bool matches(const Argument& argument) { return argument.value->IsObject(); }
  static compute::PrototypeFormat from(const Argument& argument);
  static v8::Local<v8::Value> to(Realm& realm, const compute::PrototypeFormat& format);
};

template <>
struct Convert<compute::PlatformProperty> {
  static v8::Local<v8::Value> to(Realm& realm, const compute::PlatformProperty& property);
};

// WebCLKernelArgInfo.
template <>
struct Convert<compute::Parameter> {
  static v8::Local<v8::Value> to(Realm& realm, const compute::Parameter& parameter);
};

}  // namespace webcl::glue
