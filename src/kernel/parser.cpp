#include "kernel/parser.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <filesystem>

#include "base/text.h"
#include "kernel/lowering.h"

// Clang's types and macros of OpenCL C, from its own package.
asm(".pushsection .rodata\n"
    "webclBaseHeader: .incbin \"" WEBCL_OPENCL_BASE_HEADER
    "\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char webclBaseHeader[];

namespace webcl::kernel {
namespace {

constexpr const char* kSourcePath = "/<source>";
constexpr const char* kOptionsPath = "/<options>";
constexpr const char* kHeaderPath = "/<builtins>";

// Files appear in it as Clang asks for them.
class HostFiles : public llvm::vfs::InMemoryFileSystem {
 public:
  HostFiles(FetchFile fetch, message::Files& files) : fetch_(std::move(fetch)), files_(files) {}

  void add(const std::string& path, std::string_view text) {
    // Clang would count the mark among the columns of the first line.
    addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(base::withoutByteOrderMark(text), path));
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    auto known = InMemoryFileSystem::status(path);
    if (known) return known;
    // Clang asks about a folder before any file in it, and only the host knows of either.
    return llvm::vfs::Status(path, llvm::vfs::getNextVirtualUniqueID(), {}, 0, 0, 0,
                             llvm::sys::fs::file_type::directory_file, llvm::sys::fs::all_all);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& asked) override {
    const std::string path = std::filesystem::path(asked.str()).lexically_normal();
    if (!InMemoryFileSystem::status(path) && !files_.contains(path)) {
      const std::optional<std::string>& text = files_[path] = fetch_(path);
      if (text)
        add(path, text->size() > message::kLargestSource
                      ? "#error this file is over the limit of 16 MiB"
                      : *text);
    }
    return InMemoryFileSystem::openFileForRead(asked);
  }

 private:
  FetchFile fetch_;
  message::Files& files_;
};

struct Inclusion {
  unsigned begin;
  unsigned end;
  clang::FileID file;  // invalid if the file was skipped
};
using Inclusions = std::map<clang::FileID, std::vector<Inclusion>>;

class DirectiveWatcher : public clang::PPCallbacks {
 public:
  DirectiveWatcher(const message::Request& request, clang::CompilerInstance& clang,
                   Inclusions& inclusions, std::string& missingExtension)
      : request_(request),
        clang_(clang),
        inclusions_(inclusions),
        missingExtension_(missingExtension) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef, bool,
                          clang::CharSourceRange name, llvm::Optional<clang::FileEntryRef>,
                          llvm::StringRef, llvm::StringRef, const clang::Module*,
                          clang::SrcMgr::CharacteristicKind) override {
    const clang::SourceManager& sources = clang_.getSourceManager();
    if (sources.isWrittenInBuiltinFile(hash)) return;
    if (request_.strict) refuse(hash, "WebCL 1.0 has no #include");
    const auto [file, begin] = sources.getDecomposedLoc(hash);
    const llvm::StringRef text = sources.getBufferData(file);
    // A macro's name ends with its line, and a file's name where Clang says.
    const size_t end = name.getBegin().isFileID() ? sources.getFileOffset(name.getEnd())
                                                  : std::min(text.find('\n', begin), text.size());
    inclusions_[file].push_back({begin, static_cast<unsigned>(end), {}});
  }

  void FileChanged(clang::SourceLocation start, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override {
    const clang::SourceManager& sources = clang_.getSourceManager();
    const clang::FileID entered = sources.getFileID(start);
    const auto parent = inclusions_.find(sources.getFileID(sources.getIncludeLoc(entered)));
    if (reason == EnterFile && parent != inclusions_.end() && sources.getFileOffset(start) == 0) {
      parent->second.back().file = entered;
    }
  }

  void PragmaOpenCLExtension(clang::SourceLocation location, const clang::IdentifierInfo* name,
                             clang::SourceLocation, unsigned state) override {
    constexpr unsigned kEnable = 1;
    const std::string extension = name->getName().str();
    if (!request_.strict || state != kEnable || !isInUsersText(clang_, location) ||
        llvm::is_contained(request_.extensions, extension)) {
      return;
    }
    missingExtension_ = extension;
    refuse(location, base::concat("the extension ", extension, " is not enabled"));
  }

  void refuse(clang::SourceLocation location, const std::string& reason) {
    clang::DiagnosticsEngine& engine = clang_.getDiagnostics();
    engine.Report(location, engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << reason;
  }

  static bool isInUsersText(clang::CompilerInstance& clang, clang::SourceLocation location) {
    return clang.getSourceManager().getBufferName(location) != kHeaderPath;
  }

 private:
  const message::Request& request_;
  clang::CompilerInstance& clang_;
  Inclusions& inclusions_;
  std::string& missingExtension_;
};

std::vector<std::string> argumentsFor(const message::Request& request) {
  std::string extensions = "-cl-ext=-all";
  for (const std::string& name : request.extensions) extensions += ",+" + name;
  const bool old = request.strict || llvm::is_contained(request.flags, "-cl-std=CL1.1");
  // One target serves all devices: the text that we write spells out every size.
  std::vector<std::string> arguments = base::split(
      "-triple spir64-unknown-unknown -x cl -fdeclare-opencl-builtins -nostdsysteminc "
      "-nobuiltininc -ferror-limit 20 -fno-caret-diagnostics -disable-pragma-debug-crash "
      "-ffp-contract=on -Wno-missing-declarations -U__SPIR__ -U__SPIR64__ -D__IMAGE_SUPPORT__=1",
      ' ');
  arguments.insert(arguments.end(),
                   {extensions, request.strict ? "-cl-std=CL1.1" : "-cl-std=CL1.2",
                    old ? "-D__OPENCL_VERSION__=110" : "-D__OPENCL_VERSION__=120", "-include",
                    kHeaderPath, "-include", kOptionsPath, kSourcePath});
  for (const char* flag : {"-w", "-Werror", "-cl-single-precision-constant"}) {
    if (llvm::is_contained(request.flags, flag)) arguments.emplace_back(flag);
  }
  if (llvm::is_contained(request.flags, "-cl-fast-relaxed-math")) {
    arguments.emplace_back("-D__FAST_RELAXED_MATH__=1");
  }
  for (const std::string& folder : request.includeFolders) arguments.push_back("-I" + folder);
  return arguments;
}

}  // namespace

class Parser::Compiler : public clang::DiagnosticConsumer {
 public:
  Compiler(const message::Request& request, const FetchFile& fetch,
           message::Translation& translation)
      : request_(request), translation_(translation) {
    const std::vector<std::string> arguments = argumentsFor(request);
    std::vector<const char*> pointers;
    pointers.reserve(arguments.size());
    for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
    clang_.createDiagnostics(this, false);
    clang::CompilerInvocation::CreateFromArgs(clang_.getInvocation(), pointers,
                                              clang_.getDiagnostics());
    // Again, now that the options for warnings are known.
    clang_.createDiagnostics(this, false);

    const auto files = llvm::makeIntrusiveRefCnt<HostFiles>(fetch, translation.files);
    // Clang's own NAN is no constant, though the specification says that it is.
    files->add(kHeaderPath, base::concat("#pragma clang system_header\n", +webclBaseHeader,
                                         "\n#undef NAN\n#define NAN __builtin_nanf(\"\")\n"));
    files->add(kOptionsPath, request.directives);
    files->add(kSourcePath, request.source);
    clang_.createFileManager(files);
  }

  bool parseInto(Program& program) {
    if (!clang_.createTarget() ||
        !action_.BeginSourceFile(clang_, clang_.getFrontendOpts().Inputs.front())) {
      return false;
    }
    auto owned = std::make_unique<DirectiveWatcher>(request_, clang_, inclusions_,
                                                    translation_.missingExtension);
    if (request_.strict) limitNames(*owned);
    clang_.getPreprocessor().addPPCallbacks(std::move(owned));
    llvm::consumeError(action_.Execute());
    if (getNumErrors() > 0) return false;
    lower(clang_.getASTContext(), request_, program);
    return true;
  }

  message::Place placeOf(clang::SourceLocation location) const {
    constexpr size_t kLongestLine = 4096;
    if (location.isInvalid()) return {};
    const clang::SourceManager& sources = clang_.getSourceManager();
    location = sources.getFileLoc(location);
    const std::string name = sources.getBufferName(location).str();
    if (name == kHeaderPath || !name.starts_with('/')) return {};
    const auto [file, offset] = sources.getDecomposedLoc(location);
    const unsigned column = sources.getColumnNumber(file, offset);
    const llvm::StringRef rest = sources.getBufferData(file).substr(offset - (column - 1));
    const llvm::StringRef line = rest.take_front(kLongestLine);
    const clang::PresumedLoc presumed = sources.getPresumedLoc(location);  // as `#line` has it
    const std::string shown = presumed.getFilename();
    return {shown == kSourcePath ? "" : shown.substr(shown == kOptionsPath ? 1 : 0),
            presumed.getLine(), column, line.take_front(line.find_first_of("\r\n")).str()};
  }

  std::string flatten(clang::FileID file) const {
    const llvm::StringRef text = clang_.getSourceManager().getBufferData(file);
    const auto found = inclusions_.find(file);
    std::string flat;
    size_t copied = 0;
    for (const Inclusion& inclusion : found == inclusions_.end() ? kNone : found->second) {
      flat += text.slice(copied, inclusion.begin);
      if (inclusion.file.isValid()) flat += flatten(inclusion.file) + "\n";
      copied = inclusion.end;
    }
    return flat += text.substr(copied);
  }

  clang::FileID mainFile() const { return clang_.getSourceManager().getMainFileID(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& info) override {
    using Engine = clang::DiagnosticsEngine;
    constexpr size_t kMostWarnings = 100;
    DiagnosticConsumer::HandleDiagnostic(level, info);
    const message::Place place = placeOf(info.getLocation());
    if (level < Engine::Error &&
        (place.line == 0 || translation_.diagnostics.size() >= kMostWarnings)) {
      return;
    }
    llvm::SmallString<256> formatted;
    info.FormatDiagnostic(formatted);
    std::string text(formatted);
    if (info.getID() == clang::diag::err_pp_file_not_found && !request_.strict) {
      text += " in the folders that the script may read; --allow-read adds one";
    }
    if (level >= Engine::Error) blameExtension(text);
    const char* severity = level >= Engine::Error     ? "error"
                           : level == Engine::Warning ? "warning"
                                                      : "note";
    translation_.diagnostics.push_back({severity, place, text});
  }

 private:
  static inline const std::vector<Inclusion> kNone;

  void limitNames(DirectiveWatcher& watcher) {
    clang_.getPreprocessor().setTokenWatcher([&watcher](const clang::Token& token) {
      constexpr unsigned kLongestName = 255;
      if (token.is(clang::tok::identifier) &&
          token.getIdentifierInfo()->getLength() > kLongestName) {
        watcher.refuse(token.getLocation(), "WebCL 1.0 allows 255 characters in a name");
      }
    });
  }

  void blameExtension(std::string_view error) {
    for (const auto& [word, extension] :
         {std::pair{"'double", "cl_khr_fp64"}, std::pair{"'half", "cl_khr_fp16"}}) {
      if (error.find(word) != error.npos && !llvm::is_contained(request_.extensions, extension)) {
        translation_.missingExtension = extension;
      }
    }
  }

  const message::Request& request_;
  message::Translation& translation_;
  clang::CompilerInstance clang_;
  clang::SyntaxOnlyAction action_;
  Inclusions inclusions_;
};

Parser::Parser(const message::Request& request, const FetchFile& fetch,
               message::Translation& translation)
    : compiler_(std::make_unique<Compiler>(request, fetch, translation)) {}

Parser::~Parser() = default;

bool Parser::parseInto(Program& program) {
  return compiler_->parseInto(program);
}

message::Place Parser::placeOf(Location location) const {
  return compiler_->placeOf(clang::SourceLocation::getFromRawEncoding(location));
}

std::string Parser::flattenedSource() const {
  return compiler_->flatten(compiler_->mainFile());
}

}  // namespace webcl::kernel
