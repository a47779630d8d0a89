#pragma once

#include <deque>
#include <vector>

#include "core/vector/neurons.hpp"

namespace inarow::fit {

/// Arithmetic for a network's `run` that records each step, so that the slope of a loss can be
/// carried back from the outputs to the weights.
template <class Network>
class Tape {
 public:
  using Weights = typename Network::Weights;

  struct Layer {
    Tape* tape;
    int at;

    HWY_INLINE Layer operator+(Layer b) const {
      return tape->add({kSum, at, b.at}, value() + b.value());
    }
    HWY_INLINE Layer at_least(Layer b) const {
      return tape->add({kLarger, at, b.at}, value().at_least(b.value()));
    }
    const Neurons& value() const { return tape->values_[at]; }
  };

  explicit Tape(const Weights& weights) : weights_(weights) {}

  /// Due whenever the weights have changed. Slopes go back through each square matrix's transpose.
  void transpose_weights() {
    for (int matrix = Network::kFirstSquare; matrix < Network::kRows; matrix += Neurons::kCount) {
      for (std::size_t row = 0; row < Neurons::kCount; ++row) {
        for (std::size_t column = 0; column < Neurons::kCount; ++column)
          transposed_[matrix + row].values[column] = weights_[matrix + column].values[row];
      }
    }
  }

  void clear() {
    size_ = 0;
    features_.clear();
  }

  Layer zero() { return add({kZero}, {}); }
  Layer row(int index) { return add({kRow, index}, weights_[index]); }
  Layer times(int matrix, Layer layer) {
    return add({kTimes, matrix, layer.at},
               Neurons::weighted(&weights_[matrix], layer.value().values));
  }
  template <std::size_t kSize>
  Layer times(int matrix, const std::array<float, kSize>& features) {
    const std::vector<float>& kept = features_.emplace_back(features.begin(), features.end());
    return add({kTimesFeatures, matrix, 0, kept}, Neurons::weighted(&weights_[matrix], features));
  }

  Neurons& slope_at(Layer layer) { return slopes_[layer.at]; }

  void carry_back(Weights& gradient) {
    for (int at = size_ - 1; at >= 0; --at) {
      const auto& [kind, a, b, features] = steps_[at];
      const Neurons slope = slopes_[at];
      if (kind == kRow) {
        gradient[a] = gradient[a] + slope;
      } else if (kind == kSum) {
        slopes_[a] = slopes_[a] + slope;
        slopes_[b] = slopes_[b] + slope;
      } else if (kind == kLarger) {
        const Neurons of_a = slope.where_less(values_[b], values_[a]);
        slopes_[a] = slopes_[a] + of_a;
        slopes_[b] = slopes_[b] + slope + of_a * -1;
      } else if (kind != kZero) {
        Neurons* rows = &gradient[a];
        for (const float input :
             kind == kTimes ? std::span<const float>(values_[b].values) : features) {
          *rows = *rows + slope * input;
          ++rows;
        }
        if (kind == kTimes)
          slopes_[b] = slopes_[b] + Neurons::weighted(&transposed_[a], slope.values);
      }
    }
  }

 private:
  enum Kind : int { kZero, kRow, kSum, kLarger, kTimes, kTimesFeatures };

  /// More than the largest position takes.
  static constexpr std::size_t kMostSteps = 1 << 15;

  /// `a` and `b` are earlier steps, but a row or a matrix of weights comes first.
  struct Step {
    Kind kind = kZero;
    int a = 0;
    int b = 0;
    std::span<const float> features{};
  };

  HWY_INLINE Layer add(const Step& step, const Neurons& value) {
    steps_[size_] = step;
    values_[size_] = value;
    slopes_[size_] = Neurons::zero();
    return {this, size_++};
  }

  const Weights& weights_;
  Weights transposed_{};
  int size_ = 0;
  std::deque<std::vector<float>> features_;
  std::vector<Step> steps_{kMostSteps};
  std::vector<Neurons> values_{kMostSteps};
  std::vector<Neurons> slopes_{kMostSteps};
};

}  // namespace inarow::fit
