#include "bench/compare/verdict.hpp"

#include <fmt/core.h>

namespace inarow::bench {

Verdict Verdict::of(const Samples& before, const Samples& after, bool paired, double margin) {
  Verdict verdict{(paired ? paired_ratio : unpaired_ratio)(before.seconds, after.seconds),
                  Change::no_evidence, std::nullopt};
  if (const auto interval = verdict.time.interval) {
    if (interval->low > 1 + margin) verdict.change = Change::slower;
    if (interval->high < 1 / (1 + margin)) verdict.change = Change::faster;
  }
  if (!before.nodes.empty() && !after.nodes.empty() && median(before.nodes) > 0) {
    verdict.nodes = median(after.nodes) / median(before.nodes);
  }
  return verdict;
}

std::string Verdict::in_words() const {
  constexpr double kLeastNodeChange = 1.01;
  if (!time.interval) return "no evidence: too few runs";
  if (change == Change::no_evidence) return "no evidence";
  std::string words = change == Change::faster ? "faster" : "slower";
  if (!nodes) return words;
  const char* separator = ": ";
  const auto add = [&](bool applies, const char* cause) {
    if (!applies) return;
    words.append(separator).append(cause);
    separator = ", ";
  };
  add(*nodes < 1 / kLeastNodeChange, "fewer nodes");
  add(*nodes > kLeastNodeChange, "more nodes");
  add(time.interval->high < *nodes, "cheaper nodes");
  add(time.interval->low > *nodes, "dearer nodes");
  return words;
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
