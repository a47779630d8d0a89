#include "bench/compare/verdict.hpp"

#include <fmt/format.h>

namespace inarow::bench {

Verdict Verdict::of(const Samples& before, const Samples& after, bool paired, double margin,
                    double risk) {
  Verdict verdict{(paired ? paired_ratio : unpaired_ratio)(before.seconds, after.seconds, risk),
                  Change::no_evidence, std::nullopt};
  if (const auto interval = verdict.time.interval) {
    const double band = 1 + kMarginsForSame * margin;
    if (interval->low > 1 / band && interval->high < band) verdict.change = Change::same;
    if (interval->low > 1 + margin) verdict.change = Change::slower;
    if (interval->high < 1 / (1 + margin)) verdict.change = Change::faster;
  }
  if (!before.nodes.empty() && !after.nodes.empty() && median(before.nodes) > 0) {
    verdict.nodes = median(after.nodes) / median(before.nodes);
  }
  return verdict;
}

void Verdict::judge_by_margin_alone(double margin) {
  if (time.estimate > 1 + margin) change = Change::slower;
  if (time.estimate < 1 / (1 + margin)) change = Change::faster;
}

std::string Verdict::in_words() const {
  constexpr double kLeastNodeChange = 1.01;
  if (change == Change::no_evidence)
    return time.interval ? "no evidence" : "no evidence: too few runs";
  if (change == Change::same) return "the same";
  std::string words = change == Change::faster ? "faster" : "slower";
  const char* const caveat = time.interval ? "" : " (by the margin alone)";
  if (!nodes) return words + caveat;
  const char* separator = ": ";
  const auto add = [&](bool applies, const char* cause) {
    if (!applies) return;
    words.append(separator).append(cause);
    separator = ", ";
  };
  add(*nodes < 1 / kLeastNodeChange, "fewer nodes");
  add(*nodes > kLeastNodeChange, "more nodes");
  const Interval range = time.interval.value_or(
      Interval{time.estimate / kLeastNodeChange, time.estimate * kLeastNodeChange});
  add(range.high < *nodes, "cheaper nodes");
  add(range.low > *nodes, "dearer nodes");
  return words + caveat;
}

std::vector<std::string> differences(const Results& before, const Results& after) {
  std::vector<std::string> found;
  for (const char* key : {"host_name", "cpu", "cores", "huge_pages", "compiler", "flags",
                          "vector_target", "scale", "threads", "memory", "algorithm", "question"}) {
    const auto value_in = [&](const Results& results) {
      return results.context.contains(key) ? results.context.at(key) : "none";
    };
    if (value_in(before) == value_in(after)) continue;
    found.push_back(
        fmt::format("{} differs: '{}' and '{}'", key, value_in(before), value_in(after)));
  }
  return found;
}

}  // namespace inarow::bench
