#pragma once

#include "core/search/job.hpp"

namespace inarow {

/// While it lives, this thread waits for another program's lock on a store only within these
/// limits, and a moment more, since most locks are brief. Without one it waits for ten minutes.
class BusyTimeout {
 public:
  static constexpr double kMostSeconds = 600;

  explicit BusyTimeout(const Job::Limits& limits, double grace_seconds = 1);
  BusyTimeout(BusyTimeout&&) = delete;
  ~BusyTimeout();

  /// Whether this thread may go on with a wait that has lasted so long.
  static bool may_wait(double seconds);
  static bool is_interrupted();

 private:
  bool allows(double seconds);

  Job::Limits limits_;
  double grace_seconds_;
  Stopwatch clock_;
  std::optional<double> last_refusal_;
  BusyTimeout* outer_;
};

}  // namespace inarow
