#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "host/scripts.h"

namespace webcl::host {

// Loads ES modules. A module's name is its path, or "webcl" or "webcl/..." for one of ours;
// js/runtime/loader.ts says what a specifier means and reads the file.
class Modules {
 public:
  Modules(Builtins& builtins, ErrorReporter& errors);

  // Evaluates source as a module. What it throws, now or later, rejects the promise.
  v8::Local<v8::Promise> run(const SourceText& source);

  // The namespace of the module that was given to run() since the last call, or undefined.
  v8::Local<v8::Value> takeLastExports();

  // For the application's modules. `contents` is the source, or an object with the exports.
  void define(const std::string& name, v8::Local<v8::Value> contents);

  // The promise is of the module's namespace. No module may be in the middle of its evaluation.
  v8::Local<v8::Promise> import(const std::string& specifier, const std::string& referrer);

  void fillImportMeta(v8::Local<v8::Module> module, v8::Local<v8::Object> meta);

  // The name of a module given to run() that still waits at a top-level await, or "".
  std::string takeUnsettled();

 private:
  struct Record {
    std::string name;
    v8::Global<v8::Module> module;
    std::map<std::string, Record*> imports;
    v8::Global<v8::Object> exports;  // of a built-in module
  };

  Record& add(const std::string& name, v8::Local<v8::Module> module);
  Record& recordOf(v8::Local<v8::Module> module);
  std::string resolve(const std::string& specifier, const std::string& referrer);
  Record& load(const std::string& specifier, const std::string& referrer);
  Record& addBuiltin(const std::string& name, v8::Local<v8::Object> exports);
  void loadImports(Record& root);
  v8::Local<v8::Promise> evaluate(Record& record);
  template <class Start>
  v8::Local<v8::Promise> rejectingOnThrow(const Start& start);

  static v8::MaybeLocal<v8::Module> onResolve(v8::Local<v8::Context> context,
                                              v8::Local<v8::String> specifier,
                                              v8::Local<v8::FixedArray> attributes,
                                              v8::Local<v8::Module> referrer);
  static v8::MaybeLocal<v8::Value> onEvaluateBuiltin(v8::Local<v8::Context> context,
                                                     v8::Local<v8::Module> module);

  Builtins& builtins_;
  ErrorReporter& errors_;
  glue::Realm& realm_;
  v8::Isolate* isolate_;
  std::map<std::string, v8::Global<v8::Value>> defined_;
  std::deque<Record> records_;
  Record* lastRun_ = nullptr;
  std::map<std::string, Record*> byName_;
  std::unordered_multimap<int, Record*> byHash_;
  std::vector<std::pair<std::string, v8::Global<v8::Promise>>> started_;
};

}  // namespace webcl::host
