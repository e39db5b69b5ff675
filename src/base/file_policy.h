#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/byte_view.h"

namespace webcl::base {

class FileError : public std::runtime_error {
 public:
  FileError(int number, const std::string& message)
      : std::runtime_error(message), number_(number) {}

  // As in errno.h: "ENOENT", or "EACCES" for what the policy refuses.
  std::string code() const;

 private:
  int number_;
};

struct ByteRange {
  uint64_t offset = 0;
  std::optional<uint64_t> length;
};

// Every file that a script reads or writes goes through here. Paths are compared after symbolic
// links and ".." are resolved. Failures throw FileError.
class FilePolicy {
 public:
  static constexpr uint64_t kMaxReadSize = uint64_t{2} << 30;

  // A grant is a folder with all below it, or one file.
  void allowReading(const std::string& path);
  void allowWriting(const std::string& path);

  // Sees each read before its bytes are fetched. It may throw, or replace their owner.
  using ReadWatcher = std::function<void(const std::string& path, ByteView& bytes)>;
  void watchReads(ReadWatcher watcher) { readWatcher_ = std::move(watcher); }

  ByteView read(const std::string& path, const ByteRange& range = {}) const;

  // Replaces the file's contents.
  void write(const std::string& path, std::span<const std::byte> bytes) const;
  void append(const std::string& path, std::span<const std::byte> bytes) const;
  // Keeps the rest of the file.
  void writeAt(const std::string& path, uint64_t offset, std::span<const std::byte> bytes) const;

 private:
  std::vector<std::string> readable_;
  std::vector<std::string> writable_;
  ReadWatcher readWatcher_;
};

}  // namespace webcl::base
