// `best` on the generated positions of each family of games.

#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/settings.hpp"

namespace inarow::bench {

void add_suites(Scale scale) {
  const std::size_t first = scale == Scale::check ? 2 : 0;
  for (const char* family :
       {"connect4", "wide", "connect5", "scorefour", "mnk", "qubic", "misere"}) {
    for (const std::string_view level : {"easy", "medium", "hard"}) {
      if (level == "hard" && scale == Scale::quick) continue;
      add_trial(fmt::format("suites/{}/{}", family, level),
                {from_suite(fmt::format("{}-{}", family, level), first)});
    }
  }
  if (scale != Scale::quick) {
    const EngineOptions options{.threads = 1, .memory = 64 * kMiB};
    add_trial("suites/9x7/hard", {from_suite("9x7-hard", first), options});
    const Trial tail{.workload = from_suite("11x11-hard", first),
                     .options = options,
                     .seconds_for_each = scale == Scale::check ? 0.1 : 10};
    add_once("suites/11x11/hard/cold", [tail](benchmark::State& state) { run_trial(state, tail); });
  }
  add_trial("suites/connect4/medium",
            {.workload = from_suite("connect4-medium", first), .start = Start::warm});
}

}  // namespace inarow::bench
