#pragma once

// docs/proofs.md, "Patterns": lemmas that stand for many boards at once. They rest on one fact:
// without gravity or misère, an extra stone never hurts its owner. Under `exact` it can, so there
// is only `blocks`, and that takes no account of flanks: it stops longer lines too.

#include <optional>

#include "lemma.hpp"
#include "work.hpp"

namespace proof {

/// A board as it is written, with `-` for cells that nobody can use. The player does not lose
/// there, with the opponent to move.
struct Pattern {
  Board board;
  bool uses_own_lines = false;  ///< `defends`. Under `blocks` the player has no needs.

  static Pattern of(const Lemma& lemma) {
    return {lemma.board, lemma.kind == Lemma::Kind::defends};
  }
};

/// All that matters of a pattern. A *need* is the empty cells of a line that a side can still make.
template <class Set>
struct NeedsIn {
  Set empty;
  std::vector<Set> opponent;
  std::vector<Set> player;

  /// Cell n stands for the pattern's cell `image[n]`, or without an image for its cell n.
  static NeedsIn of(const Rules& rules, char player, const Pattern& pattern,
                    const Cells* image = nullptr);

  void give_to_opponent(const Set& cells);
  void give_to_player(const Set& cells);

  /// Rules 1 and 2. False if a paired cell is not empty, or is named twice.
  bool apply(const Pairs& pairs);

  /// Of the opponent's needs that hold all these cells, in parts of 2^-12.
  int weight_on(const Set& cells) const;

  /// Rule 3.
  bool has_safe_potential(int cells) const;

  /// Whether a plan meets the opponent's move.
  bool is_met_by_plan(int move, int answer, const NeedsIn& there) const;

  /// The moves that a paired answer meets, which are none if it breaks a rule.
  Set avoided_by(const PairedAnswer& paired) const;

  /// The empty cells that are in every need, of either side, that `move` is in. It is one of them.
  Set dominating(int move) const;
};

/// For any board. The checker takes a smaller set of cells where that will do, which is quicker.
using Needs = NeedsIn<CellSet>;
extern template struct NeedsIn<CellSet>;

/// The rule that a pattern breaks, or nothing. Its plans name the `earlier` ones, and symmetries.
std::optional<std::string> flaw_in_pattern(const Rules& rules, const Lemma& lemma,
                                           const std::deque<Pattern>& earlier,
                                           const std::vector<Cells>& symmetries, Work& work);

}  // namespace proof
