#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/bits.hpp"
#include "inarow/rules.hpp"

namespace inarow {

/// How a flat gravity board lies in a word: column by column from the bottom, with one spare bit,
/// the lid, on top of each. The lid is never a stone, so no line wraps from one column to the next,
/// and it stops the carries of sums within a column.
///
///    3  7 11    lids
///    2  6 10
///    1  5  9
///    0  4  8    floor
template <BitWord W>
struct ColumnShape {
  using Word = W;

  /// Exchanges the cells of `left` with those `distance` bits above them.
  struct Swap {
    Word left = 0;
    int distance = 0;
  };

  int width;
  int height;
  int k;
  Word floor = 0;
  Word lids = 0;
  Word cells = 0;
  Word top_parity = 0;            // the top row, and every second row below it
  Word inner = 0;                 // all columns but the first and last
  Word middle = 0;                // the one or two columns in the centre
  std::array<Word, 8> columns{};  // the first eight
  std::array<Swap, 4> mirror_swaps{};
  int mirror_steps = 0;

  /// Whether the board fits, with no line so long that a shift along it leaves 64 bits.
  static constexpr bool fits(const Rules& rules) {
    return rules.has_column_moves() && !rules.misere && rules.k >= 2 && rules.k < 64 &&
           bits_for(rules) <= static_cast<int>(8 * sizeof(Word)) &&
           (rules.k - 1) * (rules.height + 2) < 64;
  }

  static constexpr int bits_for(const Rules& rules) { return rules.width * (rules.height + 1); }

  constexpr explicit ColumnShape(const Rules& rules)
      : width(rules.width), height(rules.height), k(rules.k) {
    for (int column = 0; column < width; ++column) floor |= cell(column, 0);
    lids = floor << height;
    cells = lids - floor;
    for (int row = height - 1; row >= 0; row -= 2) top_parity |= floor << row;
    for (int column = 1; column < width - 1; ++column) inner |= cells_of_column(column);
    for (int column = 0; column < std::min(width, 8); ++column)
      columns[column] = cells_of_column(column);
    middle = cells_of_column((width - 1) / 2) | cells_of_column(width / 2);

    // Reversing a run of columns is swapping its halves, and then reversing each.
    Word run_starts = 1;
    for (int run = width; run > 1; run /= 2) {
      const int distance = (run - run / 2) * stride();
      mirror_swaps[mirror_steps++] = {run_starts * (cell(run / 2, 0) - 1), distance};
      run_starts |= run_starts << distance;
    }
  }

  constexpr Word cells_of_column(int column) const {
    return cell(column, height) - cell(column, 0);
  }
  constexpr int stride() const { return height + 1; }
  constexpr int spare_bits() const { return 8 * static_cast<int>(sizeof(Word)) - width * stride(); }
  constexpr Word cell(int column, int row) const { return bit<Word>(column * stride() + row); }
};

/// A shape chosen at run time.
template <BitWord W>
class AnyShape {
 public:
  using Word = W;
  static constexpr int kMaxColumns = 32;
  static constexpr int kFixedK = 0;

  explicit AnyShape(const Rules& rules) : shape_(rules) {}
  const ColumnShape<Word>& get() const { return shape_; }

 private:
  ColumnShape<Word> shape_;
};

/// The standard board, whose masks and shifts are constants in the code.
class StandardShape {
 public:
  using Word = std::uint64_t;
  static constexpr int kMaxColumns = 8;
  static constexpr int kFixedK = 4;

  explicit StandardShape(const Rules& /*rules*/) {}
  static constexpr const ColumnShape<Word>& get() { return kShape; }

 private:
  static constexpr ColumnShape<Word> kShape{Rules::connect4()};
};

}  // namespace inarow
