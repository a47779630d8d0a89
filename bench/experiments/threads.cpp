// Solves of 2 to 60 seconds, on threads, on simulated workers and on a cluster.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "bench/harness.hpp"
#include "bench/scratch_file.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "formats/json.hpp"
#include "verify/judge/engine_process.hpp"

namespace inarow::bench {
namespace {

struct LongSolve {
  const char* name;
  const char* game;
  int outcome;
  bool is_tuned_on = false;
  const char* position = "start";

  Trial on(int threads, Spread spread) const {
    const auto workload = [*this] {
      auto alone = std::make_shared<Workload>(Workload::single(game, position, outcome));
      alone->weak = true;
      return alone;
    };
    return {.workload = workload,
            .options{.threads = threads, .memory = 512 * kMiB},
            .spread = spread,
            .counters{{"outcome", outcome + 2}, {"tuned_on", is_tuned_on ? 1 : 0}}};
  }
};

/// It also notes what the progress line said halfway through.
void measure(benchmark::State& state, Trial trial) {
  std::vector<Progress> reports;
  trial.on_progress = [&](const Progress& now) { reports.push_back(now); };
  const double seconds = run_trial(state, trial);
  const auto halfway = std::find_if(reports.begin(), reports.end(), [&](const Progress& each) {
    return each.seconds >= seconds / 2;
  });
  if (halfway == reports.end() || !halfway->forecast) return;
  state.counters["seconds_left"] = seconds - halfway->seconds;
  state.counters["least_seconds"] = halfway->forecast->least_seconds;
  state.counters["most_seconds"] = halfway->forecast->most_seconds;
}

void time_cluster(benchmark::State& state, const LongSolve& solve, int workers) {
  constexpr double kMostSeconds = 7200;
  // The paths reach the shell through the environment, so that they need no quoting.
  const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("inarow");
  while (state.KeepRunning()) {
    const ScratchFile store("cluster");
    setenv("INAROW_PROGRAM", program.c_str(), 1);
    setenv("INAROW_STORE", store.path.c_str(), 1);
    try {
      const Stopwatch clock;
      EngineProcess run(fmt::format(
          R"(mpirun --allow-run-as-root --oversubscribe --bind-to none -n {} "$INAROW_PROGRAM" solve )"
          R"(--game {} {} --weak --cluster --store "$INAROW_STORE" --threads 1 --memory 64M --json; echo)",
          workers + 1, solve.game, solve.position));
      const Json answer = Json::parse(run.receive(kMostSeconds).value_or(""), nullptr, false);
      if (!answer.contains("score")) throw EngineFault("it gave no score");
      if (answer["score"] != solve.outcome) throw EngineFault("its score is wrong");
      run.receive(kMostSeconds);
      state.SetIterationTime(clock.seconds());
      count_work(state, answer["nodes"].get<std::uint64_t>(), 1);
      state.counters["workers"] = workers;
    } catch (const EngineFault& fault) {
      fail(state, fmt::format("mpirun: {}", fault.what()));
    }
  }
}

}  // namespace

void add_threads_on_long_solves() {
  for (const LongSolve& solve : {
           LongSolve{"6x8_gravity", "6x8,k=4,gravity", -1, true},
           LongSolve{"8x6_gravity_1818", "8x6,k=4,gravity", 1, true, "1818"},
           LongSolve{"8x4_k4", "8x4,k=4", 0, true},
           LongSolve{"qubic", "qubic", 1, true},
           LongSolve{"9x5_gravity", "9x5,k=4,gravity", 1},
           LongSolve{"6x9_gravity", "6x9,k=4,gravity", 1},
           LongSolve{"10x4_gravity", "10x4,k=4,gravity", -1},
           LongSolve{"8x6_gravity", "8x6,k=4,gravity", -1},
           LongSolve{"7x7_gravity", "7x7,k=4,gravity", 0},
           LongSolve{"5x10_gravity", "5x10,k=4,gravity", 0},
           LongSolve{"7x6_k5_gravity", "7x6,k=5,gravity", 0},
           LongSolve{"10x4_k4", "10x4,k=4", 1},
       }) {
    for (const int threads : {1, 2, 16}) {
      add_once(fmt::format("threads/{}/{}/cold", solve.name, threads),
               [=](benchmark::State& state) {
                 measure(state, solve.on(threads, Spread::one_at_a_time));
               });
    }
    for (const int workers : {1, 2, 16, 64}) {
      add_once(
          fmt::format("threads/{}-simulated/{}/cold", solve.name, workers),
          [=](benchmark::State& state) { run_trial(state, solve.on(workers, Spread::simulated)); });
    }
    add_once(fmt::format("threads/{}-cluster/16/cold", solve.name),
             [=](benchmark::State& state) { time_cluster(state, solve, 16); });
  }
  for (const int workers : {1, 2, 4, 16, 64}) {
    add_once(fmt::format("cluster/9x5/{}/cold", workers), [=](benchmark::State& state) {
      time_cluster(state, {"9x5", "9x5,k=4,gravity", 1}, workers);
    });
  }
}

}  // namespace inarow::bench
