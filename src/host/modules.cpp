#include "host/modules.h"

#include <filesystem>
#include <set>

#include "host/instance.h"

namespace webcl::host {
namespace {

using glue::checked;

std::vector<v8::Local<v8::String>> namesOf(v8::Local<v8::Context> context,
                                           v8::Local<v8::Object> exports) {
  const v8::Local<v8::Array> keys = checked(exports->GetOwnPropertyNames(context));
  std::vector<v8::Local<v8::String>> names;
  names.reserve(keys->Length());
  for (uint32_t index = 0; index < keys->Length(); ++index) {
    names.push_back(checked(checked(keys->Get(context, index))->ToString(context)));
  }
  return names;
}

void returnData(const v8::FunctionCallbackInfo<v8::Value>& info) {
  info.GetReturnValue().Set(info.Data().As<v8::Value>());
}

}  // namespace

Modules::Modules(Builtins& builtins, ErrorReporter& errors)
    : builtins_(builtins),
      errors_(errors),
      realm_(builtins.native().realm()),
      isolate_(realm_.isolate()) {
  builtins.native()
      .method("runModule", *this, &Modules::run)
      .method("evaluateImport", *this, &Modules::import);
}

template <class Start>
v8::Local<v8::Promise> Modules::rejectingOnThrow(const Start& start) {
  v8::Local<v8::Value> exception;
  {
    v8::TryCatch caught(isolate_);
    try {
      return start();
    } catch (const glue::Pending&) {
      if (!caught.HasCaught() || caught.HasTerminated()) {
        caught.ReThrow();
        throw;
      }
      exception = caught.Exception();
    }
  }
  const auto resolver = checked(v8::Promise::Resolver::New(realm_.context()));
  checked(resolver->Reject(realm_.context(), exception));
  return resolver->GetPromise();
}

v8::Local<v8::Promise> Modules::run(const SourceText& source) {
  const std::string name = glue::toUtf8(isolate_, source.name);
  const v8::Local<v8::Promise> promise = rejectingOnThrow([&] {
    Record& record = add(name, checked(compileModule(isolate_, source)));
    // So that a cycle of imports comes back to this module, and does not run the file again.
    byName_.emplace(name, &record);
    const v8::Local<v8::Promise> evaluated = evaluate(record);
    lastRun_ = &record;
    return evaluated;
  });
  if (promise->State() == v8::Promise::kPending) {
    started_.emplace_back(name, v8::Global<v8::Promise>(isolate_, promise));
  }
  return promise;
}

v8::Local<v8::Value> Modules::takeLastExports() {
  const Record* record = std::exchange(lastRun_, nullptr);
  if (record == nullptr) return v8::Undefined(isolate_);
  return record->module.Get(isolate_)->GetModuleNamespace();
}

void Modules::define(const std::string& name, v8::Local<v8::Value> contents) {
  if (name.empty() || name.starts_with('.') || name == "webcl" || name.starts_with("webcl/")) {
    throw glue::TypeError("a module cannot be named \"" + name +
                          "\": the name is empty, starts with a dot, or is one of WebCL's own");
  }
  defined_[name].Reset(isolate_, contents);
  byName_.erase(name);
}

v8::Local<v8::Promise> Modules::import(const std::string& specifier, const std::string& referrer) {
  return rejectingOnThrow([&] {
    Record& record = load(specifier, referrer);
    const v8::Local<v8::Promise> evaluated = evaluate(record);
    const v8::Local<v8::Value> exports = record.module.Get(isolate_)->GetModuleNamespace();
    return checked(evaluated->Then(
        realm_.context(), checked(v8::Function::New(realm_.context(), returnData, exports))));
  });
}

void Modules::fillImportMeta(v8::Local<v8::Module> module, v8::Local<v8::Object> meta) {
  builtins_.call("loader", "fillImportMeta", meta, recordOf(module).name);
}

std::string Modules::takeUnsettled() {
  for (const auto& [name, promise] : std::exchange(started_, {})) {
    if (promise.Get(isolate_)->State() == v8::Promise::kPending) return name;
  }
  return {};
}

Modules::Record& Modules::add(const std::string& name, v8::Local<v8::Module> module) {
  Record& record = records_.emplace_back(Record{name, {isolate_, module}, {}, {}});
  byHash_.emplace(module->GetIdentityHash(), &record);
  return record;
}

Modules::Record& Modules::recordOf(v8::Local<v8::Module> module) {
  for (auto [entry, end] = byHash_.equal_range(module->GetIdentityHash()); entry != end; ++entry) {
    if (entry->second->module == module) return *entry->second;
  }
  throw std::logic_error("a module has no record");
}

std::string Modules::resolve(const std::string& specifier, const std::string& referrer) {
  namespace fs = std::filesystem;
  std::string name =
      specifier.starts_with('.')
          ? (fs::path(referrer).parent_path() / specifier).lexically_normal().string()
          : specifier;
  if (defined_.contains(name)) return name;
  return glue::toText(isolate_, builtins_.call("loader", "resolveModule", specifier, referrer));
}

Modules::Record& Modules::load(const std::string& specifier, const std::string& referrer) {
  const std::string name = resolve(specifier, referrer);
  if (const auto known = byName_.find(name); known != byName_.end()) return *known->second;

  const auto defined = defined_.find(name);
  const v8::Local<v8::Value> contents =
      defined != defined_.end() ? defined->second.Get(isolate_)
                                : builtins_.call("loader", "readModule", name, referrer);
  if (contents->IsObject()) return *(byName_[name] = &addBuiltin(name, contents.As<v8::Object>()));
  errors_.rememberSource(name, glue::toText(isolate_, contents));
  const SourceText source{contents.As<v8::String>(), glue::toScript(isolate_, name)};
  Record& record = add(name, checked(compileModule(isolate_, source)));
  return *(byName_[name] = &record);
}

Modules::Record& Modules::addBuiltin(const std::string& name, v8::Local<v8::Object> exports) {
  Record& record = add(
      name, glue::compat::syntheticModule(isolate_, glue::toScript(isolate_, name),
                                          namesOf(realm_.context(), exports), onEvaluateBuiltin));
  record.exports.Reset(isolate_, exports);
  return record;
}

void Modules::loadImports(Record& root) {
  std::vector<Record*> waiting{&root};
  std::set<Record*> seen{&root};
  while (!waiting.empty()) {
    Record& record = *waiting.back();
    waiting.pop_back();
    const v8::Local<v8::Module> module = record.module.Get(isolate_);
    if (module->GetStatus() != v8::Module::kUninstantiated) continue;
    for (const v8::Local<v8::String> requested : glue::compat::specifiersOf(isolate_, module)) {
      const std::string specifier = glue::toUtf8(isolate_, requested);
      Record* imported = &load(specifier, record.name);
      record.imports[specifier] = imported;
      if (seen.insert(imported).second) waiting.push_back(imported);
    }
  }
}

v8::Local<v8::Promise> Modules::evaluate(Record& record) {
  const v8::Local<v8::Module> module = record.module.Get(isolate_);
  if (module->GetStatus() == v8::Module::kUninstantiated) {
    loadImports(record);
    checked(module->InstantiateModule(realm_.context(), onResolve));
  }
  return checked(module->Evaluate(realm_.context())).As<v8::Promise>();
}

v8::MaybeLocal<v8::Module> Modules::onResolve(v8::Local<v8::Context>,
                                              v8::Local<v8::String> specifier,
                                              v8::Local<v8::FixedArray>,
                                              v8::Local<v8::Module> referrer) {
  Modules& modules = Host::Instance::current().modules();
  v8::MaybeLocal<v8::Module> module;
  modules.realm_.guard([&] {
    const std::string key = glue::toUtf8(modules.isolate_, specifier);
    module = modules.recordOf(referrer).imports.at(key)->module.Get(modules.isolate_);
  });
  return module;
}

v8::MaybeLocal<v8::Value> Modules::onEvaluateBuiltin(v8::Local<v8::Context> context,
                                                     v8::Local<v8::Module> module) {
  Modules& modules = Host::Instance::current().modules();
  v8::MaybeLocal<v8::Value> done;
  modules.realm_.guard([&] {
    const v8::Local<v8::Object> exports = modules.recordOf(module).exports.Get(modules.isolate_);
    for (const v8::Local<v8::String> name : namesOf(context, exports)) {
      checked(module->SetSyntheticModuleExport(modules.isolate_, name,
                                               checked(exports->Get(context, name))));
    }
    const auto resolver = checked(v8::Promise::Resolver::New(context));
    checked(resolver->Resolve(context, v8::Undefined(modules.isolate_)));
    done = resolver->GetPromise();
  });
  return done;
}

}  // namespace webcl::host
