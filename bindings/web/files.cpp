#include "web/files.h"

namespace webcl::web {
namespace {

std::span<const std::byte> spanOf(const base::ByteView& bytes) {
  return {bytes.data, bytes.size};
}

v8::Local<v8::Value> translateFileError(const std::exception& error, const glue::Call& call) {
  const auto* fileError = dynamic_cast<const base::FileError*>(&error);
  if (fileError == nullptr) return {};
  v8::Isolate* isolate = call.realm.isolate();
  const v8::Local<v8::Value> exception =
      v8::Exception::Error(glue::toScript(isolate, error.what()));
  glue::defineProperty(isolate, exception.As<v8::Object>(), "code",
                       glue::toScript(isolate, fileError->code()));
  return exception;
}

}  // namespace

void defineFiles(glue::Namespace native, const base::FilePolicy& policy) {
  using base::ByteView;
  native.realm().addErrorTranslator(translateFileError);
  native
      .function("readFile",
                [&policy](const std::string& path, std::optional<int64_t> offset,
                          std::optional<int64_t> length) {
                  return policy.read(path, {static_cast<uint64_t>(offset.value_or(0)), length});
                })
      .function("writeFile",
                [&policy](const std::string& path, const ByteView& bytes) {
                  policy.write(path, spanOf(bytes));
                })
      .function("appendFile",
                [&policy](const std::string& path, const ByteView& bytes) {
                  policy.append(path, spanOf(bytes));
                })
      .function("writeFileAt",
                [&policy](const std::string& path, int64_t offset, const ByteView& bytes) {
                  policy.writeAt(path, offset, spanOf(bytes));
                });
}

}  // namespace webcl::web
