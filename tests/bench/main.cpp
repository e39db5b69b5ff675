#include <cstdio>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "bench.h"

namespace webcl::bench {
namespace {

using Benchmarks = std::map<std::pair<Benchmark::Order, std::string>, void (*)()>;

Benchmarks& benchmarks() {
  static Benchmarks all;
  return all;
}

void run(const std::set<std::string>& wanted) {
  std::set<std::string> unknown = wanted;
  std::string names;
  for (const auto& [key, measure] : benchmarks()) {
    unknown.erase(key.second);
    names += " " + key.second;
  }
  if (!unknown.empty()) {
    throw std::runtime_error("there is no benchmark " + *unknown.begin() + "; there are:" + names);
  }
  for (const auto& [key, measure] : benchmarks()) {
    if (wanted.empty() || wanted.contains(key.second)) measure();
  }
}

}  // namespace

Benchmark::Benchmark(const char* name, void (*measure)(), Order order) noexcept {
  benchmarks().emplace(std::pair(order, name), measure);
}

}  // namespace webcl::bench

int main(int count, char** arguments) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  webcl::bench::run({arguments + 1, arguments + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "webcl-bench: %s\n", error.what());
  return 1;
}
