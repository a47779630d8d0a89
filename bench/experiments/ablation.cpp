// `best` with each technique of each family off in turn. All rows, the one with nothing off too,
// test their switches at run time, so they compare with each other and not with the product.

#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "engine/families.hpp"

namespace inarow::bench {

void add_ablation(Scale scale) {
  for (const Family& family : families()) {
    if (family.suite.empty()) continue;
    const std::string suite(family.suite);
    const auto workload = from_suite(suite + (scale == Scale::full ? "-hard" : "-medium"),
                                     scale == Scale::check ? 3 : 0);
    const auto add = [&](const std::string& name, const std::vector<std::string_view>& off) {
      add_trial(fmt::format("ablation/{}/{}", suite, name),
                {workload, {"best", 1, 64 * kMiB, off}});
    };
    add("all", {});
    for (const TechniqueInfo& each : family.techniques)
      add(fmt::format("no_{}", each.name), {each.name});
  }
}

}  // namespace inarow::bench
