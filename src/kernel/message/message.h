#pragma once

// What the object model and the front end, the program webcl-kernel, say to each other. The model
// sends a Request. The front end asks for any number of files, and then sends its Translation.

#include <array>
#include <map>

#include "message/proof.h"
#include "message/signature.h"

namespace webcl::message {

struct Request {
  std::string source;
  // Preprocessor lines that come first.
  std::string directives;
  // Where #include looks. With none, it finds nothing.
  std::vector<std::string> includeFolders;
  // Options of clBuildProgram.
  std::vector<std::string> flags;
  // The driver's names of the extensions that the source may use.
  std::vector<std::string> extensions;
  bool strict = false;
  bool forCpu = false;
  bool guarded = true;
  bool reportBounds = false;
  // Loops poll a flag of the host's.
  bool stoppable = false;

  // For a second translation, of one kernel: the sites that keep their tests whatever is proved.
  std::string onlyKernel;
  std::vector<Site> doubtedSites;
};

struct Place {
  std::string file;   // empty for the source itself
  uint32_t line = 0;  // from 1; 0 if there is no place
  uint32_t column = 0;
  std::string lineText;
};

struct Diagnostic {
  std::string severity;  // "error", "warning" or "note"
  Place place;
  std::string text;
};

// The record that a launch fills in at its first stray access, if bounds are reported.
struct Stray {
  uint32_t taken;
  Site site;
  uint32_t object;
  uint32_t workItem[3];
  int64_t offset;
  uint64_t length;
};

// The part of the driver's memory that a pointer argument stands for, in bytes. Only a global
// pointer's has a start.
struct Extent {
  uint64_t start = 0;
  uint64_t length = 0;

  bool operator==(const Extent&) const = default;
};

// For the report of a Stray.
struct AccessInfo {
  Place place;
  bool writes = false;
};
struct ObjectInfo {
  std::string description;
  uint64_t elementSize = 1;
};

struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  // From reqd_work_group_size; all 0 without it.
  std::array<size_t, 3> requiredGroup{};
  // Bytes for each work-item, and for each group apart from the `local` arguments.
  uint64_t privateMemory = 0;
  uint64_t localMemory = 0;
  // False if no result can depend on how the work-items are grouped.
  bool observesGroup = false;

  // Its name in the driver's text. If that is guarded, the parameters are followed by the Extent of
  // each pointer; then, where the request asks for them, by global pointers to the stop flag, a
  // uint, and to a Stray.
  std::string entry;
  // A launch for which this fails needs a translation in which the failed sites are doubted.
  Proof proof;
  std::map<uint32_t, ObjectInfo> objects;
};

// The contents of each file that was asked for, or nothing where there was none.
using Files = std::map<std::string, std::optional<std::string>>;

struct Translation {
  bool succeeded = false;
  // The driver's name of an extension that the source needs and may not use.
  std::string missingExtension;
  std::vector<Diagnostic> diagnostics;
  // All that the driver is given.
  std::string text;
  std::vector<std::string> flags;
  std::vector<Kernel> kernels;
  std::map<Site, AccessInfo> accesses;
  Files files;
};

// A guarded `local` argument is cleared by words, so the driver is given a multiple of this.
constexpr size_t kLocalMemoryGrain = 4;
constexpr size_t wholeGrains(size_t bytes) {
  return (bytes + kLocalMemoryGrain - 1) / kLocalMemoryGrain * kLocalMemoryGrain;
}

// Of the source, and of each file that it includes.
constexpr size_t kLargestSource = 16 << 20;
// Of the front end's process.
constexpr uint64_t kMostSeconds = 20;
constexpr uint64_t kMostMemory = uint64_t{2} << 30;
constexpr int kOutOfMemoryStatus = 3;

// Either the path of a file that the front end wants, or its last word.
struct Reply {
  std::string wantedFile;
  Translation translation;
};

// For Request, Reply, Translation and std::optional<std::string>. Decoding throws std::exception.
template <class Message>
std::string encode(const Message& message);
template <class Message>
Message decode(const std::string& bytes);

// One message on a socket. They are false, or empty, once the other side has gone.
bool send(int socket, const std::string& bytes);
std::optional<std::string> receive(int socket);

}  // namespace webcl::message
