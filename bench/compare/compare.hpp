#pragma once

#include <optional>
#include <string>
#include <vector>

namespace inarow::bench {

struct Comparison {
  /// Two result files, or two builds: each an inarow-bench program or the folder that holds it.
  std::string before;
  std::string after;
  std::vector<std::string> options;  ///< Passed on to both builds.
  int max_rounds = 40;
  std::optional<double> margin_percent;
};

/// Prints a verdict on each benchmark, and returns how many got slower. Throws InputError, and
/// EngineFault if a build fails.
int compare(const Comparison& comparison);

}  // namespace inarow::bench
