#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "bench/compare/verdict.hpp"

namespace inarow::bench {

struct SamplingPlan {
  static constexpr int kMostRounds = 1000;

  int max_rounds = kMostRounds;
  double seconds_each = 60;  ///< The budget, for each benchmark; one may use what others leave.
  double margin = 0.01;
};

/// Runs a benchmark once more, in a new process of one of the builds, and gives all its runs there.
using RunOnce = std::function<const Samples&(const std::string& name, bool is_after)>;

/// Runs pairs until every benchmark has a verdict, or the rounds or the time run out. All the
/// intervals hold together but for a chance of kRisk.
std::map<std::string, Verdict> sample_until_decided(std::vector<std::string> names,
                                                    const SamplingPlan& plan, const RunOnce& run);

}  // namespace inarow::bench
