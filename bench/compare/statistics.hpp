#pragma once

#include <optional>
#include <span>

namespace inarow::bench {

struct Interval {
  double low;
  double high;
};

/// How many times as long `after` takes as `before`, by the Hodges-Lehmann estimate. It and its
/// interval rest on ranks alone, so a few disturbed runs do not move them.
struct Ratio {
  double estimate;
  std::optional<Interval> interval;  ///< Nothing if the runs are too few.
};

// `risk` is the chance that the interval misses. Each run must be of a process of its own: those of
// one process share its layout in memory and its neighbours, and are not independent.

/// For up to 1,000 runs made in pairs, from Wilcoxon's signed ranks.
Ratio paired_ratio(std::span<const double> before, std::span<const double> after, double risk);

/// For runs made apart, from Mann and Whitney's U.
Ratio unpaired_ratio(std::span<const double> before, std::span<const double> after, double risk);

double median(std::span<const double> values);

}  // namespace inarow::bench
