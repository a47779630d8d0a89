#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rules.hpp"
#include "score.hpp"

namespace inarow {

enum class Stone : std::uint8_t { none, x, o };

constexpr Stone opponent_of(Stone player) { return player == Stone::x ? Stone::o : Stone::x; }
constexpr char letter_of(Stone stone) { return ".xo"[static_cast<int>(stone)]; }

/// A legal position of any game, as users hand it to the solver. The searches work on bitboards
/// that they make from it.
class Board {
 public:
  /// The empty board. Throws InputError if the rules are beyond the limits.
  explicit Board(const Rules& rules, Stone first = Stone::x);

  /// A board from its cells in reading order. The counts say whose turn it is; where they are
  /// equal it is `to_move_if_even`'s. Throws InputError for impossible counts, a floating stone,
  /// or play that went on after the end.
  static Board from_cells(const Rules& rules, std::span<const Stone> cells,
                          Stone to_move_if_even = Stone::x);

  const Rules& rules() const { return rules_; }
  Stone at(int cell) const { return cells_[cell]; }
  Stone to_move() const { return to_move_; }
  int stones() const { return stones_; }
  int empty_cells() const { return rules_.cells() - stones_; }
  bool is_finished() const { return has_line_ || empty_cells() == 0; }

  /// The score, if the game is over.
  std::optional<Score> final_score() const;

  /// How many more moves best play lasts, given the position's exact score.
  int plies_to_end(Score score) const;

  /// The legal moves, in the order that decides between equally good ones.
  std::vector<Move> moves() const;

  /// Where a stone dropped into a column comes to rest. Nothing if the column is full.
  std::optional<Move> drop(int column, int layer = 0) const;

  /// Throws InputError if the move is illegal, and then changes nothing.
  void play(Move move);
  Board after(Move move) const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  bool is_supported(int cell) const;
  bool is_on_line(int cell) const;
  std::optional<int> cell_on_line(Stone player) const;
  bool could_have_ended_with(int cell) const;
  void check_lines();

  Rules rules_;
  std::array<Stone, Rules::kMaxCells> cells_{};
  Stone to_move_;
  int stones_ = 0;
  bool has_line_ = false;
};

}  // namespace inarow
