#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <memory>
#include <random>

#include "bench/fit/costs/example.hpp"
#include "bench/fit/network_weights.hpp"
#include "bench/fit/tape.hpp"

namespace inarow::costs {
namespace {

using Weights = CostNetwork::Weights;
using Tape = fit::Tape<CostNetwork>;

constexpr float kWeightOfSize = 0.2F;
constexpr float kWeightOfChoice = 2;

/// How well a network does. A regret is the logarithm of the nodes that the first choice leads to,
/// over those of the cheapest proof.
struct Metrics {
  double regret = 0;
  double choices = 0;
  double wrong_outcomes = 0;
  double outcomes = 0;
};

/// The surprise at each move's outcome and cost, and the regret of the choice among them.
class CostLoss {
 public:
  using Weights = costs::Weights;
  using Example = costs::Example;

  explicit CostLoss(const Weights& weights) : tape_(weights) {}

  void start_batch() { tape_.transpose_weights(); }

  Weights gradient{};
  Metrics metrics;

  std::string take_metrics() {
    const Metrics last = std::exchange(metrics, {});
    return fmt::format("first choice {:.3f} times the cheapest, {:.1f}% of outcomes wrong",
                       std::exp(last.regret / std::max(1.0, last.choices)),
                       100 * last.wrong_outcomes / std::max(1.0, last.outcomes));
  }

  void add(const Example& example) {
    if (example.rules.depth > 1) {
      encode(example, layered_);
    } else {
      encode(example, flat_);
    }
    tape_.clear();
    outputs_.clear();
    CostNetwork::run(input_, tape_,
                     [&](int /*index*/, Tape::Layer output) { outputs_.push_back(output); });
    std::array<Estimate, CostInput::kMaxColumns> guesses;
    std::array<Estimate, CostInput::kMaxColumns> slopes;
    std::uint64_t nodes = 0;
    for (std::size_t move = 0; move < outputs_.size(); ++move) {
      const Label& label = example.labels.at(move);
      guesses[move] = CostNetwork::estimate_of(outputs_[move].value());
      slopes[move] = slope_of_surprise(guesses[move], label);
      nodes += label.nodes;
      metrics.outcomes += label.outcome != Label::kUnfinished ? 1 : 0;
      metrics.wrong_outcomes +=
          label.outcome == (guesses[move].odds > 0 ? Label::kFellShort : Label::kReached) ? 1 : 0;
    }
    add_slopes_of_choice(example.labels, guesses, slopes);
    // Large positions are few, and decide the most.
    const float weight = std::pow(static_cast<float>(nodes + 1000), kWeightOfSize);
    for (std::size_t move = 0; move < outputs_.size(); ++move) {
      const auto [odds, if_reached, if_not] = slopes[move];
      tape_.slope_at(outputs_[move]) = Neurons{{odds, if_reached, if_not}} * weight;
    }
    tape_.carry_back(gradient);
  }

 private:
  template <class Game>
  struct Encoding {
    explicit Encoding(const Rules& board) : rules(board), game(board), encoder(game) {}

    Rules rules;
    Game game;
    CostEncoder<Game> encoder;
  };

  template <class Game>
  void encode(const Example& example, std::deque<Encoding<Game>>& encodings) {
    const auto found = std::find_if(encodings.begin(), encodings.end(),
                                    [&](const auto& each) { return each.rules == example.rules; });
    const auto& encoding =
        found != encodings.end() ? *found : encodings.emplace_back(example.rules);
    const auto position = encoding.game.position_of(example.mover, example.occupied);
    typename Game::Children children;
    if (encoding.game.expand(position, example.target, children) ||
        children.size != std::ssize(example.labels))
      throw std::runtime_error("an example was labelled under other rules of pruning");
    encoding.encoder.encode(position, example.target, children, input_);
  }

  /// Only differences between siblings choose a move, so they get a loss of their own: minus the
  /// logarithm of the worth of a move that is drawn with a chance that falls with its price.
  void add_slopes_of_choice(std::span<const Label> labels, std::span<const Estimate> guesses,
                            std::span<Estimate> slopes) {
    std::array<float, CostInput::kMaxColumns> chances{};
    std::array<float, CostInput::kMaxColumns> worths{};
    float all_chances = 0;
    float worth = 0;
    for (std::size_t move = 0; move < labels.size(); ++move) {
      all_chances += chances[move] =
          std::pow(guesses[move].price_of_proof() / 1024, -2.0F) + 1e-15F;
      if (labels[move].outcome == Label::kReached)
        worths[move] = std::pow(static_cast<float>(labels[move].nodes + 30) / 1024, -2.0F);
      worth += chances[move] * worths[move];
    }
    if (worth == 0) return;
    for (std::size_t move = 0; move < labels.size(); ++move) {
      const float slope =
          kWeightOfChoice * chances[move] * (worths[move] / worth - 1 / all_chances);
      slopes[move].nodes_if_reached += slope;
      slopes[move].odds -= slope / (1 + about_exp2(guesses[move].odds));
    }
    const float chosen = worths[std::max_element(chances.begin(), chances.end()) - chances.begin()];
    metrics.regret +=
        std::log(
            std::min(*std::max_element(worths.begin(), worths.end()) / (chosen + 1e-20F), 16.0F)) /
        2;
    metrics.choices += 1;
  }

  Tape tape_;
  CostInput input_{};
  std::vector<Tape::Layer> outputs_;
  std::deque<Encoding<FlatGame>> flat_;
  std::deque<Encoding<LayeredGame>> layered_;
};

}  // namespace

void train(std::vector<Example> examples, int epochs, Weights& weights) {
  std::mt19937 random(1);
  fit::randomise(weights, random, [](int row) {
    return row < CostNetwork::kFromFeatures || row >= CostNetwork::kOutput ||
           (row >= CostNetwork::kFromSum && row < CostNetwork::kFromMost);
  });
  std::make_unique<fit::Trainer<CostLoss>>(weights, fit::kForNeurons)
      ->train(std::move(examples), epochs, random, fit::print_report);
}

}  // namespace inarow::costs
