#include "compute/build_options.h"

#include <algorithm>
#include <cctype>

#include "compute/error.h"

namespace webcl::compute {
namespace {

constexpr size_t kMaxLength = 1 << 20;

constexpr std::string_view kStandardFlags[] = {
    "-w",
    "-Werror",
    "-cl-opt-disable",
    "-cl-single-precision-constant",
    "-cl-denorms-are-zero",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-fast-relaxed-math",
};

constexpr std::string_view kHistoricalFlags[] = {
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-cl-fp32-correctly-rounded-divide-sqrt",
};

// Hints that some drivers refuse, and that no result depends on.
constexpr std::string_view kIgnoredFlags[] = {
    "-cl-strict-aliasing",
    "-cl-std=CL1.0",
    "-cl-kernel-arg-info",
};

template <size_t kCount>
bool isAmong(std::string_view word, const std::string_view (&words)[kCount]) {
  return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

bool consistsOf(std::string_view text, std::string_view others) {
  return std::all_of(text.begin(), text.end(), [&](unsigned char character) {
    return std::isalnum(character) != 0 || others.find(static_cast<char>(character)) != others.npos;
  });
}

// Splits at white space. Double quotes keep a word together, and \" is a quote.
std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    if (text.substr(index, 2) == "\\\"") {
      words.back() += text[++index];
    } else if (character == '"') {
      quoted = !quoted;
    } else if (std::isspace(static_cast<unsigned char>(character)) == 0) {
      words.back() += character;
    } else if (quoted) {
      words.back() += ' ';
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (quoted) fail(CL_INVALID_BUILD_OPTIONS, "the options have a quote that is not closed");
  if (words.back().empty()) words.pop_back();
  return words;
}

// NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE.
std::string directiveFor(char option, const std::string& definition) {
  const size_t equals = definition.find('=');
  const std::string head = definition.substr(0, equals);
  const std::string name = head.substr(0, head.find('('));
  const std::string value = equals == std::string::npos ? "1" : definition.substr(equals + 1);
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !consistsOf(name, "_") || !consistsOf(head, "_(),. ")) {
    fail(CL_INVALID_BUILD_OPTIONS, "-", std::string(1, option), " needs a macro's name, not \"",
         definition, "\"");
  }
  if (value.ends_with('\\') || value.find("/*") != std::string::npos) {
    fail(CL_INVALID_BUILD_OPTIONS, "the definition of ", name, " would run on into the source");
  }
  return option == 'U' ? base::concat("#undef ", name, "\n")
                       : base::concat("#define ", head, " ", value, "\n");
}

enum class Author : uint8_t { StrictScript, Script, Host };

void addOptions(std::string_view text, Author author, BuildOptions& options) {
  const bool strict = author == Author::StrictScript;
  if (text.size() > kMaxLength || text.find('\0') != text.npos) {
    fail(CL_INVALID_BUILD_OPTIONS, "the options are longer than 1 MiB, or hold a NUL character");
  }
  const std::vector<std::string> words = wordsOf(text);
  for (auto word = words.begin(); word != words.end(); ++word) {
    // The value of -D, -U or -I is the rest of the word, or else the next word.
    const auto takeValue = [&] {
      return word->size() > 2 || word + 1 == words.end() ? word->substr(2) : *++word;
    };
    if (isAmong(*word, kStandardFlags) || (!strict && isAmong(*word, kHistoricalFlags))) {
      if (std::count(options.flags.begin(), options.flags.end(), *word) == 0) {
        options.flags.push_back(*word);
      }
    } else if (word->starts_with("-D") || (!strict && word->starts_with("-U"))) {
      const char option = (*word)[1];
      options.directives += directiveFor(option, takeValue());
    } else if (!strict && word->starts_with("-I")) {
      const std::string folder = takeValue();
      if (folder.empty()) fail(CL_INVALID_BUILD_OPTIONS, "-I needs a folder");
      options.includeFolders.push_back(folder);
    } else if (!strict && word->starts_with("-cl-nv-") && consistsOf(*word, "-=")) {
      options.nvidiaFlags.push_back(*word);
    } else if (author == Author::Host) {
      if (!isAmong(*word, kIgnoredFlags)) options.uncheckedFlags.push_back(*word);
    } else if (strict || !isAmong(*word, kIgnoredFlags)) {
      fail(CL_INVALID_BUILD_OPTIONS, "\"", *word, "\" is not a build option; there are -D, ",
           base::join(kStandardFlags, ", "));
    }
  }
}

}  // namespace

BuildOptions BuildOptions::parse(std::string_view text, bool strict) {
  BuildOptions options;
  addOptions(text, strict ? Author::StrictScript : Author::Script, options);
  return options;
}

void BuildOptions::addHostsOwn(std::string_view text) {
  addOptions(text, Author::Host, *this);
}

}  // namespace webcl::compute
