#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "core/vector/neurons.hpp"

namespace inarow::fit {

struct Hyperparameters {
  std::size_t batch;
  float rate;     ///< The learning rate, which falls evenly to nothing.
  float warm_up;  ///< The share of the steps over which it first rises.
  float beta2;
  float epsilon;
  float weight_decay;
};

/// How the weights do after an epoch, in the words of the loss.
struct EpochReport {
  int epoch;
  std::string on_training;
  std::string held_out;
};

/// What a network is trained to lower. It refers to the weights, which are rows of floats.
template <class L>
concept Loss = requires(L& loss, const typename L::Example& example) {
  // The weights have changed since the last.
  loss.start_batch();
  // Adds to `gradient`, and to the metrics.
  loss.add(example);
  { loss.gradient } -> std::same_as<typename L::Weights&>;
  // Those since the last call.
  { loss.take_metrics() } -> std::same_as<std::string>;
};

/// Trains a network by Adam with weight decay. Each batch is split in two on any machine, so that
/// the weights do not depend on the number of cores.
template <Loss L>
class Trainer {
  using Weights = typename L::Weights;
  using Example = typename L::Example;

 public:
  /// A loss is made of the weights and of `more`.
  Trainer(Weights& weights, const Hyperparameters& settings, const auto&... more)
      : weights_(weights), settings_(settings) {
    for (int half = 0; half < 2; ++half) losses_.emplace_back(weights_, more...);
  }

  /// The last twentieth of the examples is held out.
  void train(std::vector<Example> examples, int epochs, std::mt19937& random,
             const std::function<void(const EpochReport&)>& report) {
    const std::size_t held_out = std::min<std::size_t>(examples.size() / 20, 20'000);
    const auto training = std::span(examples).first(examples.size() - held_out);
    const std::size_t steps = training.size() / settings_.batch;
    for (int epoch = 0; epoch < epochs; ++epoch) {
      std::shuffle(training.begin(), training.end(), random);
      for (std::size_t step = 0; step < steps; ++step) {
        find_gradient(training.subspan(step * settings_.batch, settings_.batch));
        update(rate_at(static_cast<float>(epoch * steps + step + 1) /
                       static_cast<float>(epochs * steps)));
      }
      const std::string on_training = losses_[0].take_metrics();
      find_gradient(std::span(examples).last(held_out));
      const std::string on_held_out = losses_[0].take_metrics();
      report({epoch + 1, steps > 0 ? on_training : "too few examples for a batch",
              held_out > 0 ? on_held_out : "none"});
    }
  }

 private:
  static auto& floats_of(auto& row) {
    if constexpr (std::same_as<std::remove_cvref_t<decltype(row)>, Neurons>) {
      return row.values;
    } else {
      return row;
    }
  }

  float rate_at(float done) const {
    const float risen = done < settings_.warm_up ? done / settings_.warm_up : 1;
    return settings_.rate * std::min(risen, 1 - done);
  }

  void find_gradient(std::span<const Example> batch) {
    tbb::parallel_for(std::size_t{0}, losses_.size(), [&](std::size_t half) {
      L& loss = losses_[half];
      loss.gradient = {};
      loss.start_batch();
      for (std::size_t at = half; at < batch.size(); at += losses_.size()) loss.add(batch[at]);
    });
  }

  void update(float rate) {
    constexpr float kBeta1 = 0.9F;
    constexpr float kAboveDenormals = 1e-12F;
    const float beta2 = settings_.beta2;
    for (std::size_t row = 0; row < weights_.size(); ++row) {
      for (std::size_t unit = 0; unit < floats_of(weights_[row]).size(); ++unit) {
        const auto in = [&](Weights& all) -> float& { return floats_of(all[row])[unit]; };
        const float slope = in(losses_[0].gradient) + in(losses_[1].gradient);
        float& mean = in(first_moments_);
        float& square = in(second_moments_);
        mean = kBeta1 * mean + (1 - kBeta1) * slope + kAboveDenormals;
        square = beta2 * square + (1 - beta2) * slope * slope + settings_.epsilon;
        in(weights_) -= rate * (mean / std::sqrt(square) + settings_.weight_decay * in(weights_));
      }
    }
  }

  Weights& weights_;
  Hyperparameters settings_;
  Weights first_moments_{};
  Weights second_moments_{};
  std::deque<L> losses_;
};

}  // namespace inarow::fit
