#pragma once

#include <span>
#include <string_view>

#include "glue/values.h"

namespace webcl::host {

// One entry point of js/, with V8's code cache for it. The source is ASCII and never freed.
struct Bundle {
  std::string_view name;
  std::string_view source;
  std::string_view codeCache;
};

// What a bundle's name starts with in a stack trace.
constexpr std::string_view kBundlePrefix = "webcl:";

// Defined in a file that the build generates.
std::span<const Bundle> embeddedBundles();

// A function of `native` and `module`. V8 ignores a cache that another version of it made.
v8::Local<v8::Function> compileBundle(v8::Isolate* isolate, const Bundle& bundle);

}  // namespace webcl::host
