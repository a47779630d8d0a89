#pragma once

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "bench/fit/trainer.hpp"

namespace inarow::fit {

/// For the networks that are made of Neurons.
inline constexpr Hyperparameters kForNeurons{.batch = 128,
                                             .rate = 0.002F,
                                             .warm_up = 1.0F / 30,
                                             .beta2 = 0.995F,
                                             .epsilon = 1e-4F,
                                             .weight_decay = 0.05F};

inline void print_report(const EpochReport& report) {
  fmt::print(stderr, "epoch {}: {}; held out: {}\n", report.epoch, report.on_training,
             report.held_out);
}

/// Gives random values to weights that are all zero. Some rows start smaller than the others.
void randomise(auto& weights, std::mt19937& random, const auto& is_small) {
  if (weights[0].values != Neurons{}.values) return;
  for (int row = 0; row < std::ssize(weights); ++row) {
    for (float& weight : weights[row].values)
      weight = (static_cast<float>(random() % 2001) / 1000 - 1) * (is_small(row) ? 0.06F : 0.25F);
  }
}

/// As an include file has them, after its heading.
std::string rows_text(const auto& weights) {
  std::string text;
  for (const Neurons& row : weights) {
    for (const float weight : row.values)
      text += fmt::format("{},", std::lround(weight / Neurons::kStep));
    text += '\n';
  }
  return text;
}

}  // namespace inarow::fit
