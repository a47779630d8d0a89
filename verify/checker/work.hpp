#pragma once

#include <cstdint>
#include <functional>

#include "errors.hpp"

namespace proof {

/// The steps that one line of a proof has taken to check. A step is a look at one cell, one line of
/// the board or one need. Without a limit, a few attacks that name each other would take years.
class Work {
 public:
  static constexpr std::uint64_t kMostSteps = std::uint64_t{1} << 30;

  /// `poll` is called every few milliseconds, and may throw to end the check.
  explicit Work(std::function<void()> poll = nullptr) : poll_(std::move(poll)) {}

  void begin_line() { steps_ = 0; }

  /// Throws Flaw past the limit.
  void spend(std::uint64_t steps) {
    constexpr std::uint64_t kStepsBetweenPolls = 1 << 20;
    steps_ += steps;
    require(steps_ <= kMostSteps, "the line takes over 2^30 steps to check");
    unpolled_steps_ += steps;
    if (unpolled_steps_ < kStepsBetweenPolls) return;
    unpolled_steps_ = 0;
    if (poll_) poll_();
  }

 private:
  std::function<void()> poll_;
  std::uint64_t steps_ = 0;
  std::uint64_t unpolled_steps_ = 0;
};

}  // namespace proof
