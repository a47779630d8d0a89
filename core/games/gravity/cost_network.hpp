#pragma once

#include "core/games/gravity/cost_input.hpp"
#include "core/search/estimate.hpp"
#include "core/vector/neurons.hpp"

namespace inarow {

/// A neural network that says of each move how likely it is to reach the target, and what it will
/// cost to show that it does, or that it does not. Lines speak to their cells, a column is read
/// from the top down, and the columns are pooled, so one set of weights serves a board of any size.
struct CostNetwork {
  /// Where each table and matrix starts among the rows of weights.
  enum Row : int {
    kSituation = 0,
    kSlack = kSituation + CostInput::kSituations,
    kHorizon = kSlack + CostInput::kSlacks,
    kCell = kHorizon + CostInput::kHorizons,
    kLine = kCell + CostInput::kCellKinds,
    kLineDepth = kLine + CostInput::kLineKinds,
    kBoardBias = kLineDepth + CostInput::kLineDepths,
    kOutputBias = kBoardBias + CostInput::kSituations,
    kFromFeatures,
    kFirstSquare = kFromFeatures + CostInput::kFeatures,
    kFromCell = kFirstSquare,
    kFromAbove = kFromCell + Neurons::kCount,
    kFromSum = kFromAbove + Neurons::kCount,
    kFromMost = kFromSum + Neurons::kCount,
    kFromBoard = kFromMost + Neurons::kCount,
    kFromColumn = kFromBoard + Neurons::kCount,
    kFromBoardAgain = kFromColumn + Neurons::kCount,
    kFromMove = kFromBoardAgain + Neurons::kCount,
    kOutput = kFromMove + Neurons::kCount,
    kRows = kOutput + Neurons::kCount,
  };

  using Weights = std::array<Neurons, kRows>;

  static Estimate estimate_of(const Neurons& output) {
    const auto& values = output.values;
    return {2 * values[0], 2 * values[1] + 8, 2 * values[2] + 8};
  }

  /// Gives `take` the index and the output of each choice. The arithmetic is that of `with`, so
  /// that training can record it.
  static void run(const CostInput& input, auto& with, const auto& take) {
    using Layer = decltype(with.row(0));
    const Layer context = with.row(kSituation + input.situation) + with.row(kSlack + input.slack) +
                          with.row(kHorizon + input.horizon);
    std::array<Layer, Rules::kMaxCellsWithGravityOrMisere> by_bit;
    for (const auto [bit, kind] : std::span(input.cells).first(input.column_starts[input.columns]))
      by_bit[bit] = context + with.row(kCell + kind);
    for (const CostInput::Line& line : std::span(input.lines).first(input.line_count)) {
      const Layer message = with.row(kLine + line.kind) + with.row(kLineDepth + line.depth);
      for (Uint128 rest = line.cells; rest != 0; rest = without_first(rest))
        by_bit[first_index(rest)] = by_bit[first_index(rest)] + message;
    }

    const Layer zero = with.zero();
    std::array<Layer, CostInput::kMaxColumns> columns;
    Layer sum = zero;
    Layer most = zero;
    for (int column = 0; column < input.columns; ++column) {
      Layer& state = columns[column];
      const int top = input.column_starts[column];
      for (int cell = top; cell < input.column_starts[column + 1]; ++cell) {
        const Layer own = with.times(kFromCell, by_bit[input.cells[cell].bit].at_least(zero));
        state = (cell == top ? own : own + with.times(kFromAbove, state)).at_least(zero);
      }
      sum = sum + state;
      most = most.at_least(state);
    }
    const Layer board = (with.times(kFromSum, sum) + with.times(kFromMost, most) +
                         with.row(kBoardBias + input.situation))
                            .at_least(zero);
    const Layer first = with.times(kFromBoard, board);
    const Layer second = with.times(kFromBoardAgain, board);

    for (int index = 0; index < input.choice_count; ++index) {
      const CostInput::Choice& choice = input.choices[index];
      const Layer move = first + with.times(kFromFeatures, choice.features) +
                         with.times(kFromColumn, columns[choice.column]);
      const Layer last = second + with.times(kFromMove, move.at_least(zero));
      take(index, with.row(kOutputBias) + with.times(kOutput, last.at_least(zero)));
    }
  }
};

/// The weights that `inarow-fit costs` made.
inline const CostNetwork::Weights& fitted_cost_weights() {
  static constexpr std::array<std::int16_t, CostNetwork::kRows * Neurons::kCount> kSteps{
#include "core/games/gravity/cost_weights.inc"
  };
  static const auto weights = Neurons::rows_of(kSteps);
  return weights;
}

/// Estimates the moves of one game, for one thread.
template <class Game>
class CostGuide {
 public:
  explicit CostGuide(const Game& game, const CostNetwork::Weights& weights = fitted_cost_weights())
      : encoder_(game), with_{weights.data()} {}

  [[gnu::noinline]] void estimate(const typename Game::Position& position, Score target,
                                  const typename Game::Children& children,
                                  std::span<Estimate> estimates) {
    encoder_.encode(position, target, children, input_);
    CostNetwork::run(input_, with_, [&](int index, const Neurons& output) {
      estimates[index] = CostNetwork::estimate_of(output);
    });
  }

 private:
  CostEncoder<Game> encoder_;
  Inference with_;
  CostInput input_;
};

}  // namespace inarow
