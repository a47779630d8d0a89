#pragma once

#include <cstdint>
#include <vector>

#include "core/games/placement/attack.hpp"
#include "core/geometry.hpp"
#include "core/vector/lanes.hpp"

namespace inarow {

/// The lines of a board, by number. Those in one row, column or diagonal follow each other.
///
/// A *set of lines* has a bit for each, in `words()` words.
template <BitWord Word>
class LineMap {
 public:
  static constexpr int kCells = 8 * sizeof(Word);
  static constexpr int kMaxLines = 13 * kCells;

  /// No line goes through it. It stands for a pass.
  static constexpr int kNoCell = -1;

  static Word cell_or_none(int cell) { return cell != kNoCell ? bit<Word>(cell) : 0; }

  explicit LineMap(const Rules& rules)
      : k_(rules.k), cells_(rules.cells()), is_exact_(rules.exact) {
    const std::vector<Cells> lines = lines_by_ray(rules);
    constexpr int kInAVector = 64 * Lanes::kCount;
    words_ = (static_cast<int>(lines.size()) + kInAVector - 1) / kInAVector * Lanes::kCount;
    sets_.resize(std::size_t{1} * words_ * (rules.cells() + 2));
    for (const Cells& cells : lines) {
      const auto add_to = [&, number = all_.size()](int set) {
        sets_[set * words_ + number / 64] |= std::uint64_t{1} << number % 64;
      };
      add_to(0);
      Word& line = all_.emplace_back(0);
      for (const int cell : cells) {
        line |= bit<Word>(cell);
        board_ |= line;
        add_to(cell + 2);
      }
      Word& flanks = flanks_.emplace_back(0);
      for (const int cell : flanks_of(rules, cells)) flanks |= bit<Word>(cell);
    }
  }

  int cells() const { return cells_; }
  int k() const { return k_; }
  const std::vector<Word>& all() const { return all_; }

  bool is_exact() const { return is_exact_; }
  const Word& flanks(std::size_t number) const { return flanks_[number]; }

  /// Whether a line that is longer than K is nothing in this attack.
  bool heeds_flanks(const AttackPosition<Word>& attack) const {
    return is_exact_ && attack.defender_has_lines;
  }

  /// The cells that are on a line.
  Word board() const { return board_; }

  /// A whole number of vectors.
  int words() const { return words_; }
  const std::uint64_t* every_line() const { return sets_.data(); }
  const std::uint64_t* through(int cell) const { return sets_.data() + (cell + 2) * words_; }

 private:
  int k_;
  int cells_;
  bool is_exact_;
  int words_;
  Word board_ = 0;
  std::vector<Word> all_;
  std::vector<Word> flanks_;
  std::vector<std::uint64_t> sets_;  // all lines, none, and those through each cell
};

}  // namespace inarow
