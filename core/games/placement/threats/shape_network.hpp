#pragma once

#include "core/games/placement/estimates.hpp"
#include "core/games/placement/threats/shapes.hpp"
#include "core/search/estimate.hpp"
#include "core/vector/neurons.hpp"

namespace inarow {

/// The search for threats has two: one for threes and fours, and one above it for quiet moves.
enum class Level { threats, quiet_moves };

/// A neural network that says of each move how likely it is to be the best, and gives it an
/// Estimate. A cell is known by its shapes, so one set of weights serves a board of any size.
///
/// Positions at the upper level are few and dear, so there the cells also hear from those with
/// which they share a short line.
struct ShapeNetwork {
  static constexpr int kSituations = 4;  // by level, and by whether the attacker is to move
  static constexpr int kKinds = Shapes<std::uint64_t>::kKinds;
  static constexpr int kEdges = 8;
  static constexpr int kFeatures = 8;
  static constexpr int kOutputs = 4;

  /// Where each table and matrix starts among the rows of weights. Each has a part for each
  /// situation, but for the square ones.
  enum Row : int {
    kShape = 0,
    kEdge = kShape + kSituations * 2 * kKinds,
    kLine = kEdge + kSituations * kEdges,
    kBias = kLine + kSituations * 6,
    kFromFeatures = kBias + kSituations,
    kOutput = kFromFeatures + kSituations * kFeatures,
    kFirstSquare = kOutput + kSituations * kOutputs,
    kToLine = kFirstSquare,
    kFromCell = kToLine + Neurons::kCount,
    kFromLines = kFromCell + Neurons::kCount,
    kFromMost = kFromLines + Neurons::kCount,
    kFromMove = kFromMost + Neurons::kCount,
    kRows = kFromMove + Neurons::kCount,
  };

  using Weights = std::array<Neurons, kRows>;

  struct Guess {
    float preference;  ///< The logarithm of its chance to be the best move, but for a constant.
    Estimate estimate;
  };

  static int situation_of(Level level, bool attacker_moves) {
    return 2 * static_cast<int>(level) + (attacker_moves ? 1 : 0);
  }

  /// From a move's last layer.
  HWY_INLINE static Guess guess_of(const Weights& weights, int situation, const Neurons& layer) {
    const Neurons* const rows = &weights[kOutput + situation * kOutputs];
    const float usual = situation < 2 ? 4 : 10;
    return {
        2 * layer.dot(rows[0]),
        {2 * layer.dot(rows[1]), 2 * layer.dot(rows[2]) + usual, 2 * layer.dot(rows[3]) + usual}};
  }

  /// Gives `take` the cell and the last layer of each move. The arithmetic is that of `with`, so
  /// that training can record it.
  template <Level kLevel, BitWord Word>
  static void run(const LineMap<Word>& map, const Rays<Word>& rays,
                  const CountedAttack<Word>& position, Word moves, auto& with, const auto& take) {
    using Layer = decltype(with.row(0));
    const int situation = situation_of(kLevel, position.attack.attacker_moves);
    const Shapes<Word> attacking(map, position.attacking);
    const Shapes<Word> defending(map, position.defending);
    const auto scaled = [](int number) { return static_cast<float>(log_of(number + 1)) / 1024; };
    const std::array<float, kFeatures> features{scaled(attacking.lines_lacking(2)),
                                                scaled(defending.lines_lacking(2)),
                                                scaled(attacking.lines_lacking(3)),
                                                scaled(defending.lines_lacking(3)),
                                                scaled(attacking.lines_lacking(4)),
                                                scaled(defending.lines_lacking(4)),
                                                scaled(count(moves)),
                                                1};
    const Layer zero = with.zero();
    const Layer context = with.times(kFromFeatures + situation * kFeatures, features);
    const auto first_layer = [&](int cell) INAROW_INLINE {
      const int edge = std::min(rays.distance_to_edge(cell), kEdges - 1);
      Layer sum = context + with.row(kEdge + situation * kEdges + edge);
      for (const auto& ray : rays.of(cell)) {
        sum = sum + with.row(kShape + situation * 2 * kKinds + attacking.on(ray)) +
              with.row(kShape + (situation * 2 + 1) * kKinds + defending.on(ray));
      }
      return sum.at_least(zero);
    };
    if constexpr (kLevel == Level::threats) {
      for_each_cell(moves, [&](int cell) { take(cell, first_layer(cell)); });
    } else {
      const Word empty = position.attack.empty();
      const Word speakers = short_lines(map, position) & empty;
      std::array<Layer, LineMap<Word>::kCells> own, said, heard;
      Layer most = zero;
      for_each_cell(moves | speakers, [&](int cell) {
        own[cell] = first_layer(cell);
        heard[cell] = zero;
        most = most.at_least(own[cell]);
      });
      for_each_cell(speakers, [&](int cell) { said[cell] = with.times(kToLine, own[cell]); });
      int kind = kLine + situation * 6;
      const auto pass_along = [&](const Word& line) {
        Layer sum = with.row(kind);
        for_each_cell(line & empty, [&](int cell) { sum = sum + said[cell]; });
        sum = sum.at_least(zero);
        for_each_cell(line & moves, [&](int cell) { heard[cell] = heard[cell] + sum; });
        most = most.at_least(sum);
      };
      for (const LineCounts<Word>* side : {&position.attacking, &position.defending}) {
        side->template for_lines<2>(map, map.every_line(), pass_along), ++kind;
        side->template for_lines<3>(map, map.every_line(), pass_along), ++kind;
        side->template for_lines<4>(map, map.every_line(), pass_along), ++kind;
      }
      const Layer board = with.row(kBias + situation) + with.times(kFromMost, most);
      for_each_cell(moves, [&](int cell) {
        const Layer second =
            (board + with.times(kFromCell, own[cell]) + with.times(kFromLines, heard[cell]))
                .at_least(zero);
        take(cell, (own[cell] + with.times(kFromMove, second)).at_least(zero));
      });
    }
  }

  /// The cells of the lines that either side can make with two to four more stones.
  template <BitWord Word>
  static Word short_lines(const LineMap<Word>& map, const CountedAttack<Word>& position) {
    return position.attacking.template cells<2, 4>(map, map.every_line()) |
           position.defending.template cells<2, 4>(map, map.every_line());
  }
};

/// The weights that `inarow-fit threats` made.
inline const ShapeNetwork::Weights& fitted_shape_weights() {
  static constexpr std::array<std::int16_t, ShapeNetwork::kRows * Neurons::kCount> kSteps{
#include "core/games/placement/threats/network.inc"
  };
  static const auto weights = Neurons::rows_of(kSteps);
  return weights;
}

}  // namespace inarow
