#pragma once

#include <random>
#include <span>

#include "core/search/estimate.hpp"
#include "inarow/score.hpp"

namespace inarow::test {

/// Says anything, from a few nodes to more than a proof number holds.
struct WildGuide {
  std::mt19937 random{1};
  int calls = 0;

  void estimate(const auto& /*position*/, Score /*target*/, const auto& children,
                std::span<Estimate> estimates) {
    ++calls;
    const auto up_to = [&](unsigned most) { return static_cast<float>(random() % most); };
    for (Estimate& each : estimates.first(children.size))
      each = {up_to(41) - 20, up_to(2) * up_to(50), up_to(2) * up_to(50)};
  }
};

}  // namespace inarow::test
