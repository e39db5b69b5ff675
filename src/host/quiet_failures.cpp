#include "host/quiet_failures.h"

#include <algorithm>
#include <utility>

#include "base/file_policy.h"
#include "compute/constants.h"
#include "compute/error.h"

namespace webcl::host {
namespace {

// The first failures are the causes, and the rest mostly follow from them.
constexpr size_t kMaxKept = 5;

// Keeps a build's log readable, and lets nothing through that a terminal would obey.
std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char byte) {
        return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 127;
      },
      '?');
  return base::trim(text);
}

}  // namespace

void QuietFailures::watch(glue::Realm& realm) {
  realm.addErrorTranslator([this](const std::exception& error, const glue::Call& call) {
    add(error, call);
    return v8::Local<v8::Value>();
  });
}

void QuietFailures::add(const std::exception& error, const glue::Call& call) {
  const std::string& method = call.method.name;
  std::string lead;
  if (const auto* webclError = dynamic_cast<const compute::Error*>(&error)) {
    lead = base::concat("the page caught a WebCL error: ", compute::errorName(webclError->code()),
                        " in ", method, ": ");
  } else if (dynamic_cast<const base::FileError*>(&error) != nullptr && method == "readFile") {
    lead = "the page missed a file: ";
  } else {
    return;
  }
  const std::string remark = lead + error.what();
  const auto known = std::find_if(failures_.begin(), failures_.end(),
                                  [&](const Failure& other) { return other.remark == remark; });
  if (known != failures_.end()) {
    ++known->count;
  } else if (failures_.size() < kMaxKept) {
    failures_.push_back({error.what(), remark, 1});
  } else {
    overflowed_ = true;
  }
}

void QuietFailures::forget(const std::string& text) {
  std::erase_if(failures_, [&](const Failure& failure) {
    return text.find(failure.cause) != std::string::npos;
  });
}

void QuietFailures::report(base::Diagnostics& diagnostics) {
  for (const Failure& failure : std::exchange(failures_, {})) {
    const std::string times = failure.count > 1 ? base::concat(" (", failure.count, " times)") : "";
    diagnostics.note(printable(failure.remark) + times);
  }
  if (std::exchange(overflowed_, false)) diagnostics.note("further failures are not listed");
}

}  // namespace webcl::host
