#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>
#include <string>

#include "bench/workload.hpp"
#include "engine/engine.hpp"

namespace inarow::bench {

constexpr std::size_t kMiB = std::size_t{1} << 20;

/// A pointer to a benchmark, whose type has moved between versions of the library.
using Registered =
    decltype(benchmark::RegisterBenchmark("", std::declval<void (*)(benchmark::State&)>()));

/// Ends a benchmark with an error. Google Benchmark would still exit with 0, so it is remembered.
void fail(benchmark::State& state, const std::string& cause);
bool has_failed();

/// What is wrong with an answer, or nothing.
std::optional<std::string> check_answer(Problem& problem, Score answer, bool weak);

/// Registers a benchmark that sets its own time. The CPU time is that of all threads.
Registered add_timed(const std::string& name, const std::function<void(benchmark::State&)>& run);

/// The same, for one that is too long to repeat.
void add_once(const std::string& name, const std::function<void(benchmark::State&)>& run);

/// `nodes` is the total of all iterations.
void count_work(benchmark::State& state, std::uint64_t nodes, std::size_t positions);

/// One table at the end, in the order of registration, where interleaved repetitions would come out
/// shuffled.
std::unique_ptr<benchmark::BenchmarkReporter> ordered_table();

enum class Start { cold, warm };
/// `simulated` is one at a time, by simulated workers in place of the threads.
enum class Spread { one_at_a_time, batch, simulated };

void seed_simulations(std::uint64_t seed);

struct Trial {
  /// Called only if the benchmark is run, so that listing and filtering cost nothing.
  std::function<std::shared_ptr<Workload>()> workload;
  EngineOptions options{.threads = 1, .memory = 16 * kMiB};
  Start start = Start::cold;
  Spread spread = Spread::one_at_a_time;
  benchmark::UserCounters counters{};
  std::function<void(const Progress&)> on_progress{};
  double seconds_for_each = 1;  ///< Only for a workload that `has_unsolved`.
};

std::function<std::shared_ptr<Workload>()> from_suite(const std::string& name,
                                                      std::size_t first = 0);

/// Times and checks passes over the workload, and returns the seconds of the last. Tables are
/// cleared before each cold pass, off the clock.
double run_trial(benchmark::State& state, const Trial& trial);

/// Registers a trial, with `/cold` or `/warm` after its name.
Registered add_trial(const std::string& name, const Trial& trial);

}  // namespace inarow::bench
