#include "bench/fit/training.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

namespace inarow::fit {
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

/// The model in floating point, on standardised features.
class Network {
 public:
  Network(Examples examples, std::mt19937& random) {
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
    for (Layer& layer : weights_) {
      for (float& weight : layer) weight = static_cast<float>(random() % 1001) / 2000 - 0.25F;
    }
  }

  float regret(const Example& example) const {
    std::vector<float> outputs;
    for (const Option& option : example.options) outputs.push_back(output(hidden(option)));
    return regrets_of(example)[std::max_element(outputs.begin(), outputs.end()) - outputs.begin()];
  }

  /// The loss is the expected regret of a move drawn by softmax. That alone sticks in poor minima,
  /// so a little cross-entropy with the cheap winning moves is added.
  void add_gradient(const Example& example) {
    const std::vector<float> regrets = regrets_of(example);
    std::vector<Layer> activations;
    std::vector<float> chances;
    std::vector<float> ideal;
    for (std::size_t move = 0; move < regrets.size(); ++move) {
      activations.push_back(hidden(example.options[move]));
      chances.push_back(output(activations.back()));
      ideal.push_back(example.options[move].wins ? std::exp(-3 * regrets[move]) : 0);
    }
    const float highest = *std::max_element(chances.begin(), chances.end());
    for (float& chance : chances) chance = std::exp(std::max(chance - highest, -30.0F));
    scale_to_sum_one(chances);
    scale_to_sum_one(ideal);
    const float expected =
        std::inner_product(chances.begin(), chances.end(), regrets.begin(), 0.0F);
    for (std::size_t move = 0; move < regrets.size(); ++move) {
      const float slope =
          chances[move] * (regrets[move] - expected) + 0.1F * (chances[move] - ideal[move]);
      propagate(example.options[move], activations[move], slope);
    }
  }

  /// A step of Adam, with weight decay.
  void step(float rate) {
    for (std::size_t row = 0; row < weights_.size(); ++row) {
      for (int unit = 0; unit < kUnits; ++unit) {
        const float slope = gradient_[row][unit];
        const float trend = trends_[row][unit] = 0.9F * trends_[row][unit] + 0.1F * slope + 1e-12F;
        const float energy = energies_[row][unit] =
            0.99F * energies_[row][unit] + 0.01F * slope * slope + 1e-12F;
        weights_[row][unit] -= rate * (trend / std::sqrt(energy) + 0.02F * weights_[row][unit]);
      }
    }
    gradient_ = {};
  }

  /// In integers, on the features as they are.
  OrderModel::Units rounded() const {
    const auto round = [](float value, float limit) {
      return static_cast<std::int16_t>(std::lround(std::clamp(value, -limit, limit)));
    };
    OrderModel::Units units{};
    for (int unit = 0; unit < kUnits; ++unit) {
      float bias = 256 * weights_[kBias][unit];
      for (int input = 0; input < kInputs; ++input) {
        units[unit][input] = round(256 * weights_[input][unit] * scales_[input], 32767);
        bias -= static_cast<float>(units[unit][input]) * means_[input];
      }
      units[unit][kBias] = round(bias, 32767);
      units[unit][kOutput] = round(128 * weights_[kOutput][unit], 2047);
    }
    return units;
  }

 private:
  float input_of(const Option& option, int input) const {
    return (static_cast<float>(option.features[input]) - means_[input]) * scales_[input];
  }

  Layer hidden(const Option& option) const {
    Layer sums = weights_[kBias];
    for (int input = 0; input < kInputs; ++input)
      add_scaled(sums, weights_[input], input_of(option, input));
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
    add_scaled(gradient_[kOutput], activations, slope);
    add_scaled(gradient_[kBias], slopes, 1);
    for (int input = 0; input < kInputs; ++input)
      add_scaled(gradient_[input], slopes, input_of(option, input));
  }

  static void add_scaled(Layer& sums, Layer terms, float factor) {
#pragma GCC unroll 1  // Unrolled, it would not be vectorised.
    for (int unit = 0; unit < kUnits; ++unit) sums[unit] += factor * terms[unit];
  }

  std::array<float, kInputs> means_{};
  std::array<float, kInputs> scales_{};
  Weights weights_{};
  Weights gradient_{};
  Weights trends_{};
  Weights energies_{};
};

}  // namespace

Fit train(std::vector<const Example*> examples) {
  constexpr std::size_t kEpochs = 14;
  constexpr std::size_t kBatch = 64;
  std::mt19937 random(1);
  std::shuffle(examples.begin(), examples.end(), random);
  const auto held_out = std::span(examples).first(examples.size() / 20);
  const auto studied = std::span(examples).subspan(held_out.size());

  Network network(studied, random);
  const std::size_t total = kEpochs * studied.size();
  for (std::size_t seen = 0; seen < total; ++seen) {
    if (seen % studied.size() == 0) std::shuffle(studied.begin(), studied.end(), random);
    network.add_gradient(*studied[seen % studied.size()]);
    if ((seen + 1) % kBatch == 0)
      network.step(0.008F * static_cast<float>(total - seen) / static_cast<float>(total));
  }
  double regret = 0;
  for (const Example* example : held_out)
    regret += network.regret(*example) / static_cast<double>(held_out.size());
  return {network.rounded(), std::exp(regret)};
}

}  // namespace inarow::fit
