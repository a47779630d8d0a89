#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/bits.hpp"
#include "core/vector/target.hpp"
#include "inarow/rules.hpp"

namespace inarow {

/// A mirroring of a bitboard, as a few exchanges of some cells with those a distance above them.
template <BitWord Word, int kMostSwaps>
class Reflection {
 public:
  constexpr void add_swap(Word lower, int distance) { swaps_[size_++] = {lower, distance}; }

  template <class Bits>
  HWY_INLINE Bits operator()(Bits bits) const {
    for (int swap = 0; swap < size_; ++swap) {
      const auto& [lower, distance] = swaps_[swap];
      if (sizeof(Word) == 8 || distance < 64) {
        const Bits change = (bits ^ bits >> distance) & lower;
        bits = bits ^ change ^ change << distance;
      } else {
        const Bits change = (bits ^ bits >> 63 >> (distance - 63)) & lower;
        bits = bits ^ change ^ change << 63 << (distance - 63);
      }
    }
    return bits;
  }

 private:
  struct Swap {
    Word lower = 0;
    int distance = 0;
  };

  std::array<Swap, kMostSwaps> swaps_{};
  int size_ = 0;
};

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
  static constexpr bool kHasLids = true;
  static constexpr int kDirections = 3;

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
  Reflection<Word, 4> mirror;     // left for right, lids included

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
      mirror.add_swap(run_starts * (cell(run / 2, 0) - 1), distance);
      run_starts |= run_starts << distance;
    }
  }

  constexpr Word cells_of_column(int column) const {
    return cell(column, height) - cell(column, 0);
  }
  constexpr int stride() const { return height + 1; }
  constexpr Word cell(int column, int row) const { return bit<Word>(column * stride() + row); }

  /// The number that the rules give to the cell at this bit.
  constexpr int cell_of(int at) const {
    return (height - 1 - at % stride()) * width + at / stride();
  }

  /// From a bit to the next one of an upright line, and of a level, a rising and a falling one.
  static constexpr int step_up() { return 1; }
  constexpr int step(int direction) const { return stride() + (direction + 1) % 3 - 1; }

  /// The lowest free bit of each column: its lid, if it is full.
  template <class Bits>
  HWY_INLINE Bits column_tops(Bits occupied) const {
    return occupied + floor;
  }

  /// The cells above any of `marks` in their column.
  template <class Bits>
  HWY_INLINE Bits cells_above(Bits marks) const {
    const Bits stops = marks | lids;
    return ~((stops - floor) ^ stops) & cells;
  }

  /// The whole columns that hold any of `marks`.
  template <class Bits>
  HWY_INLINE Bits columns_of(Bits marks) const {
    const Bits marked = (marks + cells) & lids;
    return marked - (marked >> height);
  }

  /// Each image but the board itself is a reflection of the one before.
  static constexpr int other_images() { return 1; }
  constexpr const auto& reflection(int /*image*/) const { return mirror; }
};

/// A shape chosen at run time.
template <BitWord W, template <class> class L = ColumnShape>
class AnyShape {
 public:
  using Word = W;
  using Layout = L<Word>;
  static constexpr int kMaxColumns = 32;
  static constexpr int kFixedK = 0;

  explicit AnyShape(const Rules& rules) : shape_(rules) {}
  const Layout& get() const { return shape_; }

 private:
  Layout shape_;
};

/// The standard board, whose masks and shifts are constants in the code.
class StandardShape {
 public:
  using Word = std::uint64_t;
  using Layout = ColumnShape<Word>;
  static constexpr int kMaxColumns = 8;
  static constexpr int kFixedK = 4;

  explicit StandardShape(const Rules& /*rules*/) {}
  static constexpr const Layout& get() { return kShape; }

 private:
  static constexpr Layout kShape{Rules::connect4()};
};

}  // namespace inarow
