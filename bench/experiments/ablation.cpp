// `best` with each technique of each family off in turn. All rows, the one with nothing off too,
// test their switches at run time, so they compare with each other and not with the product.

#include <fmt/format.h>

#include <set>

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "engine/families.hpp"

namespace inarow::bench {

void add_ablation(Scale scale) {
  for (const Family& family : families()) {
    if (family.suite.empty()) continue;
    std::set<std::string_view> begun;
    for (const TechniqueInfo& each : family.techniques) {
      std::string_view suite = family.suite;
      std::string file = fmt::format("{}-{}", suite, scale == Scale::full ? "hard" : "medium");
      std::size_t first = 0;
      if (const auto other = family.other_suites.find(each.name);
          other != family.other_suites.end()) {
        file = suite = other->second;
        first = scale == Scale::full ? 0 : 20;
      }
      if (suite.empty()) continue;
      const auto add = [&](const std::string& name, const std::vector<std::string_view>& off) {
        add_trial(fmt::format("ablation/{}/{}", suite, name),
                  {.workload = from_suite(file, scale == Scale::check ? 3 : first),
                   .options{"best", 1, 64 * kMiB, off},
                   .seconds_for_each = scale == Scale::full ? 1 : 0.1});
      };
      if (begun.insert(suite).second) add("all", {});
      add(fmt::format("no_{}", each.name), {each.name});
    }
  }
}

}  // namespace inarow::bench
