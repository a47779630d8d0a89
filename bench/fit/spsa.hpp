#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <deque>
#include <optional>
#include <random>

namespace inarow::fit {

/// Improves a table of whole-number weights by SPSA (Spall): nudge every weight up or down at
/// random, solve one problem with the nudges and one with their opposites, and move towards the
/// cheaper.
///
/// An objective has `draw(random)`, which may give a problem; `cost(problem, weights, most)`, which
/// is nothing past the most; and `nudge(index)`, the size of a weight's nudge.
template <class Weights, class Objective>
class Spsa {
  static constexpr std::size_t kSize = sizeof(Weights) / sizeof(int);
  using Blend = std::array<double, kSize>;

 public:
  Spsa(Objective& objective, const Weights& start, std::uint64_t seed, double most_cost)
      : objective_(objective), most_cost_(most_cost), random_(seed) {
    std::ranges::copy(std::bit_cast<std::array<int, kSize>>(start), blend_.begin());
  }

  Weights fit(int steps) {
    constexpr int kStepsAProblem = 12;
    constexpr std::size_t kMostProblems = 24;
    for (int step = 0; step < steps; ++step) {
      while (problems_.size() < 4) add_problem();
      if (step % kStepsAProblem == 0) add_problem();
      if (problems_.size() > kMostProblems) problems_.pop_front();
      nudge(problems_[random_() % problems_.size()], 0.09 - 0.06 * step / steps);
    }
    return rounded(blend_);
  }

 private:
  struct Costed {
    typename Objective::Problem problem;
    double cost;
  };

  static Weights rounded(const Blend& blend) {
    std::array<int, kSize> weights{};
    std::ranges::transform(blend, weights.begin(),
                           [](double weight) { return static_cast<int>(std::lround(weight)); });
    return std::bit_cast<Weights>(weights);
  }

  void add_problem() {
    const auto problem = objective_.draw(random_);
    if (!problem) return;
    const double cost = objective_.cost(*problem, rounded(blend_), most_cost_).value_or(0);
    if (cost > most_cost_ / 12) problems_.push_back({*problem, cost});
  }

  void nudge(const Costed& chosen, double rate) {
    Blend up = blend_;
    Blend down = blend_;
    for (std::size_t index = 0; index < kSize; ++index) {
      const double by = random_() % 2 == 0 ? objective_.nudge(index) : -objective_.nudge(index);
      up[index] += by;
      down[index] -= by;
    }
    const auto cost = [&](const Blend& blend) {
      return objective_.cost(chosen.problem, rounded(blend), 2.5 * chosen.cost)
          .value_or(5 * chosen.cost);
    };
    const double slope = std::clamp(std::log(cost(up) / cost(down)), -1.0, 1.0);
    for (std::size_t index = 0; index < kSize; ++index)
      blend_[index] -= rate * slope * (up[index] - blend_[index]);
  }

  Objective& objective_;
  double most_cost_;
  std::mt19937_64 random_;
  Blend blend_{};
  std::deque<Costed> problems_;
};

}  // namespace inarow::fit
