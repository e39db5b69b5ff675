#include "webcl/host.h"

#include <fcntl.h>

#include <filesystem>

#include "base/descriptor.h"
#include "base/text.h"
#include "host/instance.h"

namespace webcl {
namespace {

namespace fs = std::filesystem;

constexpr auto kMayNest = Host::Instance::Nesting::Allowed;

// Reads with the application's rights, and to the end, so that a pipe will do.
base::ByteView readProgram(const std::string& path) {
  constexpr size_t kChunk = 1 << 16;
  constexpr size_t kMaxSize = 256 << 20;
  const base::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  auto bytes = std::make_shared<std::vector<std::byte>>();
  for (ssize_t count = 1; count != 0;) {
    const size_t filled = bytes->size();
    bytes->resize(filled + kChunk);
    count = file ? read(file.get(), bytes->data() + filled, kChunk) : -1;
    if (count < 0 && errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);
    }
    bytes->resize(filled + std::max<ssize_t>(count, 0));
    if (bytes->size() > kMaxSize) throw std::length_error(path + " is over the limit of 256 MiB");
  }
  return {bytes, bytes->data(), bytes->size()};
}

host::SourceText prepare(Host::Instance& instance, std::string_view source, std::string_view name) {
  instance.errors().rememberSource(std::string(name), std::string(source));
  return {glue::toScript(instance.isolate(), source), glue::toScript(instance.isolate(), name)};
}

void runProgram(Host::Instance& instance, const fs::path& place, const base::ByteView& bytes) {
  instance.setProgramFolder(place.parent_path());
  instance.modules().takeLastExports();
  instance.builtins().call("loader", "runFile", place.string(), bytes);
  instance.setValue(instance.exchange().fromScript(instance.modules().takeLastExports()));
}

v8::Local<v8::Object> objectOf(Host::Instance& instance, const Value& value) {
  const v8::Local<v8::Value> object = instance.exchange().toScript(value);
  if (object->IsObject()) return object.As<v8::Object>();
  throw glue::TypeError("expected an object, but got " +
                        glue::describe(instance.isolate(), object));
}

void invoke(Host::Instance& instance, v8::Local<v8::Function> function,
            v8::Local<v8::Value> receiver, Value::Arguments arguments) {
  constexpr size_t kUsualCount = 8;
  constexpr size_t kLargestCount = 65535;
  if (arguments.size() > kLargestCount) {
    throw glue::RangeError(base::concat("a call can have ", kLargestCount, " arguments at most"));
  }
  std::array<v8::Local<v8::Value>, kUsualCount> few;
  std::vector<v8::Local<v8::Value>> many(arguments.size() > kUsualCount ? arguments.size() : 0);
  v8::Local<v8::Value>* converted = many.empty() ? few.data() : many.data();
  host::Exchange& exchange = instance.exchange();
  for (size_t index = 0; index < arguments.size(); ++index) {
    converted[index] = exchange.toScript(arguments[index]);
  }
  instance.setValue(exchange.fromScript(glue::checked(function->Call(
      instance.realm().context(), receiver, static_cast<int>(arguments.size()), converted))));
}

v8::Local<v8::Function> asFunction(v8::Isolate* isolate, v8::Local<v8::Value> value,
                                   std::string_view name) {
  if (value->IsFunction()) return value.As<v8::Function>();
  throw glue::TypeError(
      base::concat(name, " is ", glue::describe(isolate, value), ", not a function"));
}

}  // namespace

std::string_view version() {
  return WEBCL_VERSION;
}

Host::Host(HostOptions options) : instance_(std::make_unique<Instance>(std::move(options))) {}

Host::~Host() = default;

Result Host::runScript(std::string_view source, std::string_view name) {
  const auto run = [&] {
    host::runScript(instance_->isolate(), instance_->errors(), prepare(*instance_, source, name));
  };
  return instance_->enter(run, kMayNest);
}

Result Host::evaluate(std::string_view source, std::string_view name) {
  const auto run = [&] {
    instance_->setValue(instance_->exchange().fromScript(
        host::evaluateScript(instance_->isolate(), prepare(*instance_, source, name))));
  };
  return instance_->enter(run, kMayNest);
}

Result Host::runModule(std::string_view source, std::string_view name) {
  return instance_->enter([&] {
    host::Modules& modules = instance_->modules();
    modules.takeLastExports();
    modules.run(prepare(*instance_, source, name));
    instance_->setValue(instance_->exchange().fromScript(modules.takeLastExports()));
  });
}

