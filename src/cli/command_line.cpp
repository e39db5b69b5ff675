#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <limits>

#include "base/text.h"
#include "cli/exit_status.h"
#include "cli/output_paths.h"

namespace webcl::cli {
namespace {

using Command = CommandLine::Command;

constexpr const char* kUsage = R"(Runs JavaScript and old web pages that use WebCL.

Usage: webcl-host [options] FILE [-- ARG...]  run a .js script, .mjs module or .html page;
                                              - is standard input
       webcl-host [options] -e CODE
       webcl-host devices [--json]            list the OpenCL devices, best first
       webcl-host test [options] PATH...      run test files, folders or a 00_test_list.txt
       webcl-host check [options] FILE.cl...  compile and vet kernels, with no device
)";

constexpr const char* kFooter = R"(
Exit status: 0; 1 for an uncaught error or failed tests; 2 for wrong usage; 124 for the time limit;
130 for Ctrl-C.
)";

// The headings of --help, which also say which commands take an option.
constexpr const char* kHostGroup = "Options";
constexpr const char* kRunGroup = "Running";
constexpr const char* kStepGroup = "Steps, taken in the order given once the page has loaded";
constexpr const char* kPictureGroup = "Animation and pictures";
constexpr const char* kTestGroup = "For `test`";
constexpr const char* kDevicesGroup = "For `devices`";

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(26); }
  std::string make_usage(const CLI::App*, std::string) const override { return kUsage; }
  std::string make_positionals(const CLI::App*) const override { return {}; }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
  }
};

template <class Number>
Number parseNumber(const std::string& text, Number least, std::string_view wanted,
                   Number most = std::numeric_limits<Number>::max()) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(static_cast<double>(number)) ||
      number < least || number > most) {
    throw UsageError(base::concat("needs ", wanted, ", not \"", text, "\""));
  }
  return number;
}

std::string existing(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    throw UsageError(base::concat("names ", path, ", which does not exist"));
  }
  return path;
}

std::string existingFolder(const std::string& path) {
  if (!std::filesystem::is_directory(existing(path))) {
    throw UsageError(base::concat("needs a folder, and ", path, " is not one"));
  }
  return path;
}

void requireFile(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) throw UsageError(base::concat("cannot read ", path, ": ", error.message()));
  if (is_directory(status)) throw UsageError(path + " is a folder; name a file in it");
}

void checkDrag(const std::string& text) {
  const std::vector<std::string> parts = base::split(text, ',');
  if (parts.size() != 4 || std::count(text.begin(), text.end(), ',') != 3) {
    throw UsageError(base::concat("needs X,Y,X,Y, not \"", text, "\""));
  }
  for (const std::string& part : parts) {
    parseNumber(base::trim(part), std::numeric_limits<double>::lowest(), "numbers in X,Y,X,Y");
  }
}

class Parser {
 public:
  Parser() {
    app_.formatter(std::make_shared<HelpFormatter>());
    app_.set_help_flag("-h,--help", "Show this text");
    app_.set_version_flag("--version", base::concat("webcl-host ", version()), "Show the version");
    app_.add_option("words", words_)->group(kHostGroup);
    addHostOptions();
    addRunOptions();
    addPictureOptions();
    addTestOptions();
    app_.add_flag("--json", line_.json, "Print JSON")->group(kDevicesGroup);
  }

