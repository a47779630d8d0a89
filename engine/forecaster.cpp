#include "engine/forecaster.hpp"

#include <cmath>

namespace inarow {

void Forecaster::begin_step(Bounds known, Score target, bool is_whole_request) {
  job_.set_nodes_left({0, 0});
  step_ = Step{known, target, is_whole_request, job_.nodes()};
}

std::optional<Forecast> Forecaster::forecast() {
  // On the boards that these were set on, a search's guess is so much too hopeful, and so far out.
  constexpr double kBias = 3;
  constexpr double kSpread = 3;

  const auto [to_yes, to_no] = job_.nodes_left();
  if (!step_ || to_yes == 0) return std::nullopt;
  const double guess = kBias * std::min(to_yes, to_no);
  double& in_step = step_->nodes_left;
  in_step = in_step == 0 ? guess : std::sqrt(in_step * guess);

  const Bounds after = step_->known & Bounds::from_test(step_->target, to_yes < to_no);
  const int steps_after = after.upper.value - after.lower.value;  // at most
  const bool is_of_one_step = steps_after > 1 || !step_->is_whole_request;
  const auto done = static_cast<double>(job_.nodes());
  const double done_in_step = done - static_cast<double>(step_->first_node);
  // One more step is taken to cost as much as this one.
  const double left = is_of_one_step || steps_after == 0 ? in_step : 2 * in_step + done_in_step;
  const double counted = is_of_one_step ? done_in_step : done;
  const double seconds = left * job_.seconds() / done;
  return Forecast{counted / (counted + left), seconds / kSpread, seconds * kSpread, is_of_one_step};
}

}  // namespace inarow
