#pragma once

#include "core/games/gravity/shape.hpp"

namespace inarow {

/// How a gravity board with layers lies in a word: row by row from the floor, a bit for each column
/// of each layer. Score Four fills all 64 bits, so there are no lids, and a mask for each direction
/// says where its lines may start.
///
///    6  7  8    9 10 11
///    0  1  2    3  4  5    floor
///    layer 0    layer 1
template <BitWord W>
struct LayeredShape {
  using Word = W;
  static constexpr bool kHasLids = false;
  static constexpr int kDirections = 12;

  Rules rules;
  int width = rules.width * rules.depth;  // in columns of all layers
  int height = rules.height;
  int k = rules.k;
  Word floor = bit<Word>(width) - 1;
  Word cells = 0;
  Word top_parity = 0;  // the top row, and every second row below it
  Word inner = 0;       // the cells on more lines than the mean
  Word middle = 0;      // those on the most
  std::array<int, kDirections> steps{};
  std::array<Word, kDirections> line_starts{};
  std::array<Reflection<Word, 8>, 2> reflections;

  static constexpr bool fits(const Rules& rules) {
    return rules.gravity && !rules.misere && rules.depth > 1 && rules.width > 1 && rules.k >= 2 &&
           rules.k <= 8 && rules.width * rules.depth <= 32 && rules.height <= 8 &&
           rules.cells() <= static_cast<int>(8 * sizeof(Word)) &&
           (sizeof(Word) > 8 || (rules.k - 1) * rules.width * rules.depth < 64);
  }

  explicit LayeredShape(const Rules& game) : rules(game) {
    for (int row = 0; row < height; ++row) cells |= floor << row * width;
    for (int row = height - 1; row >= 0; row -= 2) top_parity |= floor << row * width;
    find_lines();
    find_reflections();
  }

  constexpr Word cell(int column, int row) const { return bit<Word>(row * width + column); }
  constexpr int cell_of(int at) const { return rules.cell_at(point_of(at)); }

  constexpr int step_up() const { return width; }
  constexpr int step(int direction) const { return steps[direction]; }

  template <class Bits>
  HWY_INLINE Bits column_tops(Bits occupied) const {
    return (occupied << width | floor) & ~occupied & cells;
  }

  template <class Bits>
  HWY_INLINE Bits cells_above(Bits marks) const {
    Bits above = marks << width;
    for (int row = 2; row < height; ++row) above = (above | marks) << width;
    return above & cells;
  }

  template <class Bits>
  HWY_INLINE Bits columns_of(Bits marks) const {
    for (int row = 1; row < height; ++row) marks = marks | marks >> width;
    return marks | cells_above(marks);
  }

  /// Two reflections, taken in turns, pass through all the images.
  constexpr int other_images() const { return rules.width == rules.depth ? 7 : 3; }
  constexpr const auto& reflection(int image) const { return reflections[image % 2]; }

 private:
  constexpr Point point_of(int at) const {
    return {at % rules.width, at / width, at % width / rules.width};
  }

  Word cells_where(const auto& holds) const {
    Word found = 0;
    for (int at = 0; at < width * height; ++at) found |= holds(point_of(at)) ? bit<Word>(at) : 0;
    return found;
  }

  /// Along each bearing on the floor there are level lines, rising ones, and ones that rise the
  /// opposite way.
  void find_lines() {
    constexpr std::array<std::array<int, 2>, 4> kBearings{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    std::array<int, Rules::kMaxCellsWithGravityOrMisere> lines_through{};
    for (int direction = 0; direction < kDirections; ++direction) {
      const int way = direction % 3 == 2 ? -1 : 1;
      const Point move{way * kBearings[direction / 3][0], direction % 3 == 0 ? 0 : 1,
                       way * kBearings[direction / 3][1]};
      line_starts[direction] = cells_where([&](Point start) {
        return rules.contains({start.column + (k - 1) * move.column, start.row + (k - 1) * move.row,
                               start.layer + (k - 1) * move.layer});
      });
      steps[direction] = line_starts[direction] == 0
                             ? 1
                             : move.column + move.row * width + move.layer * rules.width;
      for (Word rest = line_starts[direction]; rest != 0; rest = without_first(rest)) {
        for (int along = 0; along < k; ++along)
          ++lines_through[cell_of(first_index(rest) + along * steps[direction])];
      }
    }
    int total = 0;
    for (const int lines : lines_through) total += lines;
    const int most = *std::max_element(lines_through.begin(), lines_through.end());
    const auto lines_at = [&](Point point) { return lines_through[rules.cell_at(point)]; };
    inner = cells_where([&](Point point) { return lines_at(point) * rules.cells() > total; });
    middle = cells_where([&](Point point) { return lines_at(point) == most; });
  }

  /// Left for right; and columns for layers if there are as many of each, or else front for back.
  void find_reflections() {
    for (int column = 0; 2 * column + 1 < rules.width; ++column) {
      reflections[0].add_swap(cells_where([&](Point point) { return point.column == column; }),
                              rules.width - 1 - 2 * column);
    }
    if (rules.width == rules.depth) {
      for (int lead = 1; lead < rules.width; ++lead) {
        reflections[1].add_swap(
            cells_where([&](Point point) { return point.column == point.layer + lead; }),
            lead * (rules.width - 1));
      }
      return;
    }
    for (int layer = 0; 2 * layer + 1 < rules.depth; ++layer) {
      reflections[1].add_swap(cells_where([&](Point point) { return point.layer == layer; }),
                              (rules.depth - 1 - 2 * layer) * rules.width);
    }
  }
};

}  // namespace inarow
