#pragma once

// A function for each file of weights. It returns what follows the file's heading.

#include <cstdint>
#include <string>
#include <vector>

namespace inarow::fit {

/// Of the first position. The benchmark suites use small seeds, so none of theirs is trained on.
inline constexpr std::uint64_t kFirstSeed = 1'000'000;

struct OrderPlan {
  std::vector<int> positions{100, 300, 1200};  ///< In each round.
  bool has_layers = false;
  std::uint64_t seed = kFirstSeed;
};
std::string fit_order(const OrderPlan& plan);

struct CostPlan {
  std::string weights{};  ///< The file of the last round, if there was one.
  int positions = 1000;
  int nodes = 200'000;
  std::uint64_t seed = kFirstSeed;
  std::vector<std::string> examples{};
  int epochs = 10;
};
inline constexpr std::string_view kCostExamplesHeading = "inarow cost examples 1";
std::string label_costs(const CostPlan& plan);
std::string fit_costs(const CostPlan& plan);

struct ThreatPlan {
  int rounds = 4;
  int positions = 200;
  int nodes = 300'000;
  std::uint64_t seed = kFirstSeed;
};
std::string fit_threat_network(const ThreatPlan& plan);

struct SpsaPlan {
  int steps = 2000;
  int nodes = 40'000;
  std::uint64_t seed = 1;
};
std::string fit_estimates(const SpsaPlan& plan);
std::string fit_ranker(const SpsaPlan& plan);

}  // namespace inarow::fit
