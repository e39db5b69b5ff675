#include "web/streams.h"

#include <algorithm>

#include "base/file_policy.h"

namespace webcl::web {
namespace {

using Writer = std::function<void(std::string_view)>;

void defineWriter(glue::Namespace native, std::string_view name, const Writer& write) {
  native.function(name, [write](const std::string& text) { write(text); })
      .function(name, [write](const base::ByteView& bytes) {
        write({reinterpret_cast<const char*>(bytes.data), bytes.size});
      });
}

// Reads until it has `length` bytes or the input ends.
base::ByteView readInput(const Streams& streams, uint64_t length) {
  constexpr uint64_t kChunk = 1 << 16;
  auto bytes = std::make_shared<std::vector<char>>();
  for (size_t count = 1; count > 0 && bytes->size() < length;) {
    const size_t filled = bytes->size();
    bytes->resize(filled + std::min(kChunk, length - filled));
    count = streams.input(std::span(*bytes).subspan(filled));
    bytes->resize(filled + count);
    if (bytes->size() > base::FilePolicy::kMaxReadSize) {
      throw glue::RangeError("standard input is over the limit of 2 GiB at a time; give a length");
    }
  }
  return {bytes, reinterpret_cast<std::byte*>(bytes->data()), bytes->size()};
}

}  // namespace

void defineStreams(glue::Namespace native, const Streams& streams) {
  defineWriter(native, "writeOutput", streams.output);
  defineWriter(native, "writeError", streams.error);
  native.function("readInput", [streams](std::optional<int64_t> length) {
    return readInput(streams, length.value_or(INT64_MAX));
  });
}

}  // namespace webcl::web
