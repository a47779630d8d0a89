#pragma once

#include "inarow/score.hpp"

namespace inarow {

/// MTD(f) closes in on a score by null-window searches. This is the next score to test, on the way
/// from these bounds to an exact score. Any choice above the lower bound and up to the upper one is
/// right; this one is cheap.
///
/// Asking for a quick win is a shallow search, so that comes first, for both sides and ever deeper.
/// Then comes whether there is a win at all, where the rules that ignore distance do most, and then
/// ever quicker ones. To find a win costs less than to show that there is none, so each step goes
/// only a quarter of the way up.
constexpr Score next_target(Bounds known, int empty_cells) {
  constexpr int kShallowPlies = 14;
  const bool is_for_mover = known.upper >= -known.lower;
  const Bounds wins = is_for_mover ? known : -known;
  const int proved = std::max(0, wins.lower.value);
  const int plies_ruled_out = horizon(empty_cells, wins.upper.next());
  int margin = proved == 0 ? 1 : proved + std::max(1, (wins.upper.value - proved + 1) / 4);
  if (plies_ruled_out < kShallowPlies) {
    const Score deeper =
        Score::win_in(plies_ruled_out + (plies_ruled_out < 6 ? 2 : 4), empty_cells);
    margin = std::clamp(deeper.value, proved + 1, wins.upper.value);
  }
  return is_for_mover ? Score{margin} : Score{margin}.to_refute();
}

}  // namespace inarow
