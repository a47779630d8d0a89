// Empty boards, solved weakly and compared with their published values.

#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "parallel/machine.hpp"

namespace inarow::bench {
namespace {

/// The games that have one value for the first player and take a like effort. Those with gravity
/// are as Christophe Steininger published them; docs/benchmarking.md credits the rest.
struct Slot {
  std::optional<Outcome> published;
  std::optional<Scale> from;  // nothing: only with --long
  std::string_view games;
};

std::vector<Slot> shelves() {
  using enum Outcome;
  return {
      {draw, Scale::check, "3x3,k=3 4x4,k=4 5x4,k=4 5x5,k=5 6x6,k=5 3x3,k=3,misere"},
      {win, Scale::check, "4x3,k=3 4x4,k=3 3x3x3,k=3"},
      {loss, Scale::check, "4x3,k=3,misere 6x4,k=4,gravity"},
      {draw, Scale::quick, "6x4,k=4 5x5,k=4 7x6,k=5 7x7,k=5"},
      {win, Scale::quick, "6x5,k=4 6x6,k=4"},
      {draw, Scale::full,
       "7x4,k=4 8x4,k=4 4x4,k=4,misere 4x4,k=4,gravity 4x5,k=4,gravity 4x6,k=4,gravity "
       "4x7,k=4,gravity 4x8,k=4,gravity 4x9,k=4,gravity 4x10,k=4,gravity 5x4,k=4,gravity "
       "5x5,k=4,gravity 5x6,k=4,gravity 5x7,k=4,gravity 5x8,k=4,gravity 6x5,k=4,gravity "
       "7x4,k=4,gravity 7x5,k=4,gravity"},
      {win, Scale::full,
       "9x4,k=4 10x4,k=4 4x4x4,k=4 6x7,k=4,gravity 7x6,k=4,gravity 8x5,k=4,gravity"},
      {loss, Scale::full,
       "4x4,k=3,misere 6x6,k=4,gravity 8x4,k=4,gravity 9x4,k=4,gravity 10x4,k=4,gravity"},
      {draw, std::nullopt, "8x8,k=5"},
  };
}

/// `6x5,k=4,gravity` becomes `6x5_k4_gravity`.
std::string name_for(std::string_view game) {
  std::string name(game);
  std::erase(name, '=');
  std::replace(name.begin(), name.end(), ',', '_');
  return name;
}

void solve_start(benchmark::State& state, std::string_view game, std::optional<Outcome> published,
                 const EngineOptions& options) {
  const Board board(parse_game(game));
  while (state.KeepRunning()) {
    const Solution solution = Engine(board.rules(), options).solve(board, {.weak = true});
    const Outcome outcome = solution.bounds.lower.outcome();
    state.SetIterationTime(solution.seconds);
    if (outcome != published.value_or(outcome))
      fail(state, fmt::format("{} is not as published", game));
    count_work(state, solution.nodes, 1);
    // From 1 for a loss, since a counter that is absent reads as 0.
    state.counters["outcome"] = static_cast<int>(outcome) + 2;
    if (published) state.counters["published"] = static_cast<int>(*published) + 2;
    state.counters["workers"] = options.threads;
    state.counters["bytes"] = static_cast<double>(options.memory);
  }
}

void add_comparison(std::string_view name,
                    const std::function<std::shared_ptr<Workload>()>& workload,
                    std::initializer_list<std::pair<std::string_view, int>> settings) {
  for (const auto& [algorithm, threads] : settings) {
    add_trial(fmt::format("proof_numbers/{}/{}/{}", name, algorithm, threads),
              {workload, {algorithm, threads, 256 * kMiB}})
        ->Iterations(1)
        ->Repetitions(3);
  }
}

auto weakly(const char* game, int score) {
  return [=] {
    auto workload = std::make_shared<Workload>(Workload::single(game, "start", score));
    workload->weak = true;
    return workload;
  };
}

}  // namespace

void add_solved(std::optional<Scale> scale) {
  for (const auto& [published, from, games] : shelves()) {
    if (scale ? !from || *scale < *from : from.has_value()) continue;
    const EngineOptions options{.threads = from ? 1 : available_cores(),
                                .memory = (from ? 256 : 6144) * kMiB};
    for (const std::string_view game : split(games)) {
      add_timed(fmt::format("solved/{}/weak/cold", name_for(game)),
                [game, published = published, options](benchmark::State& state) {
                  solve_start(state, game, published, options);
                })
          ->Iterations(1)
          ->Repetitions(1);
    }
  }
}

void add_proof_numbers(Scale scale) {
  const int cores = std::max(2, available_cores());
  add_comparison("connect4", from_suite("connect4-medium", scale == Scale::full ? 40 : 2),
                 {{"best", 1}, {"dfpn", 1}});
  if (scale != Scale::full) return;
  add_comparison("5x5_k4", weakly("5x5,k=4", 0), {{"table", 1}, {"best", 1}});
  add_comparison("8x4_k4", weakly("8x4,k=4", 0), {{"best", 1}, {"best", cores}});
  add_comparison("qubic", weakly("qubic", 1), {{"best", 1}, {"best", cores}});
}

}  // namespace inarow::bench
