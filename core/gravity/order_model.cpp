#include "core/gravity/order_model.hpp"

namespace inarow {

const OrderModels& fitted_models() {
  static constexpr std::array<OrderModel::Units, std::tuple_size_v<OrderModels>> kWeights{
#include "core/gravity/order_weights.inc"
  };
  static const OrderModels models = [] {
    OrderModels all;
    for (std::size_t index = 0; index < all.size(); ++index)
      all[index] = OrderModel(kWeights[index]);
    return all;
  }();
  return models;
}

}  // namespace inarow
