#include "kernel/translator.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/barriers.h"
#include "kernel/jumps.h"
#include "kernel/polling.h"
#include "kernel/prover.h"
#include "kernel/spelling.h"
#include "kernel/survey.h"
#include "kernel/writer.h"

namespace webcl::kernel {
namespace {

using base::concat;

std::vector<std::string> flagsForDriver(const message::Request& request) {
  std::vector<std::string> flags{"-w"};
  for (const std::string& flag : request.flags) {
    const bool isOurs = flag == "-w" || flag == "-Werror" || flag.starts_with("-cl-std=") ||
                        (request.guarded && flag == "-cl-single-precision-constant");
    // A compiler that is told there is no NaN may make anything of one, even an index that is both
    // in range and out of it.
    if (isOurs || (request.forCpu && flag == "-cl-finite-math-only")) continue;
    const bool isRelaxed = request.forCpu && flag == "-cl-fast-relaxed-math";
    flags.push_back(isRelaxed ? "-cl-unsafe-math-optimizations" : flag);
  }
  return flags;
}

message::ObjectInfo describe(const Variable& object, const message::Kernel& kernel) {
  const Type* element = object.type;
  while (!object.argumentIndex && element->kind == Type::Kind::Array) element = element->element;
  const std::string description =
      object.argumentIndex  ? concat("argument ", *object.argumentIndex, ", `",
                                     kernel.parameters[*object.argumentIndex].declaration(), "`")
      : object.name.empty() ? "a literal"
                            : concat("the ", nameOf(object.space), " variable `", object.name, "`");
  return {description, std::max<uint64_t>(element->size, 1)};
}

void guard(Program& program, const message::Request& request, const Parser& parser,
           message::Translation& translation) {
  std::set<Site> proven = prove(program);
  for (const Site site : request.doubtedSites) proven.erase(site);
  std::vector<const Function*> kernels;
  for (Function& function : program.functions) {
    if (!function.kernel || (!request.onlyKernel.empty() && function.name != request.onlyKernel))
      continue;
    kernels.push_back(&function);
    message::Kernel& kernel = *function.kernel;
    kernel.entry = spell(function);
    if (!request.reportBounds) continue;
    for (const Variable* object : objectsOf(program, function)) {
      kernel.objects[objectNumber(object->space, object->slot)] = describe(*object, kernel);
    }
  }
  Writer writer(program, request, proven);
  translation.text = writer.write(kernels);
  for (const auto& [access, writes] : writer.reportedTests()) {
    translation.accesses[access->site] = {parser.placeOf(access->location), writes};
  }
  for (const Function* function : kernels) translation.kernels.push_back(*function->kernel);
}

void passOn(const Program& program, const message::Request& request, const Parser& parser,
            message::Translation& translation) {
  translation.text = request.directives + "#line 1\n" + parser.flattenedSource();
  for (const Function& function : program.functions) {
    if (function.kernel) translation.kernels.emplace_back(*function.kernel).entry = function.name;
  }
}

}  // namespace

message::Translation translate(const message::Request& request, const FetchFile& fetch) {
  message::Translation translation;
  Parser parser(request, fetch, translation);
  Program program;
  try {
    if (!parser.parseInto(program)) return translation;
    if (request.stoppable) addPolling(program);
    survey(program);
    const bool guardsCpu = request.guarded && request.forCpu;
    if (guardsCpu) vetJumpsForCpu(program);
    const bool warns = std::count(request.flags.begin(), request.flags.end(), "-w") == 0;
    for (const Location suspect : uniteAtBarriers(program, guardsCpu)) {
      if (!warns) break;
      translation.diagnostics.push_back({"warning", parser.placeOf(suspect),
                                         "this depends on the work-item's id, and all of a group "
                                         "must come to the same barriers"});
    }
    arrangeMemory(program);
    (request.guarded ? guard(program, request, parser, translation)
                     : passOn(program, request, parser, translation));
    translation.flags = flagsForDriver(request);
    translation.succeeded = true;
  } catch (const Refusal& refusal) {
    translation.diagnostics.push_back({"error", parser.placeOf(refusal.location), refusal.reason});
  }
  return translation;
}

}  // namespace webcl::kernel
