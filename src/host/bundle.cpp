#include "host/bundle.h"

#include <array>

#include "base/text.h"

namespace webcl::host {
namespace {

class StaticText final : public v8::String::ExternalOneByteStringResource {
 public:
  explicit StaticText(std::string_view text) : text_(text) {}
  const char* data() const override { return text_.data(); }
  size_t length() const override { return text_.size(); }

 private:
  std::string_view text_;
};

}  // namespace

v8::Local<v8::Function> compileBundle(v8::Isolate* isolate, const Bundle& bundle) {
  using Compiler = v8::ScriptCompiler;
  const bool cached = !bundle.codeCache.empty();
  Compiler::Source source(
      glue::checked(v8::String::NewExternalOneByte(isolate, new StaticText(bundle.source))),
      glue::compat::origin(isolate,
                           glue::toScript(isolate, base::concat(kBundlePrefix, bundle.name))),
      cached ? new Compiler::CachedData(reinterpret_cast<const uint8_t*>(bundle.codeCache.data()),
                                        static_cast<int>(bundle.codeCache.size()))
             : nullptr);
  std::array parameters{glue::toScript(isolate, "native"), glue::toScript(isolate, "module")};
  return glue::checked(Compiler::CompileFunction(
      isolate->GetCurrentContext(), &source, parameters.size(), parameters.data(), 0, nullptr,
      cached ? Compiler::kConsumeCodeCache : Compiler::kEagerCompile));
}

}  // namespace webcl::host
