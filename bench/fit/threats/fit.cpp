// Fits the network of the search for threats, in rounds: each searches random openings with the
// last weights, and trains on what the latest rounds have found.

#include <memory>

#include "bench/fit/fitters.hpp"
#include "bench/fit/network_weights.hpp"
#include "bench/fit/tape.hpp"
#include "bench/fit/threats/example.hpp"

namespace inarow::threats {
namespace {

using Weights = ShapeNetwork::Weights;

/// The surprise at each move's outcome and cost, and at which move was best.
class ThreatLoss {
  using Tape = fit::Tape<ShapeNetwork>;

 public:
  using Weights = threats::Weights;
  using Example = threats::Example;

  explicit ThreatLoss(const Weights& weights) : weights_(weights), tape_(weights) {
    for (const Rules& rules : kBoards) boards_.emplace_back(rules, 0);
  }

  Weights gradient{};

  void start_batch() { tape_.transpose_weights(); }

  void add(const Example& example) {
    const auto& [board, attack] = example.problem;
    const ThreatRules<Word>& rules = boards_[board];
    const int situation = ShapeNetwork::situation_of(example.level, attack.attacker_moves);
    CountedAttack<Word> counted;
    counted.set_to(rules.map, attack);
    tape_.clear();
    const auto take = [&](int cell, Tape::Layer layer) {
      moves_[cell] = {layer, ShapeNetwork::guess_of(weights_, situation, layer.value()), {}};
    };
    if (example.level == Level::threats) {
      ShapeNetwork::run<Level::threats>(rules.map, rules.rays, counted, example.moves, tape_, take);
    } else {
      ShapeNetwork::run<Level::quiet_moves>(rules.map, rules.rays, counted, example.moves, tape_,
                                            take);
    }

    const float each = 1 / std::sqrt(static_cast<float>(example.labels.size()));
    for (const auto& [cell, label] : example.labels) {
      const auto [odds, if_reached, if_not] = slope_of_surprise(moves_[cell].guess.estimate, label);
      moves_[cell].slopes = {0, each * odds, each * if_reached, each * if_not};
    }
    if (const auto best = best_move(example)) prefer(*best, example.moves, metrics_[situation]);
    for_each_cell(example.moves, [&](int cell) {
      const auto& [layer, guess, slopes] = moves_[cell];
      for (int output = 0; output < ShapeNetwork::kOutputs; ++output) {
        const int row = ShapeNetwork::kOutput + situation * ShapeNetwork::kOutputs + output;
        tape_.slope_at(layer) = tape_.slope_at(layer) + weights_[row] * slopes[output];
        gradient[row] = gradient[row] + layer.value() * slopes[output];
      }
    });
    tape_.carry_back(gradient);
  }

  std::string take_metrics() {
    std::string text = "bits to name the best move";
    for (const auto [bits, choices] : std::exchange(metrics_, {}))
      text += choices > 0 ? fmt::format(" {:.2f}", bits / choices) : " -";
    return text;
  }

 private:
  struct Output {
    Tape::Layer layer;
    ShapeNetwork::Guess guess;
    std::array<float, ShapeNetwork::kOutputs> slopes;
  };

  struct Metric {
    double bits;
    double choices;
  };

  /// The one that succeeded, or else the defender's that was the hardest to beat.
  static std::optional<int> best_move(const Example& example) {
    const auto rank = [](const auto& each) {
      const fit::Label& label = each.second;
      return label.nodes + (label.outcome == label.kReached ? 0x1p40 : 0);
    };
    const auto& [cell, label] = *std::ranges::max_element(example.labels, {}, rank);
    const bool is_defence = !example.problem.attack.attacker_moves && example.labels.size() > 1;
    return label.outcome == label.kReached || is_defence ? std::optional(cell) : std::nullopt;
  }

  /// The loss is minus the logarithm of the best move's chance.
  void prefer(int best, Word moves, Metric& metric) {
    const auto odds = [&](int cell) {
      return std::exp2(
          std::min(moves_[cell].guess.preference - moves_[best].guess.preference, 30.0F));
    };
    float sum = 0;
    for_each_cell(moves, [&](int cell) { sum += odds(cell); });
    for_each_cell(moves, [&](int cell) { moves_[cell].slopes[0] = odds(cell) / sum; });
    moves_[best].slopes[0] -= 1;
    metric = {metric.bits + std::log2(sum), metric.choices + 1};
  }

  const Weights& weights_;
  Tape tape_;
  std::deque<ThreatRules<Word>> boards_;
  std::array<Output, Rules::kMaxCells> moves_{};
  std::array<Metric, ShapeNetwork::kSituations> metrics_{};
};

std::string fit_network(const fit::ThreatPlan& plan) {
  constexpr std::size_t kMostExamples = 1'000'000;
  const auto weights = std::make_unique<Weights>(fitted_shape_weights());
  std::mt19937 random(1);
  fit::randomise(*weights, random, [](int row) {
    return row < ShapeNetwork::kFirstSquare || row >= ShapeNetwork::kFromLines;
  });
  std::vector<Example> examples;
  for (int round = 0; round < plan.rounds; ++round) {
    std::vector<std::vector<Example>> by_root(plan.positions);
    tbb::parallel_for(0, plan.positions, [&](int root) {
      by_root[root] = label(plan.seed + round * plan.positions + root, plan.nodes, *weights);
    });
    for (const auto& more : by_root) examples.insert(examples.end(), more.begin(), more.end());
    examples.erase(examples.begin(), examples.end() - std::min(examples.size(), kMostExamples));
    fmt::print(stderr, "round {}: {} examples\n", round + 1, examples.size());
    std::make_unique<fit::Trainer<ThreatLoss>>(*weights, fit::kForNeurons)
        ->train(examples, 2, random, fit::print_report);
  }
  return "// It began with the weights that it was built with. A line is a row of a "
         "ShapeNetwork.\n" +
         fit::rows_text(*weights);
}

}  // namespace
}  // namespace inarow::threats

std::string inarow::fit::fit_threat_network(const ThreatPlan& plan) {
  return threats::fit_network(plan);
}
