#include "bench/fit/order/train.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

#include <fmt/format.h>

#include "bench/fit/trainer.hpp"

namespace inarow::order {
namespace {

constexpr int kInputs = Features::kCount;
constexpr int kUnits = OrderModel::kUnits;
constexpr int kBias = kInputs;
constexpr int kOutput = kInputs + 1;

using Layer = std::array<float, kUnits>;
using Weights = std::array<Layer, kInputs + 2>;
using Examples = std::span<const Example* const>;

/// For each move, the logarithm of the nodes spent if it is tried first, over the fewest possible.
std::vector<float> regrets_of(const Example& example) {
  constexpr float kOwnNodes = 2;
  float cheapest = INFINITY;
  for (const Option& option : example.options) {
    if (option.wins) cheapest = std::min(cheapest, option.nodes + kOwnNodes);
  }
  std::vector<float> regrets;
  for (const Option& option : example.options) {
    // After a move that fails, a good one is still to be found and proved.
    const float nodes = option.nodes + (option.wins ? kOwnNodes : 1.5F * cheapest);
    regrets.push_back(std::log(std::min(nodes / cheapest, 6.0F)));
  }
  return regrets;
}

void scale_to_sum_one(std::vector<float>& values) {
  const float sum = std::accumulate(values.begin(), values.end(), 0.0F);
  for (float& value : values) value /= sum;
}

/// Brings each feature to a mean of 0 and a spread of about 1, which training needs.
class Standardiser {
 public:
  explicit Standardiser(Examples examples) {
    for (int input = 0; input < kInputs; ++input) {
      double options = 1e-9;
      double sum = 0;
      double squares = 0;
      for (const Example* example :
           examples.first(std::min<std::size_t>(examples.size(), 20'000))) {
        for (const Option& option : example->options) {
          options += 1;
          sum += option.features[input];
          squares += option.features[input] * option.features[input];
        }
      }
      const double mean = sum / options;
      means_[input] = static_cast<float>(mean);
      scales_[input] =
          static_cast<float>(1 / (0.3 + std::sqrt(std::max(0.0, squares / options - mean * mean))));
    }
  }

  float input_of(const Option& option, int input) const {
    return (static_cast<float>(option.features[input]) - means_[input]) * scales_[input];
  }

  /// The model in integers, on the features as they are.
  OrderModel::Units units_of(const Weights& weights) const {
    const auto round = [](float value, float limit) {
      return static_cast<std::int16_t>(std::lround(std::clamp(value, -limit, limit)));
    };
    OrderModel::Units units{};
    for (int unit = 0; unit < kUnits; ++unit) {
      float bias = 256 * weights[kBias][unit];
      for (int input = 0; input < kInputs; ++input) {
        units[unit][input] = round(256 * weights[input][unit] * scales_[input], 32767);
        bias -= static_cast<float>(units[unit][input]) * means_[input];
      }
      units[unit][kBias] = round(bias, 32767);
      units[unit][kOutput] = round(128 * weights[kOutput][unit], 2047);
    }
    return units;
  }

 private:
  std::array<float, kInputs> means_{};
  std::array<float, kInputs> scales_{};
};

class OrderLoss {
 public:
  using Weights = order::Weights;
  using Example = const order::Example*;

  OrderLoss(const Weights& weights, const Standardiser& inputs)
      : weights_(weights), inputs_(inputs) {}

  Weights gradient{};

  static void start_batch() {}

  std::string take_metrics() {
    const double regret = std::exchange(regret_, 0) / std::max(1.0, std::exchange(choices_, 0));
    return fmt::format("first choice {:.3f} times the cheapest", std::exp(regret));
  }

  /// The loss is the expected regret of a move drawn by softmax. That alone sticks in poor minima,
  /// so a little cross-entropy with the cheap winning moves is added.
  void add(Example example) {
    const std::vector<float> regrets = regrets_of(*example);
    std::vector<Layer> activations;
    std::vector<float> chances;
    std::vector<float> ideal;
    for (std::size_t move = 0; move < regrets.size(); ++move) {
      activations.push_back(hidden(example->options[move]));
      chances.push_back(output(activations.back()));
      ideal.push_back(example->options[move].wins ? std::exp(-3 * regrets[move]) : 0);
    }
    const auto first_choice = std::max_element(chances.begin(), chances.end());
    const float highest = *first_choice;
    regret_ += regrets[first_choice - chances.begin()];
    choices_ += 1;
    for (float& chance : chances) chance = std::exp(std::max(chance - highest, -30.0F));
    scale_to_sum_one(chances);
    scale_to_sum_one(ideal);
    const float expected =
        std::inner_product(chances.begin(), chances.end(), regrets.begin(), 0.0F);
    for (std::size_t move = 0; move < regrets.size(); ++move) {
      const float slope =
          chances[move] * (regrets[move] - expected) + 0.1F * (chances[move] - ideal[move]);
      propagate(example->options[move], activations[move], slope);
    }
  }

 private:
  Layer hidden(const Option& option) const {
    Layer sums = weights_[kBias];
    for (int input = 0; input < kInputs; ++input)
      add_scaled(sums, weights_[input], inputs_.input_of(option, input));
    for (float& sum : sums) sum = std::max(sum, 0.0F);
    return sums;
  }

  float output(const Layer& activations) const {
    return std::inner_product(activations.begin(), activations.end(), weights_[kOutput].begin(),
                              0.0F);
  }

  void propagate(const Option& option, const Layer& activations, float slope) {
    Layer slopes{};
    for (int unit = 0; unit < kUnits; ++unit)
      slopes[unit] = activations[unit] > 0 ? slope * weights_[kOutput][unit] : 0;
    add_scaled(gradient[kOutput], activations, slope);
    add_scaled(gradient[kBias], slopes, 1);
    for (int input = 0; input < kInputs; ++input)
      add_scaled(gradient[input], slopes, inputs_.input_of(option, input));
  }

  static void add_scaled(Layer& sums, Layer terms, float factor) {
#pragma GCC unroll 1  // Unrolled, it would not be vectorised.
    for (int unit = 0; unit < kUnits; ++unit) sums[unit] += factor * terms[unit];
  }

  const Weights& weights_;
  const Standardiser& inputs_;
  double regret_ = 0;
  double choices_ = 0;
};

}  // namespace

Fit train(std::vector<const Example*> examples) {
  constexpr int kEpochs = 14;
  constexpr fit::Hyperparameters kSettings{.batch = 64,
                                           .rate = 0.008F,
                                           .warm_up = 0,
                                           .beta2 = 0.99F,
                                           .epsilon = 1e-12F,
                                           .weight_decay = 0.02F};
  std::mt19937 random(1);
  std::shuffle(examples.begin(), examples.end(), random);
  const Standardiser inputs(examples);
  Weights weights{};
  for (Layer& layer : weights) {
    for (float& weight : layer) weight = static_cast<float>(random() % 1001) / 2000 - 0.25F;
  }
  std::string held_out;
  fit::Trainer<OrderLoss>(weights, kSettings, inputs)
      .train(std::move(examples), kEpochs, random,
             [&](const fit::EpochReport& report) { held_out = report.held_out; });
  return {inputs.units_of(weights), held_out};
}

}  // namespace inarow::order
