#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/games/gravity/features.hpp"
#include "core/games/technique.hpp"

namespace inarow {

using FittedOrder = Technique<"fitted_order">;

/// A small neural network that ranks a move higher the likelier it is to reach the target with a
/// short proof. It is all integers, so that every instruction set searches the same nodes.
class OrderModel {
 public:
  static constexpr int kUnits = 16;

  /// A hidden unit: its weight for each feature, its bias, and its weight in the rank.
  using Unit = std::array<std::int16_t, Features::kCount + 2>;
  using Units = std::array<Unit, kUnits>;

  OrderModel() = default;
  explicit OrderModel(const Units& units) {
    for (int unit = 0; unit < kUnits; ++unit) {
      for (int feature = 0; feature < Features::kCount; ++feature) {
        weights_[feature / 2][2 * unit + feature % 2] = units[unit][feature];
      }
      biases_[unit] = units[unit][Features::kCount];
      outputs_[unit] = units[unit][Features::kCount + 1];
    }
  }

  /// Under 2^24.
  HWY_INLINE std::uint32_t rank(const Features& features, int lane) const {
    return (static_cast<std::uint32_t>(output(features, lane)) + (1U << 31)) >> 8;
  }

 private:
  /// Keeps the output within 32 bits on any board, given output weights within ±2,047.
  static constexpr std::int32_t kMaxActivation = 65535;

#if HWY_TARGET == HWY_SCALAR
  std::int32_t output(const Features& features, int lane) const {
    std::int32_t total = 0;
    for (int unit = 0; unit < kUnits; ++unit) {
      std::int32_t sum = biases_[unit];
      for (int feature = 0; feature < Features::kCount; ++feature) {
        sum += weights_[feature / 2][2 * unit + feature % 2] * features.get(feature, lane);
      }
      total += std::clamp(sum, 0, kMaxActivation) * outputs_[unit];
    }
    return total;
  }
#else
  /// A unit to a lane, and a pair of features to an instruction.
  HWY_INLINE std::int32_t output(const Features& features, int lane) const {
    const hn::CappedTag<std::int32_t, kUnits> wide;
    const hn::Repartition<std::int16_t, decltype(wide)> narrow;
    auto total = hn::Zero(wide);
    for (std::size_t unit = 0; unit < kUnits; unit += hn::MaxLanes(wide)) {
      auto sum = hn::Zero(wide);
      auto odd = hn::Zero(wide);
      for (int pair = 0; pair < Features::kCount / 2; ++pair) {
        const auto both = hn::Set(wide, static_cast<std::int32_t>(features.pairs[pair][lane]));
        sum = hn::ReorderWidenMulAccumulate(wide, hn::BitCast(narrow, both),
                                            hn::Load(narrow, &weights_[pair][2 * unit]), sum, odd);
      }
      sum = hn::Add(hn::RearrangeToOddPlusEven(sum, odd), hn::Load(wide, &biases_[unit]));
      const auto activation = hn::Clamp(sum, hn::Zero(wide), hn::Set(wide, kMaxActivation));
      total = hn::Add(total, hn::Mul(activation, hn::Load(wide, &outputs_[unit])));
    }
    return hn::GetLane(hn::SumOfLanes(wide, total));
  }
#endif

  alignas(64) std::array<std::array<std::int16_t, 2 * kUnits>, Features::kCount / 2> weights_{};
  std::array<std::int32_t, kUnits> biases_{};
  std::array<std::int32_t, kUnits> outputs_{};
};

/// One for each situation: a deep or a shallow search, the parity of the height, the parity of the
/// empty cells, and whether the mover must win or only hold.
using OrderModels = std::array<OrderModel, 16>;

using OrderWeights = std::array<OrderModel::Units, std::tuple_size_v<OrderModels>>;

// `inarow-fit order` made both.
inline constexpr OrderWeights kFlatOrderWeights{
#include "core/games/gravity/order_weights.inc"
};
inline constexpr OrderWeights kLayeredOrderWeights{
#include "core/games/gravity/layered_order_weights.inc"
};

template <const OrderWeights& kWeights>
const OrderModels& fitted_models() {
  static const OrderModels models = [] {
    OrderModels all;
    std::transform(kWeights.begin(), kWeights.end(), all.begin(),
                   [](const OrderModel::Units& units) { return OrderModel(units); });
    return all;
  }();
  return models;
}

}  // namespace inarow
