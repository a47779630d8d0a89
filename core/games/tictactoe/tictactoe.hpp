#pragma once

#include <array>
#include <cstdint>

#include "core/games/game.hpp"

namespace inarow {

/// Tic-tac-toe as two 9-bit boards. One octal digit is one row, the top row last:
///   0 1 2
///   3 4 5      the top row is 0007, the left column 0111
///   6 7 8
class TicTacToe {
 public:
  using Word = std::uint16_t;
  using Key = std::uint64_t;
  using Value = Score;

  struct Position {
    Word mover = 0;   // the stones of the side to move
    Word waiter = 0;  // the stones of the side that has just moved

    constexpr int stones() const { return count<Word>(mover | waiter); }
  };

  static constexpr int kKeyBits = 18;
  static constexpr int kMaxMoves = 9;

  TicTacToe() = default;
  explicit TicTacToe(const Rules& /*rules*/) {}

  static constexpr Rules rules() { return Rules::tictactoe(); }
  static constexpr Score infinity() { return Score::infinity(); }
  static constexpr const std::array<Word, 8>& lines() { return kLines; }
  static constexpr Word cells_under(Word /*cells*/) { return 0; }
  static constexpr bool has_line(Word stones) { return kHasLine[stones]; }

  static constexpr Word moves(Position position) {
    return kAllCells & ~(position.mover | position.waiter);
  }

  static constexpr Position play(Position position, int cell) {
    return {position.waiter, static_cast<Word>(position.mover | bit<Word>(cell))};
  }

  static constexpr std::optional<Score> final_score(Position position) {
    if (has_line(position.waiter)) return -Score::win_in(0, count(moves(position)));
    if (moves(position) == 0) return Score{0};
    return std::nullopt;
  }

  ChildRange<TicTacToe> children(Position position) const { return {*this, position}; }

  /// The least of the eight images. An image has the same lines, so it has the same score.
  static constexpr Key key(Position position) {
    Key least = ~Key{0};
    for (int image = 0; image < 8; ++image) {
      const Key mover = kImages[position.mover][image];
      least = std::min(least, mover << 9 | kImages[position.waiter][image]);
    }
    return least;
  }

  static Position position_of(const Board& board) {
    Position position;
    for (int cell = 0; cell < 9; ++cell) {
      if (board.at(cell) == Stone::none) continue;
      (board.at(cell) == board.to_move() ? position.mover : position.waiter) |= bit<Word>(cell);
    }
    return position;
  }

 private:
  static constexpr Word kAllCells = 0777;
  static constexpr std::array<Word, 8> kLines{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

  // Nine bits are few enough to answer each question about a side's stones from a table.
  static constexpr std::array<bool, 512> kHasLine = [] {
    std::array<bool, 512> table{};
    for (int stones = 0; stones <= kAllCells; ++stones) {
      for (const Word line : kLines) table[stones] = table[stones] || (stones & line) == line;
    }
    return table;
  }();

  static constexpr std::array<std::array<Word, 8>, 512> kImages = [] {
    std::array<std::array<Word, 8>, 512> table{};
    for (int cell = 0; cell < 9; ++cell) {
      for (int image = 0; image < 8; ++image) {
        const int row = (image & 1) != 0 ? 2 - cell / 3 : cell / 3;
        const int column = (image & 2) != 0 ? 2 - cell % 3 : cell % 3;
        const Word moved = bit<Word>((image & 4) != 0 ? 3 * column + row : 3 * row + column);
        for (int rest = 0; rest < 1 << cell; ++rest) {
          table[rest | 1 << cell][image] = table[rest][image] | moved;
        }
      }
    }
    return table;
  }();
};

static_assert(BitboardGame<TicTacToe>);

}  // namespace inarow
