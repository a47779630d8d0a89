#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/games/gravity/features.hpp"

namespace inarow {

/// What the cost network sees of a position and a target. It holds only kinds of cells and lines,
/// which mean the same on every board, and none of it has to be sound.
struct CostInput {
  static constexpr int kSituations = 8;
  static constexpr int kSlacks = 12;
  static constexpr int kHorizons = 24;
  static constexpr int kCellKinds = 6 * 8;
  static constexpr int kLineKinds = 4 * 3 * 14;
  static constexpr int kLineDepths = 2 * 4 * 8;
  static constexpr int kFeatures = Features::kCount + 2;
  static constexpr int kMaxColumns = 32;
  static constexpr int kMaxLines = 512;

  struct Line {
    Uint128 cells;  // the empty ones
    std::uint8_t
        kind;  // by its owner's role, its slope, and the number and parity of its empty cells
    std::uint8_t depth;  // by how many other cells must be filled under it
  };

  struct Cell {
    std::uint8_t bit;
    std::uint8_t kind;  // by the empty cells below it and above it
  };

  struct Choice {
    int column;
    std::array<float, kFeatures> features;
  };

  int situation;  // whether the mover must win, whether it moves last, and whether there are layers
  int slack;      // how many plies before the board is full the question is decided
  int horizon;
  int columns;
  int line_count;
  int choice_count;
  std::array<std::uint8_t, kMaxColumns + 1> column_starts;
  std::array<Cell, Rules::kMaxCellsWithGravityOrMisere> cells;  // column by column, from the top
  std::array<Line, kMaxLines> lines;
  std::array<Choice, kMaxColumns> choices;
};

/// Draws the positions of one game.
template <class Game>
class CostEncoder {
  using Word = typename Game::Word;
  using Position = typename Game::Position;

 public:
  /// A board with more lines than a input holds is drawn with some left out.
  explicit CostEncoder(const Game& game) : game_(game) {
    const auto& shape = game.shape();
    const auto add = [&](Word starts, int step, int slope) {
      for (; starts != 0 && lines_.size() < CostInput::kMaxLines / 2;
           starts = without_first(starts)) {
        Line line{0, 0, slope};
        for (int along = 0; along < shape.k; ++along)
          line.cells |= first_of(starts) << along * step;
        line.footing =
            shape.columns_of(line.cells) & ~(shape.cells_above(line.cells) & ~line.cells);
        lines_.push_back(line);
      }
    };
    const auto all = game.grid().lines_in(shape.cells);
    add(all.upright, shape.step_up(), 0);
    for (int direction = 0; direction < std::ssize(all.across); ++direction)
      add(all.across[direction], shape.step(direction), direction % 3 == 0 ? 1 : 2);
  }

  /// Requires: `children` are the position's.
  void encode(const Position& position, Score target, const typename Game::Children& children,
              CostInput& input) const {
    const int empty_cells = game_.empty_cells(position);
    const int plies = horizon(empty_cells, target);
    const int must_win = target > Score{0} ? 1 : 0;
    const int role = must_win * 2 + empty_cells % 2;
    input.situation = role + (Game::Layout::kHasLids ? 0 : 4);
    input.slack = std::min((empty_cells - plies) / 2, CostInput::kSlacks - 1);
    input.horizon = std::min(plies / 2, CostInput::kHorizons - 1);

    const Word empty = position.occupied ^ game_.shape().cells;
    const Word open =
        empty ^ unreachable_cells(game_.grid(), position.mover_threats, position.waiter_threats);
    input.line_count = 0;
    draw_lines(position.mover | open, position.mover_threats, empty, plies, role, 0, input);
    draw_lines((position.occupied ^ position.mover) | open, position.waiter_threats, empty, plies,
               role ^ 3, 1, input);
    draw_columns(position, empty, input);
    draw_choices(position, target, children, input);
  }

 private:
  struct Line {
    Word cells;
    Word footing;  // its cells and all below them
    int slope;
  };

  /// Leaves out the lines that cannot be made in time, or that a threat makes needless.
  void draw_lines(Word usable, Word threats, Word empty, int plies, int role, int side,
                  CostInput& input) const {
    constexpr std::array<int, 12> kDepths{0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7};
    for (const Line& line : lines_) {
      const Word cells = line.cells & empty;
      const int all_needed = count(cells);
      const int footing = count(line.footing & empty);
      const int needed = std::min(all_needed, 4);
      const int on_top_parity = std::clamp(
          count(cells & game_.shape().top_parity) - (all_needed - needed) / 2, 0, needed);
      input.lines[input.line_count] = {
          cells,
          static_cast<std::uint8_t>((role * 3 + line.slope) * 14 + needed * (needed + 1) / 2 - 1 +
                                    on_top_parity),
          static_cast<std::uint8_t>(
              (side * 4 + needed - 1) * 8 +
              (all_needed > 4 ? 7 : kDepths[std::min(footing - all_needed, 11)]))};
      input.line_count += ((line.cells & ~usable) == 0) & (footing <= plies) &
                          (((cells & threats) == 0) | (all_needed == 1));
    }
  }

  void draw_columns(const Position& position, Word empty, CostInput& input) const {
    const auto& shape = game_.shape();
    int cells = 0;
    input.columns = 0;
    for (int column = 0; column < shape.width; ++column) {
      int room = 0;
      while (room < shape.height && (shape.cell(column, shape.height - 1 - room) & empty) != 0)
        ++room;
      if (room == 0) continue;
      input.column_starts[input.columns] = cells;
      Word cell = 0;
      for (int above = 0; above < room; ++above) {
        cell = shape.cell(column, shape.height - 1 - above);
        const int kind = std::min(room - 1 - above, 5) * 8 + (above < 8 ? above : 6 + above % 2);
        input.cells[cells++] = {static_cast<std::uint8_t>(first_index(cell)),
                                static_cast<std::uint8_t>(kind)};
      }
      if ((cell & position.safe_moves) != 0)
        input.choices[count(position.safe_moves & (cell - 1))].column = input.columns;
      ++input.columns;
    }
    input.column_starts[input.columns] = cells;
  }

  /// What the order of the leaves sees of each move, and how far behind its first choice it puts
  /// it.
  void draw_choices(const Position& position, Score target, const typename Game::Children& children,
                    CostInput& input) const {
    std::array<int, Game::kMaxMoves> ranks{};
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Features features = game_.features_of(position, target, children, at);
      for (int lane = 0; lane < std::min(Lanes::kCount, children.size - at); ++lane) {
        ranks[at + lane] = static_cast<int>(game_.model_for(position, target).rank(features, lane));
        for (int each = 0; each < Features::kCount; ++each) {
          input.choices[at + lane].features[each] =
              static_cast<float>(features.get(each, lane)) / (Features::is_large(each) ? 32 : 4);
        }
      }
    }
    input.choice_count = children.size;
    const int best = *std::max_element(ranks.begin(), ranks.end());
    for (int index = 0; index < children.size; ++index) {
      const float behind = static_cast<float>(best - ranks[index]) / 256;
      input.choices[index].features[Features::kCount] = std::min(behind, 1.0F);
      input.choices[index].features[Features::kCount + 1] = std::min(behind / 2, 2.0F);
    }
  }

  const Game& game_;
  std::vector<Line> lines_;
};

}  // namespace inarow
