#include "boundary.h"
#include "webcl/opencl.h"

using namespace webcl;
using namespace webcl::capi;

// NOLINTBEGIN(readability-identifier-naming)

struct webcl_host : Host {
  using Host::Host;
};

struct webcl_loan {
  Loan loan;
};

namespace {

Host& hostOf(webcl_host* host) {
  return *required(host, "the host");
}

const char* sourceOf(const char* source) {
  return required(source, "the source");
}

const char* nameOf(const char* name) {
  return required(name, "the name");
}

const char* nameOr(const char* name, const char* otherwise) {
  return name != nullptr ? name : otherwise;
}

}  // namespace

const char* webcl_version() {
  static const std::string kVersion(version());
  return kVersion.c_str();
}

webcl_host* webcl_host_new(const webcl_options* options) {
  return valueOr<webcl_host*>(
      nullptr, [&] { return options != nullptr ? new webcl_host(*options) : new webcl_host(); });
}

void webcl_host_free(webcl_host* host) {
  delete host;
}

int webcl_run_script(webcl_host* host, const char* source, const char* name, webcl_value** result) {
  return report(result,
                [&] { return hostOf(host).runScript(sourceOf(source), nameOr(name, "[script]")); });
}

int webcl_evaluate(webcl_host* host, const char* source, const char* name, webcl_value** result) {
  return report(result,
                [&] { return hostOf(host).evaluate(sourceOf(source), nameOr(name, "[script]")); });
}

int webcl_run_module(webcl_host* host, const char* source, const char* name, webcl_value** result) {
  return report(result,
                [&] { return hostOf(host).runModule(sourceOf(source), nameOr(name, "[module]")); });
}

int webcl_run_page(webcl_host* host, const char* html, const char* path, webcl_value** result) {
  return report(result,
                [&] { return hostOf(host).runPage(sourceOf(html), nameOr(path, "page.html")); });
}

int webcl_run_file(webcl_host* host, const char* path, webcl_value** result) {
  return report(result, [&] { return hostOf(host).runFile(required(path, "the path")); });
}

int webcl_expose(webcl_host* host, const char* name, const webcl_value* value,
                 webcl_value** result) {
  return report(result, [&] { return hostOf(host).expose(nameOf(name), fromC(value)); });
}

int webcl_define_module(webcl_host* host, const char* name, const webcl_value* contents,
                        webcl_value** result) {
  return report(result, [&] {
    const Value& given = fromC(contents);
    return given.type() == Value::Type::String
               ? hostOf(host).defineModule(nameOf(name), given.as<std::string>())
               : hostOf(host).defineModule(nameOf(name), given.as<Value::Object>());
  });
}

int webcl_import_module(webcl_host* host, const char* specifier, webcl_value** result) {
  return report(result, [&] { return hostOf(host).importModule(nameOf(specifier)); });
}

webcl_value* webcl_global(webcl_host* host) {
  return valueOr<webcl_value*>(nullptr, [&] { return give(hostOf(host).global()); });
}

int webcl_get(webcl_host* host, const webcl_value* object, const char* name, webcl_value** result) {
  return report(result, [&] { return hostOf(host).get(fromC(object), nameOf(name)); });
}

int webcl_set(webcl_host* host, const webcl_value* object, const char* name,
              const webcl_value* value, webcl_value** result) {
  return report(result,
                [&] { return hostOf(host).set(fromC(object), nameOf(name), fromC(value)); });
}

int webcl_call(webcl_host* host, const webcl_value* function, const webcl_value* const* arguments,
               size_t count, webcl_value** result) {
  return report(result,
                [&] { return hostOf(host).call(fromC(function), fromC(arguments, count)); });
}

int webcl_call_method(webcl_host* host, const webcl_value* object, const char* name,
                      const webcl_value* const* arguments, size_t count, webcl_value** result) {
  return report(result, [&] {
    return hostOf(host).callMethod(fromC(object), nameOf(name), fromC(arguments, count));
  });
}

int webcl_await(webcl_host* host, const webcl_value* promise, webcl_value** result) {
  return report(result, [&] { return hostOf(host).await(fromC(promise)); });
}

int webcl_run_loop(webcl_host* host, webcl_value** result) {
  return report(result, [&] { return hostOf(host).runLoop(); });
}

int webcl_run_turn(webcl_host* host, webcl_value** result) {
  return report(result, [&] { return hostOf(host).runTurn(); });
}

int webcl_has_pending_work(webcl_host* host) {
  return host != nullptr && host->hasPendingWork() ? 1 : 0;
}

int webcl_descriptor(webcl_host* host) {
  return valueOr(-1, [&] { return hostOf(host).descriptor(); });
}

int webcl_devices(webcl_host* host, webcl_value** result) {
  return report(result, [&] { return hostOf(host).devices(); });
}

int webcl_set_time_limit(webcl_host* host, uint64_t milliseconds) {
  return report(nullptr, [&] {
    hostOf(host).setTimeLimit(
        std::chrono::milliseconds(std::min<uint64_t>(milliseconds, INT64_MAX)));
    return Result();
  });
}

void webcl_terminate(webcl_host* host) {
  if (host != nullptr) host->terminate();
}

webcl_loan* webcl_lend(webcl_host* host, int element_type, void* elements, size_t length,
                       void* user, webcl_release release) {
  return valueOr<webcl_loan*>(nullptr, [&] {
    const std::span<std::byte> bytes = bytesFromC(element_type, elements, length);
    return new webcl_loan{
        hostOf(host).lend(elementTypeFromC(element_type), bytes, holdUser(user, release))};
  });
}

const webcl_value* webcl_loan_array(const webcl_loan* loan) {
  return loan != nullptr ? toC(loan->loan.array()) : nullptr;
}

int webcl_loan_take_back(webcl_loan* loan, webcl_value** result) {
  return report(result, [&] { return required(loan, "the loan")->loan.takeBack(); });
}

void webcl_loan_free(webcl_loan* loan) {
  delete loan;
}

int webcl_adopt_context(webcl_host* host, void* context, webcl_value** result) {
  return report(result, [&] { return adopt(hostOf(host), static_cast<_cl_context*>(context)); });
}

int webcl_adopt_queue(webcl_host* host, void* queue, webcl_value** result) {
  return report(result,
                [&] { return adopt(hostOf(host), static_cast<_cl_command_queue*>(queue)); });
}

int webcl_adopt_buffer(webcl_host* host, void* buffer, webcl_value** result) {
  return report(result, [&] { return adopt(hostOf(host), static_cast<_cl_mem*>(buffer)); });
}

// NOLINTEND(readability-identifier-naming)
