#include "core/geometry.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace inarow {
namespace {

using Triple = std::array<int, 3>;
constexpr int kRowAxis = 1;

/// Axis `a` of the image is axis `axes[a]` of the board, reversed if bit `a` of `flips` is set.
Cells image_of(const Rules& rules, const Triple& axes, int flips) {
  const Triple sides{rules.width, rules.height, rules.depth};
  Cells image(rules.cells());
  for (int cell = 0; cell < rules.cells(); ++cell) {
    const Point point = rules.point_of(cell);
    const Triple from{point.column, point.row, point.layer};
    Triple to{};
    for (int axis = 0; axis < 3; ++axis) {
      const bool flipped = (flips >> axis & 1) != 0;
      to[axis] = flipped ? sides[axis] - 1 - from[axes[axis]] : from[axes[axis]];
    }
    image[cell] = rules.cell_at({to[0], to[1], to[2]});
  }
  return image;
}

Point moved(Point from, Point step, int times) {
  return {from.column + times * step.column, from.row + times * step.row,
          from.layer + times * step.layer};
}

}  // namespace

std::span<const Point> directions_of(const Rules& rules) {
  // clang-format off
  static constexpr std::array<Point, 13> kSteps{{
      {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, -1, 0},
      {-1, -1, 1}, {-1, 0, 1}, {-1, 1, 1}, {0, -1, 1}, {0, 0, 1}, {0, 1, 1},
      {1, -1, 1}, {1, 0, 1}, {1, 1, 1}}};
  // clang-format on
  // A line of one cell is the same line in every direction.
  if (rules.k == 1) return {kSteps.data(), 1};
  return {kSteps.data(), rules.depth == 1 ? 4 : kSteps.size()};
}

std::vector<Cells> lines_of(const Rules& rules) {
  std::vector<Cells> lines;
  for (int cell = 0; cell < rules.cells(); ++cell) {
    for (const Point step : directions_of(rules)) {
      Cells line;
      Point at = rules.point_of(cell);
      while (rules.contains(at) && std::ssize(line) < rules.k) {
        line.push_back(rules.cell_at(at));
        at = moved(at, step, 1);
      }
      if (std::ssize(line) == rules.k) lines.push_back(std::move(line));
    }
  }
  return lines;
}

std::vector<Cells> lines_by_ray(const Rules& rules) {
  std::vector<Cells> lines;
  for (const Point step : directions_of(rules)) {
    for (int cell = 0; cell < rules.cells(); ++cell) {
      Point at = rules.point_of(cell);
      if (rules.contains(moved(at, step, -1))) continue;
      Cells ray;
      for (; rules.contains(at); at = moved(at, step, 1)) ray.push_back(rules.cell_at(at));
      for (int first = 0; rules.k <= std::ssize(ray) - first; ++first) {
        lines.emplace_back(ray.begin() + first, ray.begin() + first + rules.k);
      }
    }
  }
  return lines;
}

Cells flanks_of(const Rules& rules, const Cells& line) {
  // With a k of 1, the first stone ends the game.
  if (!rules.exact || rules.k == 1) return {};
  const Point first = rules.point_of(line[0]);
  const Point second = rules.point_of(line[1]);
  const Point step{second.column - first.column, second.row - first.row};
  Cells flanks;
  for (const Point at : {moved(first, step, -1), moved(first, step, rules.k)}) {
    if (rules.contains(at)) flanks.push_back(rules.cell_at(at));
  }
  return flanks;
}

std::vector<Cells> symmetries_of(const Rules& rules) {
  const Triple sides{rules.width, rules.height, rules.depth};
  std::vector<Cells> images;
  Triple axes{0, 1, 2};
  do {
    if (Triple{sides[axes[0]], sides[axes[1]], sides[axes[2]]} != sides) continue;
    for (int flips = 0; flips < 8; ++flips) {
      const bool keeps_down = axes[kRowAxis] == kRowAxis && (flips >> kRowAxis & 1) == 0;
      if (keeps_down || !rules.gravity) images.push_back(image_of(rules, axes, flips));
    }
  } while (std::next_permutation(axes.begin(), axes.end()));
  std::sort(images.begin(), images.end());
  images.erase(std::unique(images.begin(), images.end()), images.end());
  return images;
}

// Where every line runs from side to side, each of its coordinates is constant, or goes 0 1 2 3 or
// 3 2 1 0. So lines are kept by renumbering all axes alike in any way that keeps opposites
// opposite.
std::vector<Cells> all_symmetries_of(const Rules& rules) {
  std::vector<Cells> images = symmetries_of(rules);
  const auto is_whole = [](int side) { return side == 4 || side == 1; };
  if (rules.gravity || rules.k != 4 || !is_whole(rules.width) || !is_whole(rules.height) ||
      !is_whole(rules.depth)) {
    return images;
  }
  constexpr std::array<std::array<int, 4>, 3> kRenumberings{
      {{0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}}};
  for (const Cells& rigid : symmetries_of(rules)) {
    for (const auto& numbers : kRenumberings) {
      const auto renumbered = [&](int at, int side) { return side == 1 ? 0 : numbers[at]; };
      Cells image = rigid;
      for (int& cell : image) {
        const Point at = rules.point_of(cell);
        cell = rules.cell_at({renumbered(at.column, rules.width), renumbered(at.row, rules.height),
                              renumbered(at.layer, rules.depth)});
      }
      images.push_back(image);
    }
  }
  std::sort(images.begin(), images.end());
  images.erase(std::unique(images.begin(), images.end()), images.end());
  return images;
}

Cells cells_in_move_order(const Rules& rules) {
  Cells cells(rules.cells());
  if (!rules.gravity) {
    std::iota(cells.begin(), cells.end(), 0);
    return cells;
  }
  auto next = cells.begin();
  const auto add_column = [&](int column) {
    for (int layer = 0; layer < rules.depth; ++layer) {
      for (int row = 0; row < rules.height; ++row) *next++ = rules.cell_at({column, row, layer});
    }
  };
  for (int left = (rules.width - 1) / 2; left >= 0; --left) {
    add_column(left);
    if (const int right = rules.width - 1 - left; right != left) add_column(right);
  }
  return cells;
}

}  // namespace inarow
