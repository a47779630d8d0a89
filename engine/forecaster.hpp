#pragma once

#include <optional>

#include "core/search/job.hpp"
#include "inarow/solver.hpp"

namespace inarow {

/// Turns a search's guess at its nodes left into a forecast. A step is one null-window search of
/// the root. Steps begin and end while no search of the job is running.
class Forecaster {
 public:
  explicit Forecaster(Job& job) : job_(job) {}

  /// `is_whole_request` is false if other positions are to be solved as well.
  void begin_step(Bounds known, Score target, bool is_whole_request);
  void end_step() { step_.reset(); }

  /// Each call is a sample, and the last few are averaged.
  std::optional<Forecast> forecast();

 private:
  struct Step {
    Bounds known;
    Score target;
    bool is_whole_request;
    std::uint64_t first_node;
    double nodes_left = 0;
  };

  Job& job_;
  std::optional<Step> step_;
};

}  // namespace inarow
