#pragma once

#include "core/games/placement/line_analysis.hpp"

namespace inarow {

/// Erdős and Selfridge: if the potential is under a whole when the defender is to move, taking the
/// cell with the most keeps it so, and no line is ever complete. A move of the attacker's adds its
/// cell's potential.
struct Potential : PruningRule {
  static constexpr const char* kName = "potential";

  template <BitWord Word>
  static bool is_too_weak(const LineAnalysis<Word>& analysis) {
    if (analysis.potential >= analysis.kWhole) return false;
    std::uint32_t most = 0;
    for (Word rest = analysis.attack.empty(); rest != 0; rest = without_first(rest)) {
      most = std::max(most, analysis.attacking_potential(rest));
    }
    return analysis.potential + most < analysis.kWhole;
  }

  static std::optional<bool> settle(const auto& analysis, auto& node, const auto&... /*forcing*/) {
    if (!is_too_weak(analysis)) return std::nullopt;
    node.zone = analysis.attacking.cells();
    return false;
  }
};

}  // namespace inarow
