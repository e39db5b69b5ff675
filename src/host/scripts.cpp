#include "host/scripts.h"

namespace webcl::host {
namespace {

v8::ScriptOrigin originOf(v8::Isolate* isolate, const SourceText& source, bool isModule = false) {
  return glue::compat::origin(isolate, source.name, source.line, source.column, isModule);
}

v8::MaybeLocal<v8::Script> compileScript(v8::Isolate* isolate, const SourceText& source) {
  v8::ScriptOrigin origin = originOf(isolate, source);
  return v8::Script::Compile(isolate->GetCurrentContext(), source.text, &origin);
}

// Names in the body are looked up in `scopes`, last first, before the global object.
v8::Local<v8::Function> compileFunction(v8::Isolate* isolate, const SourceText& body,
                                        std::vector<v8::Local<v8::String>> parameters,
                                        std::vector<v8::Local<v8::Object>> scopes) {
  v8::ScriptCompiler::Source source(body.text, originOf(isolate, body));
  return glue::checked(v8::ScriptCompiler::CompileFunction(isolate->GetCurrentContext(), &source,
                                                           parameters.size(), parameters.data(),
                                                           scopes.size(), scopes.data()));
}

std::vector<v8::Local<v8::Value>> promiseState(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  const v8::Promise::PromiseState state =
      value->IsPromise() ? value.As<v8::Promise>()->State() : v8::Promise::kPending;
  if (state == v8::Promise::kPending) return {v8::Integer::New(isolate, state)};
  return {v8::Integer::New(isolate, state), value.As<v8::Promise>()->Result()};
}

void explainModuleSyntax(v8::Isolate* isolate, v8::Local<v8::Object> error) {
  const std::string message = glue::toText(isolate, glue::getProperty(isolate, error, "message"));
  glue::defineProperty(
      isolate, error, "message",
      glue::toScript(isolate, message + " (for a module, name the file .mjs; in a page, write "
                                        "<script type=\"module\">)"));
}

}  // namespace

v8::MaybeLocal<v8::Module> compileModule(v8::Isolate* isolate, const SourceText& source) {
  v8::ScriptCompiler::Source compilerSource(source.text, originOf(isolate, source, true));
  return v8::ScriptCompiler::CompileModule(isolate, &compilerSource);
}

bool needsModule(v8::Isolate* isolate, const SourceText& source) {
  v8::TryCatch caught(isolate);
  if (!compileScript(isolate, source).IsEmpty() || caught.Message().IsEmpty()) return false;
  const int reachedAsScript = caught.Message()->GetStartPosition();
  caught.Reset();
  if (!compileModule(isolate, source).IsEmpty()) return true;
  return !caught.Message().IsEmpty() && caught.Message()->GetStartPosition() > reachedAsScript;
}

void runScript(v8::Isolate* isolate, ErrorReporter& errors, const SourceText& source) {
  v8::TryCatch caught(isolate);
  v8::Local<v8::Script> script;
  const bool compiled = compileScript(isolate, source).ToLocal(&script);
  if (compiled && !script->Run(isolate->GetCurrentContext()).IsEmpty()) return;
  if (caught.HasTerminated() || !caught.HasCaught()) {
    caught.ReThrow();
    throw glue::Pending();
  }
  const v8::Local<v8::Value> exception = caught.Exception();
  const v8::Local<v8::Message> message = caught.Message();
  // Newer versions of V8 compile nothing while an exception is held.
  caught.Reset();
  if (!compiled && needsModule(isolate, source)) {
    explainModuleSyntax(isolate, exception.As<v8::Object>());
  }
  errors.report(exception, message);
}

v8::Local<v8::Value> evaluateScript(v8::Isolate* isolate, const SourceText& source) {
  const v8::Local<v8::Script> script = glue::checked(compileScript(isolate, source));
  return glue::checked(script->Run(isolate->GetCurrentContext()));
}

void defineScripts(glue::Namespace native, ErrorReporter& errors) {
  v8::Isolate* isolate = native.realm().isolate();
  native
      .function("runScript", [isolate, &errors](
                                 const SourceText& source) { runScript(isolate, errors, source); })
      .function("promiseState",
                [isolate](v8::Local<v8::Value> value) { return promiseState(isolate, value); })
      .function("compileFunction",
                [isolate](const SourceText& body, std::vector<v8::Local<v8::String>> parameters,
                          std::vector<v8::Local<v8::Object>> scopes) {
                  return compileFunction(isolate, body, std::move(parameters), std::move(scopes));
                });
}

}  // namespace webcl::host
