#pragma once

#include <optional>
#include <span>

namespace inarow::bench {

struct Interval {
  double low;
  double high;
};

/// How many times as long `after` takes as `before`, by the Hodges-Lehmann estimate. It and its 99%
/// interval rest on ranks alone, so a few disturbed runs do not move them.
struct Ratio {
  double estimate;
  std::optional<Interval> interval;  ///< Nothing if the runs are too few.
};

/// For runs made in pairs, from Wilcoxon's signed ranks. An interval needs 8 pairs.
Ratio paired_ratio(std::span<const double> before, std::span<const double> after);

/// For runs made apart, from Mann and Whitney's U. An interval needs 5 runs of each.
Ratio unpaired_ratio(std::span<const double> before, std::span<const double> after);

double median(std::span<const double> values);

}  // namespace inarow::bench
