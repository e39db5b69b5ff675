#include "base/file_policy.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <filesystem>

#include "base/descriptor.h"
#include "base/text.h"

namespace webcl::base {
namespace {

namespace fs = std::filesystem;

struct Access {
  std::string_view verb;
  std::string_view option;
};
constexpr Access kReading{"read", "--allow-read"};
constexpr Access kWriting{"write", "--allow-write"};

[[noreturn]] void fail(const Access& access, const std::string& path, int number,
                       const std::string& reason = {}) {
  throw FileError(number,
                  concat("cannot ", access.verb, " ", path, ": ",
                         reason.empty() ? std::generic_category().message(number) : reason));
}

void grant(std::vector<std::string>& grants, const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (!error) grants.push_back((real.has_filename() ? real : real.parent_path()).string());
}

bool covers(const fs::path& granted, const fs::path& path) {
  return std::mismatch(granted.begin(), granted.end(), path.begin(), path.end()).first ==
         granted.end();
}

struct OpenFile {
  Descriptor descriptor;
  uint64_t size;
};

OpenFile openGranted(const std::vector<std::string>& grants, const Access& access,
                     const std::string& path, int flags) {
  if (path.empty() || path.find('\0') != std::string::npos) {
    fail(access, "a file", EINVAL, "its name is empty or holds a NUL character");
  }
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  if (error) fail(access, path, error.value());
  if (std::none_of(grants.begin(), grants.end(),
                   [&](const std::string& granted) { return covers(granted, real); })) {
    fail(access, path, EACCES,
         concat("the script has no permission; grant it with ", access.option, " ",
                real.parent_path().string()));
  }
  // After a missing folder `real` is only text, and "missing/../link/file" would follow the link.
  if (!fs::is_directory(absolute.parent_path(), error)) {
    fail(access, path, error ? error.value() : ENOTDIR);
  }
  // O_NOFOLLOW stops a dangling link, and O_NONBLOCK a pipe that nobody has opened.
  Descriptor file(::open(real.c_str(), flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) {
    if (errno != ELOOP) fail(access, path, errno);
    fail(access, path, EACCES, "the script has no permission to follow a link to a missing file");
  }
  if (S_ISDIR(status.st_mode)) fail(access, path, EISDIR);
  if (!S_ISREG(status.st_mode)) fail(access, path, EINVAL, "it is not a regular file");
  return {std::move(file), static_cast<uint64_t>(status.st_size)};
}

void writeGranted(const std::vector<std::string>& grants, const std::string& path, int flags,
                  uint64_t offset, std::span<const std::byte> bytes) {
  const OpenFile file = openGranted(grants, kWriting, path, O_WRONLY | O_CREAT | flags);
  if (lseek(file.descriptor.get(), static_cast<off_t>(offset), SEEK_SET) < 0 ||
      !writeAll(file.descriptor.get(), bytes)) {
    fail(kWriting, path, errno);
  }
}

}  // namespace

std::string FileError::code() const {
  std::array<char, 32> name{};
  return uv_err_name_r(uv_translate_sys_error(number_), name.data(), name.size());
}

void FilePolicy::allowReading(const std::string& path) {
  grant(readable_, path);
}

void FilePolicy::allowWriting(const std::string& path) {
  grant(writable_, path);
}

ByteView FilePolicy::read(const std::string& path, const ByteRange& range) const {
  const OpenFile file = openGranted(readable_, kReading, path, O_RDONLY);
  const uint64_t available = file.size - std::min(range.offset, file.size);
  const uint64_t wanted = std::min(range.length.value_or(available), available);
  if (wanted > kMaxReadSize) {
    fail(kReading, path, EFBIG,
         concat(wanted, " bytes is over the limit of 2 GiB at a time; read it in ranges"));
  }
  ByteView bytes = allocateZeroed(wanted);
  if (readWatcher_) readWatcher_(path, bytes);
  for (bytes.size = 0; bytes.size < wanted;) {
    const ssize_t count = pread(file.descriptor.get(), bytes.data + bytes.size, wanted - bytes.size,
                                static_cast<off_t>(range.offset + bytes.size));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail(kReading, path, errno);
    bytes.size += std::max<ssize_t>(count, 0);
  }
  return bytes;
}

void FilePolicy::write(const std::string& path, std::span<const std::byte> bytes) const {
  writeGranted(writable_, path, O_TRUNC, 0, bytes);
}

void FilePolicy::append(const std::string& path, std::span<const std::byte> bytes) const {
  writeGranted(writable_, path, O_APPEND, 0, bytes);
}

void FilePolicy::writeAt(const std::string& path, uint64_t offset,
                         std::span<const std::byte> bytes) const {
  writeGranted(writable_, path, 0, offset, bytes);
}

}  // namespace webcl::base
