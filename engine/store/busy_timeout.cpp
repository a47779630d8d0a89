#include "engine/store/busy_timeout.hpp"

#include <utility>

namespace inarow {
namespace {

thread_local BusyTimeout* innermost = nullptr;

}  // namespace

BusyTimeout::BusyTimeout(const Job::Limits& limits, double grace_seconds)
    : limits_(limits), grace_seconds_(grace_seconds), outer_(std::exchange(innermost, this)) {}

BusyTimeout::~BusyTimeout() { innermost = outer_; }

bool BusyTimeout::may_wait(double seconds) {
  bool is_allowed = seconds < kMostSeconds;
  for (BusyTimeout* each = innermost; each != nullptr; each = each->outer_) {
    is_allowed &= each->allows(seconds);
  }
  return is_allowed;
}

bool BusyTimeout::is_interrupted() {
  for (const BusyTimeout* each = innermost; each != nullptr; each = each->outer_) {
    if (each->limits_.is_interrupted()) return true;
  }
  return false;
}

bool BusyTimeout::allows(double seconds) {
  constexpr double kGraceAfterInterrupt = 0.15;
  const double now = clock_.seconds();
  if (!limits_.is_interrupted() && now < limits_.seconds.value_or(now + 1)) return true;
  // A run of lookups behind one lock gets one grace, and not one each.
  const bool was_refused = last_refusal_ && now < *last_refusal_ + grace_seconds_;
  if (!was_refused && seconds < (limits_.is_interrupted() ? kGraceAfterInterrupt : grace_seconds_))
    return true;
  last_refusal_ = now;
  return false;
}

}  // namespace inarow
