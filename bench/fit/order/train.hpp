#pragma once

#include <string>
#include <vector>

#include "bench/fit/order/examples.hpp"

namespace inarow::order {

struct Fit {
  OrderModel::Units units;
  std::string held_out;  ///< How it does on the examples that it was not trained on.
};

/// Fits one model to the examples of one situation, so that its first choice has a cheap proof.
Fit train(std::vector<const Example*> examples);

}  // namespace inarow::order
