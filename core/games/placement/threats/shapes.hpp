#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "core/games/placement/line_counts.hpp"

namespace inarow {

/// What the shapes of a board's cells are read from.
template <BitWord Word>
class Rays {
 public:
  /// The lines through a cell that lie in one row, column or diagonal, as bits of a set of lines.
  struct Ray {
    int byte;
    std::uint32_t lines;
  };

  Rays(const Rules& rules, const LineMap<Word>& map) : cells_(rules.cells()) {
    for (int cell = 0; cell < rules.cells(); ++cell) {
      auto& [rays, near, edge] = cells_[cell];
      Word last = 0;
      for (int number = 0; number < std::ssize(map.all()); ++number) {
        const Word line = map.all()[number];
        if (!has_cell(line, cell)) continue;
        if (count(line & std::exchange(last, line)) < 2) rays.push_back({number / 8, 0});
        rays.back().lines |= 1U << (number - 8 * rays.back().byte);
        near |= line;
      }
      edge = edge_for_network(rules, rules.point_of(cell));
    }
  }

  const std::vector<Ray>& of(int cell) const { return cells_[cell].rays; }

  /// The cells that share a line with it.
  Word near(int cell) const { return cells_[cell].near; }
  int distance_to_edge(int cell) const { return cells_[cell].edge; }

 private:
  /// The network knows no board larger than 15x15, where this also tells it the way to the centre.
  /// So on a larger one it falls in the same way, but never as if an edge were in reach.
  static int edge_for_network(const Rules& rules, Point at) {
    constexpr int kAtTheCentre = 7;
    constexpr int kOutOfReach = 3;
    const int to_edge =
        std::min({at.column, at.row, rules.width - 1 - at.column, rules.height - 1 - at.row});
    const int to_centre =
        std::max(std::abs(at.column - rules.width / 2), std::abs(at.row - rules.height / 2));
    return std::min(to_edge, std::max(kOutOfReach, kAtTheCentre - to_centre));
  }

  struct Cell {
    std::vector<Ray> rays;
    Word near = 0;
    int edge = 0;
  };
  std::vector<Cell> cells_;
};

/// What a stone of one side's would make along a ray: the shortest of its live lines there, and how
/// many are so short. Two lines that lack two cells are an open four, and three that lack three are
/// an open three.
template <BitWord Word>
class Shapes {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to words()
 public:
  static constexpr int kKinds = 15;

  Shapes(const LineMap<Word>& map, const LineCounts<Word>& counts) {
    for (int at = 0; at < map.words(); at += Lanes::kCount) {
      by_length_[0].store(at, counts.template lacking<2>(at));
      by_length_[1].store(at, counts.template lacking<3>(at));
      by_length_[2].store(at, counts.template lacking<4>(at));
      by_length_[3].store(at, counts.template lacking<5, 7>(at));
    }
    for (int length = 0; length < 4; ++length) {
      by_length_[length].set(map.words(), 0);
      for (int at = 0; at < map.words(); ++at) totals_[length] += count(by_length_[length][at]);
    }
  }

  /// The live lines that lack 2, 3 or 4 cells.
  int lines_lacking(int cells) const { return totals_[cells - 2]; }

  [[gnu::always_inline]] int on(const typename Rays<Word>::Ray& ray) const {
    static constexpr std::array<std::array<std::uint8_t, 8>, 4> kByLines{
        {{0, 13, 14, 14, 14, 14, 14, 14},
         {0, 10, 11, 12, 12, 12, 12, 12},
         {0, 6, 7, 8, 9, 9, 9, 9},
         {0, 1, 2, 3, 4, 5, 5, 5}}};
    int kind = 0;
    for (int length = 0; length < 4; ++length) {
      std::uint32_t lines = 0;
      std::memcpy(&lines, reinterpret_cast<const char*>(&by_length_[length][0]) + ray.byte, 4);
      kind = std::max<int>(kind, kByLines[length][std::popcount(lines & ray.lines)]);
    }
    return kind;
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  std::array<Lanes::Array<LineMap<Word>::kMaxLines / 64 + Lanes::kCount + 1>, 4> by_length_;
  std::array<int, 4> totals_{};
};

}  // namespace inarow
