#include "bench/compare/sampling.hpp"

#include <algorithm>
#include <random>

#include "core/search/job.hpp"

namespace inarow::bench {
namespace {

/// The rounds after which verdicts are looked at. Each look is another chance to see what is not
/// there, so they are few and fixed beforehand, and share the risk.
std::vector<int> looks_within(int max_rounds) {
  std::vector<int> looks;
  for (int round = 16; round < max_rounds; round += round * 3 / 5) looks.push_back(round);
  looks.push_back(max_rounds);
  return looks;
}

}  // namespace

std::map<std::string, Verdict> sample_until_decided(std::vector<std::string> names,
                                                    const SamplingPlan& plan, const RunOnce& run) {
  const std::vector<int> looks = looks_within(plan.max_rounds);
  const double risk = kRisk / static_cast<double>(names.size() * looks.size());
  const double budget = plan.seconds_each * static_cast<double>(names.size());
  const Stopwatch clock;
  std::mt19937 random(std::random_device{}());
  std::map<std::string, Verdict> verdicts;
  for (int round = 1; !names.empty(); ++round) {
    // Where the time ends, one last look takes the place of the next.
    const bool is_last = round == plan.max_rounds || clock.seconds() >= budget;
    const bool looks_now = is_last || std::binary_search(looks.begin(), looks.end(), round);
    std::erase_if(names, [&](const std::string& name) {
      // Back to back and in random order, so that whatever else the machine does falls on both.
      const bool is_swapped = random() % 2 == 0;
      const Samples& first = run(name, is_swapped);
      const Samples& second = run(name, !is_swapped);
      if (!looks_now) return false;
      verdicts[name] = Verdict::of(is_swapped ? second : first, is_swapped ? first : second, true,
                                   plan.margin, risk);
      return is_last || verdicts[name].change != Change::no_evidence;
    });
  }
  return verdicts;
}

}  // namespace inarow::bench
