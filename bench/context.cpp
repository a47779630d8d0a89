#include <benchmark/benchmark.h>

#include <array>
#include <fstream>

#include "bench/compare/result_file.hpp"
#include "bench/settings.hpp"
#include "core/vector/target.hpp"
#include "parallel/machine.hpp"

namespace inarow::bench {
namespace {

constexpr const char* kCommit =
#include "commit.inc"
    ;

std::string cpu_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

/// `always`, `madvise` or `never`. The tables ask for them, so the first two both give them.
std::string huge_pages() {
  std::ifstream file("/sys/kernel/mm/transparent_hugepage/enabled");
  for (std::string word; file >> word;) {
    if (word.starts_with('[')) return word.substr(1, word.size() - 2);
  }
  return "unknown";
}

}  // namespace

void record_context(Scale scale, const std::optional<Race>& race) {
  using benchmark::AddCustomContext;
  constexpr std::array kScales{"check", "quick", "full"};
  AddCustomContext(kFormatKey, kFormatVersion);
  AddCustomContext("commit", kCommit);
  AddCustomContext("compiler", INAROW_COMPILER);
  AddCustomContext("flags", INAROW_FLAGS);
  AddCustomContext("cpu", cpu_name());
  AddCustomContext("vector_target", vector_target());
  AddCustomContext("cores", std::to_string(available_cores()));
  AddCustomContext("huge_pages", huge_pages());
  AddCustomContext("scale", kScales.at(static_cast<std::size_t>(scale)));
  if (!race) return;
  AddCustomContext("threads", std::to_string(race->solver.threads));
  AddCustomContext("memory", std::to_string(race->solver.memory));
  AddCustomContext("algorithm", std::string(race->solver.algorithm));
  AddCustomContext("question", race->weak ? "weak" : "exact");
}

}  // namespace inarow::bench
