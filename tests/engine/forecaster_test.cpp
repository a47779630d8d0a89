#include "engine/forecaster.hpp"

#include <gtest/gtest.h>

namespace inarow::test {
namespace {

constexpr Bounds kWeak{{-1}, {1}};

/// After 3,000 nodes of a step that asks for a win.
std::optional<Forecast> forecast_for(Bounds known, Job::NodesLeft nodes_left,
                                     bool is_whole = true) {
  Job job;
  Forecaster forecaster(job);
  forecaster.begin_step(known, {1}, is_whole);
  job.add_nodes(3000);
  job.set_nodes_left(nodes_left);
  return forecaster.forecast();
}

TEST(Forecaster, CannotTellWithoutAnOutlookOfThisStep) {
  EXPECT_FALSE(forecast_for(kWeak, {0, 0}));
  Job job;
  job.add_nodes(1);
  job.set_nodes_left({5, 5});
  Forecaster forecaster(job);
  EXPECT_FALSE(forecaster.forecast());
  forecaster.begin_step(kWeak, {1}, true);
  EXPECT_FALSE(forecaster.forecast());
}

TEST(Forecaster, AllowsForTheStepThatFollowsANo) {
  const Forecast yes = forecast_for(kWeak, {1000, 9000}).value();
  const Forecast no = forecast_for(kWeak, {9000, 1000}).value();
  EXPECT_DOUBLE_EQ(yes.share_done, 0.5);
  EXPECT_DOUBLE_EQ(no.share_done, 0.25);
  EXPECT_FALSE(yes.is_of_one_step || no.is_of_one_step);
  EXPECT_LT(yes.least_seconds, yes.most_seconds);
}

TEST(Forecaster, SpeaksOfOneStepIfSeveralMayFollow) {
  EXPECT_TRUE(forecast_for({{-9}, {9}}, {1000, 9000}).value().is_of_one_step);
  EXPECT_TRUE(forecast_for(kWeak, {1000, 9000}, false).value().is_of_one_step);
}

}  // namespace
}  // namespace inarow::test
