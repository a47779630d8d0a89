// Empty boards of Connect Four's kin that take minutes, with a store and without.

#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>

#include "bench/harness.hpp"
#include "bench/scratch_file.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "engine/store/store.hpp"
#include "formats/game_spec.hpp"
#include "parallel/machine.hpp"

namespace inarow::bench {
namespace {

/// As Christophe Steininger published it.
struct KnownBoard {
  const char* size;
  Outcome outcome;
  int last_ply;

  std::string game() const { return fmt::format("{},k=4,gravity", size); }
  Board start() const { return Board(parse_game(game())); }

  void check(benchmark::State& state, Score score) const {
    if (score.outcome() == outcome && start().plies_to_end(score) == last_ply) return;
    fail(state, fmt::format("{} is not as published", size));
  }
};

double cpu_seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double cpu_seconds_of_other_threads() {
  return cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
}

/// From the making of the solver to the last write to its store.
Solution solve_start(benchmark::State& state, const KnownBoard& board, const EngineOptions& options,
                     const std::string& store = "",
                     const std::function<void(const Progress&)>& on_progress = {}) {
  const Stopwatch clock;
  Engine solver(board.start().rules(), options,
                store.empty() ? nullptr : std::make_shared<Store>(store, board.start().rules()));
  Solution solution =
      solver.solve(board.start(), {.detail = Detail::score, .on_progress = on_progress});
  solver.save();
  solution.seconds = clock.seconds();
  board.check(state, solution.bounds.lower);
  return solution;
}

void time_growth(benchmark::State& state, const KnownBoard& board) {
  const EngineOptions options{.threads = available_cores(), .memory = 6144 * kMiB};
  while (state.KeepRunning()) {
    const Solution solution = solve_start(state, board, options);
    state.SetIterationTime(solution.seconds);
    count_work(state, solution.nodes, 1);
    state.counters["workers"] = options.threads;
    state.counters["outcome"] = static_cast<int>(board.outcome) + 2;
    state.counters["last_ply"] = board.last_ply;
  }
}

/// A copy of the file, taken halfway, holds just what a kill at that moment would leave.
void time_store(benchmark::State& state, const KnownBoard& board) {
  while (state.KeepRunning()) {
    const ScratchFile whole("whole");
    const ScratchFile half("half");
    const EngineOptions options{.threads = 1, .memory = 256 * kMiB};
    const Solution plain = solve_start(state, board, options);

    std::uint64_t halfway = 0;
    const double cpu_before = cpu_seconds_of_other_threads();
    const Solution stored =
        solve_start(state, board, options, whole.path, [&](const Progress& now) {
          if (halfway != 0 || now.nodes < plain.nodes / 2) return;
          halfway = now.nodes;
          Database file(whole.path, Database::Access::existing);
          Query(file, "VACUUM INTO ?").start({half.path});
        });
    state.counters["store_seconds"] = std::max(0.0, cpu_seconds_of_other_threads() - cpu_before);
    state.counters["plain_seconds"] = plain.seconds;
    state.counters["bytes"] = static_cast<double>(std::filesystem::file_size(whole.path));
    state.counters["killed_at"] = static_cast<double>(halfway);
    state.counters["resumed_nodes"] =
        static_cast<double>(solve_start(state, board, options, half.path).nodes);
    state.SetIterationTime(stored.seconds);
    count_work(state, stored.nodes, 1);
  }
}

}  // namespace

void add_long_runs() {
  using enum Outcome;
  const KnownBoard seven_by_seven{"7x7", draw, 49};
  const KnownBoard ten_by_four{"10x4", loss, 40};
  const std::vector<KnownBoard> boards{
      {"6x5", draw, 30}, {"6x6", loss, 36}, {"6x7", win, 41}, {"6x8", loss, 48}, {"7x4", draw, 28},
      {"7x5", draw, 35}, {"7x6", win, 41},  seven_by_seven,   {"8x4", loss, 32}, {"8x5", win, 39},
      {"8x6", loss, 48}, {"9x4", loss, 36}, {"9x5", win, 41}, ten_by_four};
  for (const KnownBoard& board : boards) {
    add_once(fmt::format("growth/{}/exact/cold", board.size),
             [board](benchmark::State& state) { time_growth(state, board); });
  }
  for (const KnownBoard& board : {seven_by_seven, ten_by_four}) {
    add_once(fmt::format("store/{}/exact/cold", board.size),
             [board](benchmark::State& state) { time_store(state, board); });
  }
}

}  // namespace inarow::bench
