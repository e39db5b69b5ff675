#pragma once

#include "host/error_reporter.h"

namespace webcl::host {

// Text to compile, and where it stands in its file; an inline script starts past line 0.
struct SourceText {
  v8::Local<v8::String> text;
  v8::Local<v8::String> name;
  int line = 0;
  int column = 0;
};

v8::MaybeLocal<v8::Module> compileModule(v8::Isolate* isolate, const SourceText& source);

// Whether the text reads further as a module, as it does with `import` or a top-level `await`.
bool needsModule(v8::Isolate* isolate, const SourceText& source);

// Runs a classic script, and reports what it throws.
void runScript(v8::Isolate* isolate, ErrorReporter& errors, const SourceText& source);

// Returns the value of its last expression, and throws what it throws.
v8::Local<v8::Value> evaluateScript(v8::Isolate* isolate, const SourceText& source);

// Adds runScript, compileFunction and promiseState.
void defineScripts(glue::Namespace native, ErrorReporter& errors);

}  // namespace webcl::host

template <>
struct webcl::glue::Convert<webcl::host::SourceText> {
  static bool matches(const Argument& argument) { return argument.value->IsObject(); }
  static host::SourceText from(const Argument& argument) {
    return {Convert<v8::Local<v8::String>>::from(argument.member("text")),
            Convert<v8::Local<v8::String>>::from(argument.member("name")),
            Convert<int32_t>::from(argument.member("line")),
            Convert<int32_t>::from(argument.member("column"))};
  }
};
