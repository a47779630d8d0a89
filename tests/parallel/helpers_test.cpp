#include "parallel/helpers.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "parallel/workers.hpp"

namespace inarow {
namespace {

// Work that is skipped must not pass for work that found nothing: that once gave a wrong score.
TEST(Helpers, InnerWorkRunsOrIsSeenToBeCancelledWhenALimitEndsTheOuter) {
  Workers workers(2);
  Scope outer;
  std::atomic<int> arrivals = 0;
  bool has_run = false;
  bool is_cancelled = false;
  const auto work = [&] {
    if (arrivals++ == 1) throw Cancelled();
    while (arrivals < 2) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    Scope inner(&outer);
    run_with_helpers(0, inner, [&] { has_run = true; });
    is_cancelled = inner.is_cancelled();
  };
  EXPECT_THROW(workers.run([&] { run_with_helpers(1, outer, work); }), Cancelled);
  EXPECT_TRUE(has_run || is_cancelled);
}

}  // namespace
}  // namespace inarow