Result Host::runPage(std::string_view html, const std::string& path) {
  return instance_->enter([&] {
    const std::string extension = base::lowerCase(fs::path(path).extension());
    if (extension != ".html" && extension != ".htm") {
      throw glue::TypeError("the path of a page must end in .html or .htm, unlike " + path);
    }
    // The mark overrules any charset that the page declares.
    const auto text = std::make_shared<std::string>(
        base::concat("\xEF\xBB\xBF", base::withoutByteOrderMark(html)));
    runProgram(*instance_, fs::absolute(path),
               {text, reinterpret_cast<std::byte*>(text->data()), text->size()});
  });
}

Result Host::runFile(const std::string& path) {
  return instance_->enter([&] {
    const base::ByteView bytes = readProgram(path);
    // What a program imports lies beside the file itself, and not beside a link to it.
    const bool isLink = fs::is_symlink(path) && fs::is_regular_file(path);
    runProgram(*instance_, isLink ? fs::canonical(path) : fs::absolute(path), bytes);
  });
}

Result Host::expose(std::string_view name, const Value& value) {
  return set(global(), name, value);
}

Result Host::defineModule(const std::string& name, std::string source) {
  const auto define = [&] {
    instance_->modules().define(name, instance_->exchange().toScript(std::move(source)));
  };
  return instance_->enter(define, kMayNest);
}

Result Host::defineModule(const std::string& name, const Value::Object& exports) {
  return instance_->enter(
      [&] { instance_->modules().define(name, instance_->exchange().toScript(exports)); },
      kMayNest);
}

Result Host::importModule(const std::string& specifier) {
  return instance_->await([&] { return instance_->modules().import(specifier, "[application]"); });
}

Value Host::global() const {
  return instance_->global();
}

Result Host::get(const Value& object, std::string_view name) {
  const auto read = [&] {
    instance_->setValue(instance_->exchange().fromScript(
        glue::getProperty(instance_->isolate(), objectOf(*instance_, object), name)));
  };
  return instance_->enter(read, kMayNest);
}

Result Host::set(const Value& object, std::string_view name, const Value& value) {
  const auto write = [&] {
    const v8::Local<v8::Object> target = objectOf(*instance_, object);
    if (object.type() != Value::Type::Reference && object.type() != Value::Type::Function) {
      throw glue::TypeError("the object is a copy of data, so no script would see the change");
    }
    // V8's own Set() says nothing of a property that is read-only.
    instance_->builtins().call("boot", "assign", target, std::string(name),
                               instance_->exchange().toScript(value, name));
  };
  return instance_->enter(write, kMayNest);
}

Result Host::call(const Value& function, Value::Arguments arguments) {
  const auto run = [&] {
    v8::Isolate* isolate = instance_->isolate();
    host::Exchange& exchange = instance_->exchange();
    v8::Local<v8::Function> callee = exchange.borrowFunction(function);
    if (callee.IsEmpty()) callee = asFunction(isolate, exchange.toScript(function), "the value");
    invoke(*instance_, callee, v8::Undefined(isolate), arguments);
  };
  // A reference fits inside a Task, which spares the call an allocation.
  return instance_->enter(std::cref(run), kMayNest);
}

Result Host::callMethod(const Value& object, std::string_view name, Value::Arguments arguments) {
  const auto run = [&] {
    v8::Isolate* isolate = instance_->isolate();
    const v8::Local<v8::Object> receiver = objectOf(*instance_, object);
    invoke(*instance_, asFunction(isolate, glue::getProperty(isolate, receiver, name), name),
           receiver, arguments);
  };
  return instance_->enter(std::cref(run), kMayNest);
}

Result Host::await(const Value& promise) {
  if (promise.type() != Value::Type::Reference) return {Outcome::Succeeded, promise, {}};
  return instance_->await([&] { return instance_->exchange().toScript(promise); });
}

Loan Host::lend(ElementType type, std::span<std::byte> memory, std::shared_ptr<void> owner) {
  Loan loan;
  loan.array_ = instance_->exchange().loans().lend({type, memory, std::move(owner)});
  return loan;
}

Result Host::runLoop() {
  return instance_->runLoop();
}

Result Host::runTurn() {
  return instance_->runTurn();
}

bool Host::hasPendingWork() const {
  return instance_->hasPendingWork();
}

int Host::descriptor() {
  return instance_->descriptor();
}

Result Host::devices() {
  const auto list = [&] {
    Value::Array all;
    for (const tools::DeviceSummary& device : tools::listDevices(*this)) {
      all.emplace_back(Value::Object{{"name", device.name},
                                     {"type", device.type},
                                     {"platform", device.platform},
                                     {"isDefault", device.isDefault}});
    }
    instance_->setValue(std::move(all));
  };
  return instance_->enter(list, kMayNest);
}

void Host::setTimeLimit(std::chrono::milliseconds limit) {
  instance_->setTimeLimit(limit);
}

void Host::terminate() {
  instance_->terminate();
}

}  // namespace webcl
