#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "core/games/game.hpp"
#include "core/geometry.hpp"

namespace inarow {

/// Any game whose cells fit a word: flat or layered, with or without gravity, normal, misère or
/// exact.
template <BitWord W>
class GridGame {
 public:
  using Word = W;
  using Key = std::array<std::uint64_t, sizeof(Word) / 4>;
  using Value = Score;

  struct Position {
    Word mover = 0;
    Word waiter = 0;
    bool has_line = false;  // made by the waiter's last move

    constexpr int stones() const { return count(mover | waiter); }
  };

  static constexpr int kMaxMoves = 8 * sizeof(Word);
  static constexpr int kKeyBits = 2 * kMaxMoves;

  explicit GridGame(const Rules& rules)
      : rules_(rules),
        bit_of_cell_(rules.cells()),
        lines_through_(rules.cells()),
        flanks_(rules.cells()) {
    assert(rules.cells() <= kMaxMoves);
    int index = 0;
    for (const int cell : cells_in_move_order(rules)) {
      bit_of_cell_[cell] = index;
      all_cells_ |= bit<Word>(index);
      if (!rules.gravity || rules.point_of(cell).row == 0) grounded_ |= bit<Word>(index);
      ++index;
    }
    for (const Cells& cells : lines_of(rules)) add_line(cells);
    for (const Cells& image : symmetries_of(rules)) add_symmetry(image);
  }

  const Rules& rules() const { return rules_; }
  static constexpr Score infinity() { return Score::infinity(); }
  const std::vector<Word>& lines() const { return lines_; }
  Word cells_under(Word cells) const { return (cells & ~grounded_) >> 1; }

  Word moves(const Position& position) const {
    const Word occupied = position.mover | position.waiter;
    return (occupied << 1 | grounded_) & all_cells_ & ~occupied;
  }

  Position play(const Position& position, int index) const {
    assert(has_cell(moves(position), index));
    const Word stones = position.mover | bit<Word>(index);
    bool has_line = false;
    for (const Word line : lines_through_[index]) has_line |= (stones & line) == line;
    return {position.waiter, stones, has_line && (!rules_.exact || has_exact_line(stones, index))};
  }

  std::optional<Score> final_score(const Position& position) const {
    if (position.has_line) {
      const Score win = Score::win_in(0, rules_.cells() - position.stones());
      return rules_.misere ? win : -win;
    }
    if ((position.mover | position.waiter) == all_cells_) return Score{0};
    return std::nullopt;
  }

  ChildRange<GridGame> children(const Position& position) const { return {*this, position}; }

  /// The least image of a position: the one that stands for its symmetry class.
  Position canonical(const Position& position) const {
    Position least = position;
    for (const Symmetry& symmetry : symmetries_) {
      const Word waiter = image_of(position.waiter, symmetry);
      if (waiter > least.waiter) continue;
      const Word mover = image_of(position.mover, symmetry);
      if (waiter < least.waiter || mover < least.mover) least = {mover, waiter, position.has_line};
    }
    return least;
  }

  /// How many different positions are images of this one, itself included.
  int class_size(const Position& position) const {
    int unchanged = 1;
    for (const Symmetry& symmetry : symmetries_) {
      unchanged += image_of(position.mover, symmetry) == position.mover &&
                   image_of(position.waiter, symmetry) == position.waiter;
    }
    return (static_cast<int>(symmetries_.size()) + 1) / unchanged;
  }

  /// A symmetry maps lines to lines and legal moves to legal moves, so images share a score.
  Key key(const Position& position) const {
    const Position least = canonical(position);
    return std::bit_cast<Key>(std::array<Word, 2>{least.mover, least.waiter});
  }

  Position position_of(const Board& board) const {
    Position position;
    for (int cell = 0; cell < rules_.cells(); ++cell) {
      if (board.at(cell) == Stone::none) continue;
      Word& stones = board.at(cell) == board.to_move() ? position.mover : position.waiter;
      stones |= bit<Word>(bit_of_cell_[cell]);
    }
    position.has_line = board.final_score().value_or(Score{0}) != Score{0};
    return position;
  }

 private:
  /// For each byte of a bitboard, the image of each of its values.
  using Symmetry = std::vector<std::array<Word, 256>>;

  static Word image_of(Word stones, const Symmetry& symmetry) {
    Word image = 0;
    for (const auto& of_byte : symmetry) {
      image |= of_byte[static_cast<std::uint8_t>(stones)];
      stones >>= 8;
    }
    return image;
  }

  [[gnu::noinline]] bool has_exact_line(Word stones, int index) const {
    for (std::size_t at = 0; at < lines_through_[index].size(); ++at) {
      const Word line = lines_through_[index][at];
      if ((stones & (line | flanks_[index][at])) == line) return true;
    }
    return false;
  }

  void add_line(const Cells& cells) {
    Word line = 0;
    for (const int cell : cells) line |= bit<Word>(bit_of_cell_[cell]);
    Word flanks = 0;
    for (const int cell : flanks_of(rules_, cells)) flanks |= bit<Word>(bit_of_cell_[cell]);
    for (const int cell : cells) {
      lines_through_[bit_of_cell_[cell]].push_back(line);
      flanks_[bit_of_cell_[cell]].push_back(flanks);
    }
    lines_.push_back(line);
  }

  void add_symmetry(const Cells& image) {
    const bool is_identity = std::is_sorted(image.begin(), image.end());
    if (is_identity) return;
    Symmetry& symmetry = symmetries_.emplace_back((rules_.cells() + 7) / 8);
    for (int cell = 0; cell < rules_.cells(); ++cell) {
      const int from = bit_of_cell_[cell];
      for (int byte = 0; byte < 256; ++byte) {
        const Word is_set = byte >> from % 8 & 1;
        symmetry[from / 8][byte] |= is_set << bit_of_cell_[image[cell]];
      }
    }
  }

  Rules rules_;
  std::vector<int> bit_of_cell_;
  Word all_cells_ = 0;
  Word grounded_ = 0;  // cells that need no stone beneath them
  std::vector<Word> lines_;
  std::vector<std::vector<Word>> lines_through_;
  std::vector<std::vector<Word>> flanks_;  // of each of those
  std::vector<Symmetry> symmetries_;       // all but the identity
};

static_assert(BitboardGame<GridGame<std::uint64_t>>);

}  // namespace inarow
