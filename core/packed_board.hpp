#pragma once

#include <compare>
#include <vector>

#include "core/bits.hpp"
#include "core/geometry.hpp"
#include "inarow/board.hpp"

namespace inarow {

/// A position as two bitboards. Bit n is cell n. It does not say who began, which no
/// score depends on.
struct PackedBoard {
  Uint512 mover = 0;
  Uint512 waiter = 0;

  static PackedBoard of(const Board& board);

  /// From a game's own bitboards, given the cell of each bit.
  template <BitWord Word>
  static PackedBoard from_bits(Word mover, Word waiter, const auto& cell_of) {
    const auto cells = [&](Word bits) {
      Uint512 found = 0;
      for (; bits != 0; bits = without_first(bits))
        found |= bit<Uint512>(cell_of(first_index(bits)));
      return found;
    };
    return {cells(mover), cells(waiter)};
  }

  /// As a game that X began. Throws InputError if it is no position of the game.
  Board unpack(const Rules& rules) const;

  int stones() const { return count(mover | waiter); }

  friend bool operator==(const PackedBoard&, const PackedBoard&) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr)
  friend auto operator<=>(const PackedBoard&, const PackedBoard&) = default;
};

/// Sorts positions into classes under the rotations and reflections that keep the rules. Those map
/// lines to lines and legal moves to legal moves, so all of a class have one score.
class SymmetryClasses {
 public:
  explicit SymmetryClasses(const Rules& rules) : symmetries_(symmetries_of(rules)) {}

  /// The least of the position's images.
  PackedBoard representative(const PackedBoard& board) const;

 private:
  std::vector<Cells> symmetries_;
};

}  // namespace inarow
