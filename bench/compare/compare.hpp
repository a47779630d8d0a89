#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/compare/sampling.hpp"

namespace inarow::bench {

struct Comparison {
  /// Two result files or folders of them, or two builds: each an inarow-bench or its folder.
  std::string before;
  std::string after;
  std::vector<std::string> options;  ///< Passed on to both builds.
  SamplingPlan plan;
  std::optional<double> margin_percent;
};

/// Prints a verdict on each benchmark, and returns how many got slower. Throws InputError, and
/// EngineFault if a build fails.
int compare(const Comparison& comparison);

}  // namespace inarow::bench
