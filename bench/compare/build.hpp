#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/compare/sampling.hpp"

namespace inarow::bench {

/// An inarow-bench program, and what it has measured. It throws InputError if it refuses its
/// options, and EngineFault if it fails.
struct Build {
  std::string program;
  std::vector<std::string> options;
  Results results{};

  /// The program, if the path is one or is a folder that holds one.
  static std::optional<std::string> program_at(const std::string& path);
};

/// The verdicts on the benchmarks that both have.
std::map<std::string, Verdict> run_interleaved(Build& before, Build& after,
                                               const SamplingPlan& plan);

}  // namespace inarow::bench
