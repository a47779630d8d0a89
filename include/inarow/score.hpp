#pragma once

#include <algorithm>
#include <compare>
#include <optional>

namespace inarow {

enum class Outcome { loss = -1, draw = 0, win = 1 };

/// The value of a position for the side to move. A game that ends with U cells unplayed scores
/// 1 + U / 2 for the winner and minus that for the loser; a draw scores 0.
struct Score {
  int value = 0;

  /// Beyond every score of every board.
  static constexpr Score infinity() { return {256}; }

  /// The score of a win that takes `plies` more moves, or a draw if the board is full before then.
  static constexpr Score win_in(int plies, int empty_cells) {
    return {std::max(0, (empty_cells - plies + 2) / 2)};
  }

  constexpr Score operator-() const { return {-value}; }
  constexpr Score next() const { return {value + 1}; }
  constexpr Score previous() const { return {value - 1}; }

  /// What the opponent must reach after a move, to keep the mover below this target.
  constexpr Score to_refute() const { return {1 - value}; }

  constexpr Outcome outcome() const { return static_cast<Outcome>(std::clamp(value, -1, 1)); }

  friend constexpr bool operator==(Score, Score) = default;
  friend constexpr auto operator<=>(Score, Score) = default;  // NOLINT(modernize-use-nullptr)
};

/// A closed range of scores: what has been proved, or the window that a search is asked about.
struct alignas(8) Bounds {
  Score lower = -Score::infinity();
  Score upper = Score::infinity();

  static constexpr Bounds exactly(Score score) { return {score, score}; }
  static constexpr Bounds at_least(Score score) { return {score, Score::infinity()}; }
  static constexpr Bounds at_most(Score score) { return {-Score::infinity(), score}; }

  /// What the answer to "does the side to move reach `target`?" proves.
  static constexpr Bounds from_test(Score target, bool reached) {
    return reached ? at_least(target) : at_most(target.previous());
  }

  constexpr bool is_exact() const { return lower == upper; }

  /// Whether every score of the range reaches `target`, or none does. Nothing if only some do.
  constexpr std::optional<bool> reach(Score target) const {
    if (lower < target && target <= upper) return std::nullopt;
    return lower >= target;
  }

  constexpr Score clamp(Score score) const { return std::clamp(score, lower, upper); }
  constexpr Bounds clamp(Bounds other) const { return {clamp(other.lower), clamp(other.upper)}; }

  /// What a score that was clamped to this window proves of the true one.
  constexpr Bounds proved_by(Score clamped) const { return proved_by(exactly(clamped)); }
  constexpr Bounds proved_by(Bounds clamped) const {
    return {clamped.lower > lower ? clamped.lower : -Score::infinity(),
            clamped.upper < upper ? clamped.upper : Score::infinity()};
  }

  /// The range of the better of two scores.
  constexpr Bounds or_better(Bounds other) const {
    return {std::max(lower, other.lower), std::max(upper, other.upper)};
  }

  /// The same range as the opponent sees it.
  constexpr Bounds operator-() const { return {-upper, -lower}; }

  /// Both facts together.
  constexpr Bounds operator&(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }

  friend constexpr bool operator==(Bounds, Bounds) = default;
};

/// How many more plies matter to the question whether the side to move reaches `target`: a win
/// that comes later scores too little to change the answer.
constexpr int horizon(int empty_cells, Score target) {
  const int winner_needs = std::max(target.value, target.to_refute().value);
  return empty_cells - 2 * (winner_needs - 1);
}

}  // namespace inarow
