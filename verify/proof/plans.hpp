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

/// The flaw, or nothing if the pairs and plans meet every move of the opponent's.
std::optional<std::string> flaw_in_plans(const Rules& rules, char player, const Pattern& pattern,
                                         const Pairs& pairs, std::span<const Plan> plans);

}  // namespace proof
