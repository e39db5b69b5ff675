#include "webcl/host.h"

#include <fcntl.h>

#include <filesystem>

#include "base/descriptor.h"
#include "base/text.h"
#include "host/instance.h"

namespace webcl {
namespace {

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

}  // namespace

std::string_view version() {
  return WEBCL_VERSION;
}

Host::Host(HostOptions options) : instance_(std::make_unique<Instance>(std::move(options))) {}

Host::~Host() = default;

Result Host::runScript(std::string_view source, std::string_view name) {
  return instance_->enter([&] {
    host::runScript(instance_->isolate(), instance_->errors(), prepare(*instance_, source, name));
  });
}

Result Host::runModule(std::string_view source, std::string_view name) {
  return instance_->enter([&] { instance_->modules().run(prepare(*instance_, source, name)); });
}

Result Host::runFile(const std::string& path) {
  return instance_->enter([&] {
    const base::ByteView bytes = readProgram(path);
    // What a program imports lies beside the file itself, and not beside a link to it.
    namespace fs = std::filesystem;
    const bool isLink = fs::is_symlink(path) && fs::is_regular_file(path);
    const fs::path place = isLink ? fs::canonical(path) : fs::absolute(path);
    instance_->setProgramFolder(place.parent_path());
    instance_->builtins().call("loader", "runFile", place.string(), bytes);
  });
}

Result Host::runLoop() {
  return instance_->runLoop();
}

void Host::terminate() {
  instance_->terminate();
}

}  // namespace webcl
