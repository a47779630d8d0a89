#pragma once

#include <vector>

#include "bench/fit/examples.hpp"

namespace inarow::fit {

struct Fit {
  OrderModel::Units units;
  /// On examples that were held out: the geometric mean of the cost of the model's first choice
  /// over the cost of the best one.
  double excess;
};

/// Fits one model to the examples of one situation, so that its first choice has a cheap proof.
Fit train(std::vector<const Example*> examples);

}  // namespace inarow::fit
