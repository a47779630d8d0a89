#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/compare/result_file.hpp"
#include "bench/compare/statistics.hpp"

namespace inarow::bench {

enum class Change { no_evidence, faster, slower };

struct Verdict {
  Ratio time;
  Change change = Change::no_evidence;
  std::optional<double> nodes;  ///< Their ratio.

  /// A change needs the whole interval to lie more than `margin` from 1.
  static Verdict of(const Samples& before, const Samples& after, bool paired, double margin);

  /// Such as `faster: fewer nodes, dearer nodes`.
  std::string in_words() const;
};

/// The ways in which the machines or the settings differ.
std::vector<std::string> differences(const Results& before, const Results& after);

}  // namespace inarow::bench
