// `compare` put to the test: on this program against itself, and against itself with 3% more work.

#include <fstream>

#include "bench/compare/build.hpp"
#include "bench/harness.hpp"
#include "bench/scratch_file.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"

namespace inarow::bench {
namespace {

/// Minimax has no table, so each copy of a position is the same work again.
Build build_solving(int copies, const ScratchFile& positions) {
  std::ofstream file(positions.path);
  for (int copy = 0; copy < copies; ++copy) file << "b2,a1 0\n";
  return {std::filesystem::read_symlink("/proc/self/exe"),
          {"--input", positions.path, "--name", "copies", "--algorithm", "minimax"}};
}

void calibrate(benchmark::State& state, int percent, int comparisons) {
  while (state.KeepRunning()) {
    const Stopwatch clock;
    std::map<Change, int> tally;
    std::size_t pairs = 0;
    for (int each = 0; each < comparisons; ++each) {
      const ScratchFile fewer("fewer");
      const ScratchFile more("more");
      Build before = build_solving(100, fewer);
      Build after = build_solving(100 + percent, more);
      ++tally[run_interleaved(before, after, {}).begin()->second.change];
      pairs += after.results.samples.begin()->second.seconds.size();
    }
    state.SetIterationTime(clock.seconds());
    state.counters["comparisons"] = comparisons;
    state.counters["pairs"] = static_cast<double>(pairs);
    state.counters["same"] = tally[Change::same];
    state.counters["faster"] = tally[Change::faster];
    state.counters["slower"] = tally[Change::slower];
  }
}

}  // namespace

void add_calibration() {
  add_once("calibration/compare/0", [](benchmark::State& state) { calibrate(state, 0, 100); });
  add_once("calibration/compare/3", [](benchmark::State& state) { calibrate(state, 3, 10); });
}

}  // namespace inarow::bench
