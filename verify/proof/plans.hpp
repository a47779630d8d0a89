#pragma once

#include <optional>
#include <span>

#include "verify/proof/witnesses.hpp"

// The lemmas of free placement that stand for many boards at once. They rest on one fact: without
// gravity or misère, an extra stone never hurts its owner.
namespace proof {

/// A board on which the player does not lose, with the opponent to move. It may have cells that
/// nobody can use, marked `-`.
struct Pattern {
  Board board;
  bool uses_own_lines = false;  ///< Otherwise the player holds by blocking alone.
};

/// The player answers on a cell, and goes on as in an earlier pattern.
struct Plan {
  int answer;
  const Pattern* next;
  const Cells* image;  ///< The cell of `next` that stands for each cell here. Null: the same one.
};

/// The player answers on a cell, and then holds by a pairing, which can bend to avoid many moves.
struct PairedAnswer {
  int answer;
  std::vector<Cells>
      groups;  ///< Each is a pair, and maybe a third cell to stand in for one of them.

  /// Requires: it meets the move.
  Pairs pairs_without(int move) const;
};

/// For each line that a side can still make, the empty cells that it needs.
using Needs = std::vector<CellSet>;

/// All that matters of a board.
struct Outlook {
  CellSet empty;
  Needs opponent;
  Needs player;

  void give(const CellSet& cells, bool is_to_player);

  /// Takes paired cells out of play. False if they are not empty, or are named twice.
  bool rely_on(const Pairs& pairs);

  /// Of the opponent's needs that hold all these cells. A need halves with each cell that it has.
  int weight_on(const CellSet& cells) const;

  /// Whether the opponent's needs are too few for any to be met.
  bool is_too_light(int cells) const;

  /// Whether the player can meet the opponent's move with `answer`, and go on as in `next`.
  bool is_met_by(int move, int answer, const Outlook& next) const;

  /// The opponent's moves that it meets, which are none if it is flawed.
  CellSet moves_met_by(const PairedAnswer& paired) const;

  /// The cells that are in every need, of either side, that `move` is in.
  CellSet at_least_as_good_as(int move) const;
};

Outlook outlook_of(const Rules& rules, char player, const Pattern& pattern, const Cells* image);

/// The flaw, or nothing if the pairs and plans meet every move of the opponent's.
std::optional<std::string> flaw_in_plans(const Rules& rules, char player, const Pattern& pattern,
                                         const Pairs& pairs, std::span<const PairedAnswer> answers,
                                         std::span<const Plan> plans, Work& work);

}  // namespace proof
