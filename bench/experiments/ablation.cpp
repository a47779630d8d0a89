// `best` on Connect Four with each technique off in turn. All rows, the one with nothing off too,
// test their switches at run time, so they compare with each other and not with the product.

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/gravity/knowledge.hpp"
#include "engine/tuned_backend.hpp"

namespace inarow::bench {

void add_ablation(Scale scale) {
  const auto add = [&](const std::string& name, AllBut switches) {
    const auto make_solver = [switches](const Rules& rules, const SolverOptions& options) {
      return SolverParts::assemble(rules, options, [&](const Setup& setup) {
        return make_tuned_backend(GravityKnowledge<StandardShape, AllBut>(rules, switches), setup);
      });
    };
    const auto workload = scale == Scale::full
                              ? from_suite("connect4-hard")
                              : from_suite("connect4-medium", scale == Scale::check ? 3 : 0);
    add_trial("ablation/connect4/" + name,
              {workload, {.threads = 1, .memory = 64 * kMiB}, make_solver});
  };
  add("all", {});
  for (std::size_t technique = 0; technique < kTechniqueNames.size(); ++technique) {
    add("no_" + std::string(kTechniqueNames[technique]), {static_cast<Technique>(technique)});
  }
}

}  // namespace inarow::bench
