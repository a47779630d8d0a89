#pragma once

#include <array>

#include "core/bits.hpp"
#include "core/games/technique.hpp"

namespace inarow {

using KillerMoves = Technique<"killers">;

/// The cells that worked when they were last tried: for each side, and in answer to each move.
/// Trying them again keeps a side to one plan, so that the branches of a proof meet in the table.
/// They only order the search.
template <BitWord Word>
class Killers {
 public:
  Word of_side(int side) const { return sides_[side].any; }
  Word in_answer_to(int side, int last_cell) const { return sides_[side].answers[last_cell]; }

  void record(int side, int last_cell, Word move, bool worked) {
    const Word kept = worked ? move : 0;
    for (Word* const cells : {&sides_[side].any, &sides_[side].answers[last_cell]}) {
      *cells = (*cells & ~move) | kept;
    }
  }

 private:
  struct Side {
    Word any = 0;
    std::array<Word, 8 * sizeof(Word)> answers{};
  };

  std::array<Side, 2> sides_;
};

}  // namespace inarow
