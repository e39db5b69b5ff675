// A build step: makes V8's code cache for each bundle in a folder, and writes the C++ file that
// embeds them all. Usage: webcl-embed FOLDER OUTPUT.cpp

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "host/bundle.h"
#include "host/engine.h"

namespace {

namespace fs = std::filesystem;
using webcl::host::Engine;

std::string makeCodeCache(const Engine& engine, const std::string& name,
                          const std::string& source) {
  if (std::any_of(source.begin(), source.end(), [](unsigned char byte) { return byte > 127; })) {
    throw std::runtime_error(name + " is not ASCII");
  }
  const Engine::Scope scope(engine);
  const std::unique_ptr<v8::ScriptCompiler::CachedData> cache(
      v8::ScriptCompiler::CreateCodeCacheForFunction(
          webcl::host::compileBundle(engine.isolate(), {name, source, {}})));
  return {reinterpret_cast<const char*>(cache->data), static_cast<size_t>(cache->length)};
}

void writeLiteral(std::ostream& output, std::string_view bytes) {
  output << "   {\"" << std::oct;
  for (const unsigned char byte : bytes) output << '\\' << int{byte};
  output << "\", " << std::dec << bytes.size() << "},\n";
}

void embed(const fs::path& folder, const fs::path& outputPath) {
  std::map<std::string, std::string> sources;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    std::ostringstream text;
    text << std::ifstream(file.path()).rdbuf();
    sources.emplace(file.path().stem(), text.str());
  }

  const Engine engine;
  std::ofstream output(outputPath);
  output.exceptions(std::ios::failbit | std::ios::badbit);
  output << "#include \"host/bundle.h\"\n"
            "static constexpr webcl::host::Bundle kBundles[] = {\n";
  for (const auto& [name, source] : sources) {
    output << "  {\"" << name << "\",\n";
    writeLiteral(output, source);
    writeLiteral(output, makeCodeCache(engine, name, source));
    output << "  },\n";
  }
  output << "};\n"
            "std::span<const webcl::host::Bundle> webcl::host::embeddedBundles() {\n"
            "  return kBundles;\n"
            "}\n";
  output.close();
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: webcl-embed FOLDER OUTPUT.cpp");
  embed(arguments[1], arguments[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "webcl-embed: " << error.what() << '\n';
  return 1;
}
