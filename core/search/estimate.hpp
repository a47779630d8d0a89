#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace inarow {

/// Close to 2 to this power, and the same on every machine, as the library's function is not.
inline float about_exp2(float power) {
  return std::bit_cast<float>(
      static_cast<std::int32_t>((std::clamp(power, -30.0F, 40.0F) + 127) * 0x1p23F));
}

/// A guess at a move: whether it reaches its target, and how many nodes it takes to show that it
/// does, or that it does not. All three are logarithms to base 2.
struct Estimate {
  float odds = 0;
  float nodes_if_reached = 0;
  float nodes_if_not = 0;

  /// The same guess, of the only reply to the move.
  Estimate of_only_reply() const { return {-odds, nodes_if_not, nodes_if_reached}; }

  float expected_nodes() const {
    const float ratio = about_exp2(odds);
    return (ratio * about_exp2(nodes_if_reached) + about_exp2(nodes_if_not)) / (ratio + 1);
  }

  /// The nodes that are spent on such moves for each one that is shown to reach its target, and for
  /// each that is shown not to.
  float price_of_proof() const { return about_exp2(nodes_if_reached) * (1 + about_exp2(-odds)); }
  float price_of_refutation() const { return about_exp2(nodes_if_not) * (1 + about_exp2(odds)); }
};

}  // namespace inarow
