#include "bench/harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "bench/simulator/simulator.hpp"
#include "core/search/job.hpp"

namespace inarow::bench {
namespace {

bool any_failure = false;
std::uint64_t simulation_seed = 1;

struct Pass {
  std::vector<std::optional<Score>> scores;
  std::vector<double> seconds_to_solve;
  std::uint64_t nodes = 0;
  double seconds = 0;
  Prediction prediction{};
};

Pass solve_all(Engine& solver, const Workload& workload, const Trial& trial) {
  const Request request{
      .weak = workload.weak,
      .detail = Detail::score,
      .time_limit = workload.has_unsolved ? std::optional(trial.seconds_for_each) : std::nullopt,
      .on_progress = trial.on_progress};
  Pass pass;
  pass.scores.reserve(workload.problems.size());
  const auto solve = [&](const Problem& problem) {
    const Solution solution = solver.solve(problem.board, request);
    const auto score = solution.stopped ? std::nullopt : std::optional(solution.bounds.lower);
    return [&pass, score, nodes = solution.nodes, seconds = solution.seconds] {
      pass.scores.push_back(score);
      if (score) pass.seconds_to_solve.push_back(seconds);
      pass.nodes += nodes;
    };
  };
  const auto solve_in_turn = [&] {
    for (const Problem& problem : workload.problems) solve(problem)();
  };
  const Stopwatch stopwatch;
  if (trial.spread == Spread::batch) {
    solver.run_each(workload.problems, solve);
  } else if (trial.spread == Spread::simulated) {
    pass.prediction = simulate(solver.threads(), simulation_seed, solve_in_turn);
  } else {
    solve_in_turn();
  }
  pass.seconds = stopwatch.seconds();
  return pass;
}

}  // namespace

void seed_simulations(std::uint64_t seed) { simulation_seed = seed; }

void fail(benchmark::State& state, const std::string& cause) {
  any_failure = true;
  fmt::print(stderr, "inarow-bench: {}\n", cause);
  state.SkipWithError(cause.c_str());
}

bool has_failed() { return any_failure; }

std::optional<std::string> check_answer(Problem& problem, Score answer, bool weak) {
  if (!problem.label) problem.label = Label{answer, weak};
  if (problem.label->agrees_with(answer, weak)) return std::nullopt;
  return fmt::format("wrong answer for {}: {}, and it should be {}", problem.word, answer.value,
                     problem.label->score.value);
}

Registered add_timed(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it
  return benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseManualTime()
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMillisecond);
}

void add_once(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  add_timed(name, run)->Iterations(1)->Repetitions(1);
}

void count_work(benchmark::State& state, std::uint64_t nodes, std::size_t positions) {
  using benchmark::Counter;
  state.counters["nodes"] = Counter(static_cast<double>(nodes), Counter::kAvgIterations);
  state.counters["nodes_per_second"] = Counter(static_cast<double>(nodes), Counter::kIsRate);
  state.counters["positions"] = static_cast<double>(positions);
}

std::function<std::shared_ptr<Workload>()> from_suite(const std::string& name, std::size_t first) {
  return [=] { return std::make_shared<Workload>(Workload::suite(name, first)); };
}

double run_trial(benchmark::State& state, const Trial& trial) {
  const std::shared_ptr<Workload> workload = trial.workload();
  Engine solver(workload->notation.rules, trial.options);
  if (trial.start == Start::warm) solve_all(solver, *workload, trial);

  std::uint64_t nodes = 0;
  Pass pass;
  while (state.KeepRunning()) {
    if (trial.start == Start::cold) solver.clear();
    pass = solve_all(solver, *workload, trial);
    state.SetIterationTime(pass.seconds);
    nodes += pass.nodes;
    for (std::size_t index = 0; index < pass.scores.size() && !state.error_occurred(); ++index) {
      if (!pass.scores[index]) continue;
      const auto fault =
          check_answer(workload->problems[index], *pass.scores[index], workload->weak);
      if (fault) fail(state, *fault);
    }
  }
  state.counters = trial.counters;
  count_work(state, nodes, workload->problems.size());
  state.counters["workers"] = solver.threads();
  for (const double limit : {0.1, 1.0, 10.0}) {
    if (!workload->has_unsolved || limit > trial.seconds_for_each) break;
    const auto is_in_time = [=](double seconds) { return seconds <= limit; };
    state.counters[fmt::format("solved_in_{:g}_s", limit)] =
        static_cast<double>(std::ranges::count_if(pass.seconds_to_solve, is_in_time));
  }
  if (trial.spread == Spread::simulated) {
    state.counters["ticks"] = static_cast<double>(pass.prediction.ticks);
    state.counters["idle_ticks"] = static_cast<double>(pass.prediction.idle_ticks);
  }
  return pass.seconds;
}

Registered add_trial(const std::string& name, const Trial& trial) {
  return add_timed(name + (trial.start == Start::cold ? "/cold" : "/warm"),
                   [trial](benchmark::State& state) { run_trial(state, trial); });
}

}  // namespace inarow::bench
