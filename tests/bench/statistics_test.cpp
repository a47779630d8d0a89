#include "bench/compare/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "bench/compare/sampling.hpp"

namespace inarow::bench {
namespace {

std::vector<double> powers_of_e(int count, int step) {
  std::vector<double> values(count);
  for (int index = 0; index < count; ++index) values[index] = std::exp(index * step);
  return values;
}

TEST(Ratio, UsesThePublishedCriticalValues) {
  // For 10 pairs at 1% it is 3: the interval runs from the 4th average, of 0 0.5 1 1 1.5 ...
  const Ratio paired = paired_ratio(std::vector<double>(10, 1), powers_of_e(10, 1), kRisk);
  EXPECT_NEAR(std::log(paired.estimate), 4.5, 1e-9);
  EXPECT_NEAR(std::log(paired.interval->low), 1, 1e-9);
  EXPECT_NEAR(std::log(paired.interval->high), 8, 1e-9);
  // For 9 and 9 runs it is 11, and these differences are the whole numbers from -8 to 72.
  const Ratio apart = unpaired_ratio(powers_of_e(9, 1), powers_of_e(9, 9), kRisk);
  EXPECT_NEAR(std::log(apart.interval->low), -8 + 11, 1e-9);
  EXPECT_NEAR(std::log(apart.interval->high), 72 - 11, 1e-9);
}

TEST(Ratio, HasNoIntervalFromTooFewRuns) {
  EXPECT_FALSE(paired_ratio(powers_of_e(7, 1), powers_of_e(7, 2), kRisk).interval);
  EXPECT_TRUE(paired_ratio(powers_of_e(8, 1), powers_of_e(8, 2), kRisk).interval);
  EXPECT_FALSE(unpaired_ratio(powers_of_e(4, 1), powers_of_e(4, 2), kRisk).interval);
  EXPECT_TRUE(unpaired_ratio(powers_of_e(5, 1), powers_of_e(5, 2), kRisk).interval);
}

/// Verdicts in 200 comparisons on a machine that drifts and is now and then disturbed.
int count_verdicts(double true_ratio, Change wanted) {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  const auto noise = [&] { return between(0.95, 1.05) * (random() % 20 == 0 ? 2 : 1); };
  int found = 0;
  for (int comparison = 0; comparison < 200; ++comparison) {
    Samples before;
    Samples after;
    for (int round = 0; round < 40; ++round) {
      const double drift = between(1, 1.5);
      before.seconds.push_back(drift * noise());
      after.seconds.push_back(drift * noise() * true_ratio);
    }
    found += Verdict::of(before, after, true, 0.01, kRisk).change == wanted ? 1 : 0;
  }
  return found;
}

TEST(Verdict, SeesATenthThroughNoiseAndSeldomSeesWhatIsNotThere) {
  EXPECT_GE(count_verdicts(1.0, Change::no_evidence) + count_verdicts(1.0, Change::same), 198);
  EXPECT_GE(count_verdicts(1.1, Change::slower), 190);
  EXPECT_GE(count_verdicts(0.9, Change::faster), 190);
}

/// In how many of 40 comparisons any of so many benchmarks gets this verdict.
int count_samplings(int benchmarks, double true_ratio, double margin, Change wanted) {
  std::mt19937 random(1);
  int found = 0;
  for (int comparison = 0; comparison < 40; ++comparison) {
    std::map<std::string, std::array<Samples, 2>> runs;
    const auto run = [&](const std::string& name, bool is_after) -> const Samples& {
      Samples& samples = runs[name][is_after ? 1 : 0];
      const double noise = 1 + static_cast<double>(random() % 1000) / 10'000;
      samples.seconds.push_back(noise * (is_after ? true_ratio : 1));
      return samples;
    };
    std::vector<std::string> names(benchmarks);
    for (int index = 0; index < benchmarks; ++index) names[index] = std::to_string(index);
    const auto verdicts = sample_until_decided(names, {margin > 0 ? 1000 : 30, 600, margin}, run);
    found += std::any_of(verdicts.begin(), verdicts.end(),
                         [&](const auto& each) { return each.second.change == wanted; });
  }
  return found;
}

TEST(Sampling, GoesOnUntilItCanTellThreePercentFromNothing) {
  EXPECT_GE(count_samplings(1, 1.03, 0.01, Change::slower), 38);
  EXPECT_GE(count_samplings(1, 1.0, 0.01, Change::same), 38);
}

TEST(Sampling, SeldomCriesWolfAmongManyBenchmarksEvenWithNoMargin) {
  EXPECT_LE(count_samplings(80, 1.0, 0, Change::slower), 3);
}

TEST(Verdict, TellsFewerNodesFromCheaperNodes) {
  const auto words = [](double seconds, double nodes) {
    return Verdict::of({std::vector<double>(9, 1), {100}},
                       {std::vector<double>(9, seconds), {nodes}}, false, 0.05, kRisk)
        .in_words();
  };
  EXPECT_EQ(words(0.5, 50), "faster: fewer nodes");
  EXPECT_EQ(words(0.5, 100), "faster: cheaper nodes");
  EXPECT_EQ(words(1.5, 50), "slower: fewer nodes, dearer nodes");
  EXPECT_EQ(words(1.02, 100), "the same");
}

}  // namespace
}  // namespace inarow::bench