  CommandLine parse(std::vector<std::string> arguments) {
    const auto separator = std::find(arguments.begin(), arguments.end(), "--");
    if (separator != arguments.end()) line_.host.arguments.assign(separator + 1, arguments.end());
    arguments.erase(separator, arguments.end());
    std::reverse(arguments.begin(), arguments.end());
    if (const char* device = std::getenv("WEBCL_DEVICE")) line_.host.device = device;
    try {
      app_.parse(arguments);
    } catch (const CLI::CallForHelp&) {
      return printing(app_.help() + kFooter);
    } catch (const CLI::CallForVersion&) {
      return printing(app_.version() + "\n");
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
    applyValues();
    chooseCommand();
    return line_;
  }

 private:
  using Apply = std::function<void(const std::string&)>;

  CommandLine printing(std::string text) {
    line_.command = Command::Print;
    line_.text = std::move(text);
    return line_;
  }

  void add(const char* group, const std::string& name, const std::string& valueName,
           const std::string& help, Apply apply) {
    CLI::Option* option = app_.add_option(name)->description(help)->type_name(valueName);
    appliers_[option->group(group)->take_all()] = std::move(apply);
  }

  void addHostFlag(const std::string& name, bool& value, const std::string& help) {
    const auto set = [this, name, &value] {
      value = true;
      line_.hostArguments.push_back(name);
    };
    app_.add_flag_callback(name, set, help)->group(kHostGroup);
  }

  void addHostOptions() {
    HostOptions& host = line_.host;
    add(kHostGroup, "--device", "X", "An index, part of a name, gpu or cpu (also WEBCL_DEVICE)",
        [&](const std::string& text) { host.device = text; });
    addHostFlag("--list-device-twice", host.listDeviceTwice,
                "For pages that break on a list of one");
    addHostFlag("--strict", host.strict, "Expose WebCL 1.0 alone, with all its refusals");
    addHostFlag("--allow-mpi", host.allowMpi, "Let the script import webcl/mpi");
    addHostFlag("--trusted", host.trusted, "Run kernels without their guards");
    addHostFlag("--report-bounds", host.reportBounds, "Name the first stray access of each launch");
    addHostFlag("--no-tune", host.noTune, "Launch kernels exactly as written");
    add(kHostGroup, "--seed", "N", "Make Math.random repeatable", [&](const std::string& text) {
      host.seed = parseNumber<uint64_t>(text, 0, "a whole number from 0");
    });
    add(kHostGroup, "--timeout", "SECONDS", "Stop the run, or each test file, after this long",
        [&](const std::string& text) {
          line_.timeLimitSeconds = parseNumber(text, 1e-9, "a positive number of seconds");
        });
    add(kHostGroup, "--allow-read", "DIR",
        "Read here too, besides the script's and working folders",
        [&](const std::string& path) { host.readable.push_back(existing(path)); });
    add(kHostGroup, "--allow-write", "DIR", "Write here; by default a script writes nothing",
        [&](const std::string& path) { host.writable.push_back(existingFolder(path)); });
    add(kHostGroup, "--root", "DIR", "Where an address such as /x points",
        [&](const std::string& path) { host.root = existingFolder(path); });
    add(kHostGroup, "--map", "URL=FILE", "A local stand-in for a remote address",
        [&](const std::string& text) {
          const size_t equals = text.rfind('=');  // an address may have a query
          if (equals == std::string::npos || equals == 0) throw UsageError("needs URL=FILE");
          host.urlMap[text.substr(0, equals)] = existing(text.substr(equals + 1));
        });
    add(kHostGroup, "--build-options", "TEXT", "Extra options for every kernel build",
        [&](const std::string& text) {
          host.buildOptions += host.buildOptions.empty() ? text : " " + text;
        });
  }

  void addRunOptions() {
    add(kRunGroup, "-e", "CODE", "Run this code instead of a file", [&](const std::string& code) {
      if (line_.code) throw UsageError("may be given once only");
      line_.code = code;
    });
    add(kRunGroup, "--profile", "FILE.json",
        "Save a Perfetto trace, and print the five largest costs", [&](const std::string& path) {
          checkOutputPath(path, ".json");
          line_.profile = path;
        });
    const auto step = [this](const std::string& kind, const std::string& text) {
      line_.steps.push_back({kind, text});
    };
    add(kStepGroup, "--click", "SELECTOR", "Click the first element that matches",
        [step](const std::string& text) { step("click", text); });
    add(kStepGroup, "--set", "SELECTOR=VALUE", "Type into a field, pick an option or tick a box",
        [step](const std::string& text) {
          if (text.find('=') == std::string::npos) throw UsageError("needs SELECTOR=VALUE");
          step("set", text);
        });
    add(kStepGroup, "--drag", "X,Y,X,Y", "Drag the mouse between two pixels of the canvas",
        [step](const std::string& text) {
          checkDrag(text);
          step("drag", text);
        });
    add(kStepGroup, "--do", "CODE", "Run this code in the page",
        [step](const std::string& text) { step("do", text); });
    add(kStepGroup, "--wait", "MS", "Let the page run for this long",
        [step](const std::string& text) {
          parseNumber<int32_t>(text, 0, "a whole number of milliseconds");
          step("wait", text);
        });
  }

  void addPictureOptions() {
    PictureOptions& picture = line_.picture;
    add(kPictureGroup, "--frames", "N", "End an animation after this many frames",
        [&](const std::string& text) {
          picture.frames = parseNumber<uint32_t>(text, 1, "a whole number from 1");
        });
    add(kPictureGroup, "--screenshot", "FILE.png", "Save the canvas at the end",
        [&](const std::string& path) {
          checkOutputPath(path, ".png");
          picture.screenshot = path;
        });
    add(kPictureGroup, "--record", "FILE", "Save every frame: a .gif, or PNGs for a name with %d",
        [&](const std::string& path) {
          checkRecordingPath(path);
          picture.recording = path;
        });
    add(kPictureGroup, "--fps", "N", "Frames in a second of the page's clocks (recordings: 30)",
        [&](const std::string& text) {
          constexpr std::string_view kWanted = "a number from 0.01 to 1000";
          picture.framesPerSecond = parseNumber(text, 0.01, kWanted, 1000.0);
        });
    add(kPictureGroup, "--canvas", "SELECTOR", "The canvas to show (default: the largest)",
        [&](const std::string& selector) {
          if (base::trim(selector).empty()) throw UsageError("needs a selector");
          picture.canvas = selector;
        });
    const auto addWindowFlag = [&](const char* name, PictureOptions::Window choice,
                                   const char* help) {
      return app_
          .add_flag_callback(
              name, [&picture, choice] { picture.window = choice; }, help)
          ->group(kPictureGroup);
    };
    addWindowFlag("--window", PictureOptions::Window::Always,
                  "Open a window (default: for a page with a canvas)")
        ->excludes(addWindowFlag("--headless", PictureOptions::Window::Never, "Open no window"));
  }

  void addTestOptions() {
    TestOptions& test = line_.test;
    add(kTestGroup, "--filter", "TEXT", "Run only the files whose path holds this text",
        [&](const std::string& text) { test.filters.push_back(text); });
    add(kTestGroup, "--jobs", "N", "How many files run at once (default: one a processor)",
        [&](const std::string& text) {
          test.jobs = parseNumber<unsigned>(text, 1, "a whole number from 1");
        });
    add(kTestGroup, "--junit", "FILE", "Write a JUnit report",
        [&](const std::string& path) { test.junitFile = path; });
    add(kTestGroup, "--expect", "FILE", "Known results; any change, better or worse, fails",
        [&](const std::string& path) { test.expectationsFile = existing(path); });
  }

  // In the order of the command line, which the steps depend on.
  void applyValues() {
    std::map<const CLI::Option*, size_t> used;
    for (const CLI::Option* option : app_.parse_order()) {
      const auto applier = appliers_.find(option);
      if (applier == appliers_.end()) continue;
      const std::string& value = option->results().at(used[option]++);
      try {
        applier->second(value);
      } catch (const UsageError& error) {
        throw UsageError(base::concat(option->get_name(), " ", error.what()));
      }
      if (option->get_group() == kHostGroup) {
        line_.hostArguments.insert(line_.hostArguments.end(), {option->get_name(), value});
      }
    }
  }

  void chooseCommand() {
    const std::string first = words_.empty() ? "" : words_.front();
    if (first == "devices") {
      line_.command = Command::Devices;
      allowOnly({kDevicesGroup}, "`webcl-host devices`");
      if (words_.size() > 1) throw UsageError("`webcl-host devices` takes no file");
    } else if (first == "test") {
      line_.command = Command::Test;
      allowOnly({kTestGroup}, "`webcl-host test`");
      line_.test.paths.assign(words_.begin() + 1, words_.end());
      if (line_.test.paths.empty()) throw UsageError("`webcl-host test` needs a file or a folder");
    } else if (first == "check") {
      line_.command = Command::Check;
      allowOnly({}, "`webcl-host check`");
      line_.kernelFiles.assign(words_.begin() + 1, words_.end());
      if (line_.kernelFiles.empty()) throw UsageError("`webcl-host check` needs a file");
      for (const std::string& path : line_.kernelFiles) requireFile(path);
    } else if (first == kTestFileCommand && words_.size() == 2) {
      line_.command = Command::TestFile;
      line_.file = words_.back();
    } else {
      allowOnly({kRunGroup, kStepGroup, kPictureGroup}, "running a script or page");
      chooseProgram();
    }
  }

  void chooseProgram() {
    if (!line_.code) chooseFile();
    if (words_.size() > (line_.code ? 0 : 1)) {
      throw UsageError(
          base::concat("unexpected \"", words_.back(), "\"; arguments for the script go after --"));
    }
  }

  void chooseFile() {
    if (words_.empty()) throw UsageError("nothing to run: give a file, -e CODE or -");
    line_.file = words_.front();
    if (line_.file == "-") return;
    std::error_code error;
    if (!std::filesystem::exists(line_.file, error)) splitOffQuery();
    requireFile(line_.file);
  }

  // page.html?n=5 is page.html -- n=5.
  void splitOffQuery() {
    const size_t mark = line_.file.find('?');
    const std::string path = base::lowerCase(line_.file.substr(0, mark));
    if (mark == std::string::npos || !(path.ends_with(".html") || path.ends_with(".htm"))) return;
    line_.host.arguments.insert(line_.host.arguments.begin(), line_.file.substr(mark + 1));
    line_.file.resize(mark);
  }

  void allowOnly(const std::vector<std::string>& groups, std::string_view command) const {
    for (const CLI::Option* option : app_.parse_order()) {
      const std::string& group = option->get_group();
      if (group != kHostGroup && std::count(groups.begin(), groups.end(), group) == 0) {
        throw UsageError(base::concat(option->get_name(), " does not apply to ", command));
      }
    }
  }

  CLI::App app_;
  CommandLine line_;
  std::vector<std::string> words_;
  std::map<const CLI::Option*, Apply> appliers_;
};

}  // namespace

CommandLine parseCommandLine(std::vector<std::string> arguments) {
  return Parser().parse(std::move(arguments));
}

}  // namespace webcl::cli
