#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/games/gravity/order_model.hpp"

namespace inarow::order {

/// A move, and what a search of it from an empty table found.
struct Option {
  std::array<std::uint8_t, Features::kCount> features;
  bool wins;
  float nodes;
};

/// A position in which some move reaches the target.
struct Example {
  int situation;
  std::vector<Option> options;
};

/// Solves one seeded random position of a seeded board, and draws examples from the search. The
/// search is ordered by `models`, or by the count of threats if there are none.
std::vector<Example> examples_from(std::uint64_t seed, bool has_layers, const OrderModels* models);

}  // namespace inarow::order
