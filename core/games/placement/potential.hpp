#pragma once

#include "core/games/placement/survey.hpp"

namespace inarow {

/// Erdős and Selfridge: if the potential is under a whole when the defender is to move, taking the
/// cell with the most keeps it so, and no line is ever complete. A move of the attacker's adds its
/// cell's potential.
struct Potential : PruningRule {
  static constexpr const char* kName = "potential";

  template <BitWord Word>
  static bool is_too_weak(const Survey<Word>& survey) {
    if (survey.potential >= survey.kWhole) return false;
    std::uint32_t most = 0;
    for (Word rest = survey.attack.empty(); rest != 0; rest = without_first(rest)) {
      most = std::max(most, survey.attacking_potential(rest));
    }
    return survey.potential + most < survey.kWhole;
  }

  static std::optional<bool> settle(const auto& survey, auto& node, const auto&... /*forcing*/) {
    if (!is_too_weak(survey)) return std::nullopt;
    node.zone = survey.attacking.cells();
    return false;
  }
};

}  // namespace inarow
