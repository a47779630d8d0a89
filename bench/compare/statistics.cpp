#include "bench/compare/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace inarow::bench {
namespace {

/// `ways[n]` is in proportion to the chance that exactly n of the logarithms lie under the true
/// one.
Ratio ratio_from(std::vector<double> logarithms, const std::vector<double>& ways, double all_ways,
                 double risk) {
  std::sort(logarithms.begin(), logarithms.end());
  Ratio ratio{std::exp(median(logarithms)), std::nullopt};
  double tail = 0;
  for (std::size_t skipped = 0; (tail += ways[skipped] / all_ways) <= risk / 2; ++skipped) {
    ratio.interval = {std::exp(logarithms[skipped]),
                      std::exp(logarithms.rbegin()[static_cast<std::ptrdiff_t>(skipped)])};
  }
  return ratio;
}

/// Multiplies a polynomial by 1 + sign * x^power, and drops the terms that it has no room for.
void multiply(std::vector<double>& terms, std::size_t power, double sign) {
  for (std::size_t at = terms.size(); at-- > power;) terms[at] += sign * terms[at - power];
}

}  // namespace

Ratio paired_ratio(std::span<const double> before, std::span<const double> after, double risk) {
  std::vector<double> averages;
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      averages.push_back(std::log(after[i] / before[i] * after[j] / before[j]) / 2);
    }
  }
  // The subsets of the ranks 1 to n, by their sum.
  std::vector<double> ways(averages.size() + 1);
  ways[0] = 1;
  for (std::size_t rank = 1; rank <= before.size(); ++rank) multiply(ways, rank, 1);
  return ratio_from(averages, ways, std::exp2(before.size()), risk);
}

Ratio unpaired_ratio(std::span<const double> before, std::span<const double> after, double risk) {
  // The exact distribution loses its precision beyond this, and more runs add little.
  constexpr std::size_t kMaxRuns = 50;
  before = before.first(std::min(before.size(), kMaxRuns));
  after = after.first(std::min(after.size(), kMaxRuns));
  std::vector<double> differences;
  for (const double old_time : before) {
    for (const double new_time : after) differences.push_back(std::log(new_time / old_time));
  }
  // The Gaussian binomial coefficient counts the orders of the two samples by their U.
  std::vector<double> ways(differences.size() + 1);
  ways[0] = 1;
  double all_ways = 1;
  for (std::size_t step = 1; step <= before.size(); ++step) {
    multiply(ways, after.size() + step, -1);
    for (std::size_t at = step; at < ways.size(); ++at) ways[at] += ways[at - step];
    all_ways *= static_cast<double>(after.size() + step) / static_cast<double>(step);
  }
  return ratio_from(differences, ways, all_ways, risk);
}

double median(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::sort(sorted.begin(), sorted.end());
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

}  // namespace inarow::bench
