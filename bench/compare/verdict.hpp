#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/compare/result_file.hpp"
#include "bench/compare/statistics.hpp"

namespace inarow::bench {

/// The chance that any interval of a comparison misses.
inline constexpr double kRisk = 0.01;

enum class Change { no_evidence, same, faster, slower };

struct Verdict {
  /// `same` needs the whole interval within so many margins of 1. The two verdicts overlap, so
  /// enough runs always reach one.
  static constexpr int kMarginsForSame = 3;

  Ratio time;
  Change change = Change::no_evidence;
  std::optional<double> nodes;  ///< Their ratio.

  /// A change needs the whole interval to lie more than `margin` from 1.
  static Verdict of(const Samples& before, const Samples& after, bool paired, double margin,
                    double risk);

  /// For too few processes to give an interval: whether the ratio itself passes the margin.
  void judge_by_margin_alone(double margin);

  /// Such as `faster: fewer nodes, dearer nodes`.
  std::string in_words() const;
};

/// The ways in which the machines or the settings differ.
std::vector<std::string> differences(const Results& before, const Results& after);

}  // namespace inarow::bench
