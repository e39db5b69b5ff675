#include "message/message.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sys/socket.h>

#include <cerrno>
#include <sstream>

// The structured binding fails to compile when a member is added and not listed.
#define WEBCL_MEMBERS(Type, ...)                    \
  template <class Archive>                          \
  void serialize(Archive& archive, Type& message) { \
    auto& [__VA_ARGS__] = message;                  \
    archive(__VA_ARGS__);                           \
  }

namespace webcl::message {

WEBCL_MEMBERS(NumberType, element, width)
WEBCL_MEMBERS(Parameter, name, typeName, addressQualifier, accessQualifier, kind, number,
              structureSize, pointsToConst, layout)
WEBCL_MEMBERS(IntegerType, bits, isSigned)
WEBCL_MEMBERS(Input, kind, index, byteOffset, type)
WEBCL_MEMBERS(Step, operation, a, b, type, value)
WEBCL_MEMBERS(Claim, site, value, allowed)
WEBCL_MEMBERS(Proof, inputs, steps, claims)
WEBCL_MEMBERS(Request, source, directives, includeFolders, flags, extensions, strict, forCpu,
              guarded, reportBounds, stoppable, onlyKernel, doubtedSites)
WEBCL_MEMBERS(Place, file, line, column, lineText)
WEBCL_MEMBERS(Diagnostic, severity, place, text)
WEBCL_MEMBERS(AccessInfo, place, writes)
WEBCL_MEMBERS(ObjectInfo, description, elementSize)
WEBCL_MEMBERS(Kernel, name, parameters, requiredGroup, privateMemory, localMemory, observesGroup,
              entry, proof, objects)
WEBCL_MEMBERS(Translation, succeeded, missingExtension, diagnostics, text, flags, kernels, accesses,
              files)
WEBCL_MEMBERS(Reply, wantedFile, translation)

template <class Message>
std::string encode(const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(message);
  return stream.str();
}

template <class Message>
Message decode(const std::string& bytes) {
  std::istringstream stream(bytes);
  Message message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

template std::string encode(const Request&);
template std::string encode(const Reply&);
template std::string encode(const Translation&);
template std::string encode(const std::optional<std::string>&);
template Request decode(const std::string&);
template Reply decode(const std::string&);
template Translation decode(const std::string&);
template std::optional<std::string> decode(const std::string&);

namespace {

template <class Byte, class Transfer>
bool transferAll(Byte* data, size_t size, const Transfer& transfer) {
  while (size > 0) {
    const ssize_t count = transfer(data, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    data += count;
    size -= count;
  }
  return true;
}

}  // namespace

bool send(int socket, const std::string& bytes) {
  // A write would raise SIGPIPE in the application.
  const auto put = [&](const char* data, size_t size) {
    return ::send(socket, data, size, MSG_NOSIGNAL);
  };
  const uint64_t size = bytes.size();
  return transferAll(reinterpret_cast<const char*>(&size), sizeof size, put) &&
         transferAll(bytes.data(), size, put);
}

std::optional<std::string> receive(int socket) {
  constexpr uint64_t kLargest = 1 << 30;
  const auto get = [&](char* data, size_t size) { return recv(socket, data, size, 0); };
  uint64_t size = 0;
  if (!transferAll(reinterpret_cast<char*>(&size), sizeof size, get) || size > kLargest) return {};
  std::string bytes(size, '\0');
  if (!transferAll(bytes.data(), size, get)) return {};
  return bytes;
}

}  // namespace webcl::message
