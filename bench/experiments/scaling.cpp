// How `best` scales with threads, with memory and with the board.

#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/games/gravity/knowledge.hpp"
#include "engine/backends/null_window.hpp"
#include "parallel/abdada.hpp"
#include "parallel/machine.hpp"

namespace inarow::bench {
namespace {

/// These schedules share the null-window search, whose table holds positions and not patterns.
template <template <class, class> class Schedule>
std::unique_ptr<Backend> with_schedule(const Setup& setup) {
  using Game = GravityKnowledge<StandardShape>;
  return std::make_unique<NullWindowBackend<Game, Schedule>>(Game(setup.rules), setup);
}

/// The powers of two below `most`, and `most`.
std::vector<int> thread_counts(int most) {
  std::vector<int> counts;
  for (int threads = 1; threads < most; threads *= 2) counts.push_back(threads);
  counts.push_back(most);
  return counts;
}

/// Positions that take long enough to share.
auto hard_work(Scale scale) {
  if (scale == Scale::full) return from_suite("connect4-opening", 3);
  return from_suite(scale == Scale::quick ? "connect4-hard" : "connect4-medium", 6);
}

void add_schedules(Scale scale, int cores) {
  const std::vector<int> simulated =
      scale == Scale::full ? std::vector{1, 2, 4, 16, 64, 256} : std::vector{1, 4};
  for (const auto& [name, make_backend] :
       {std::pair<const char*, BackendFactory>{"proof_number_top", nullptr},
        {"young_brothers", with_schedule<YoungBrothers>},
        {"abdada", with_schedule<Abdada>}}) {
    for (const int threads : thread_counts(cores)) {
      add_trial(fmt::format("scaling/threads/{}/{}", name, threads),
                {hard_work(scale), {"best", threads, 64 * kMiB, {}, make_backend}});
    }
    for (const int workers : simulated) {
      add_trial(fmt::format("scaling/simulated/{}/{}", name, workers),
                {.workload = hard_work(scale),
                 .options{"best", workers, 256 * kMiB, {}, make_backend},
                 .spread = Spread::simulated})
          ->Iterations(1)
          ->Repetitions(1);
    }
  }
}

void add_batch(Scale scale, int cores) {
  const auto many = scale == Scale::full
                        ? from_suite("connect4-batch")
                        : from_suite("connect4-medium", scale == Scale::check ? 6 : 0);
  for (const int threads : thread_counts(cores)) {
    add_trial(fmt::format("scaling/batch/{}", threads),
              {.workload = many,
               .options{.threads = threads, .memory = 64 * kMiB},
               .spread = Spread::batch});
  }
}

/// Each position apart, so that the report can take the mean of their speed-ups.
void add_long_solves(Scale scale, int cores) {
  const Workload all = scale == Scale::full ? Workload::suite("connect4-long")
                                            : Workload::suite("connect4-medium", 2);
  for (const Problem& problem : all.problems) {
    auto alone = std::make_shared<Workload>(Workload{all.notation, {problem}});
    for (const int threads : {1, cores}) {
      const Trial trial{[alone] { return std::shared_ptr(alone); },
                        {.threads = threads, .memory = 64 * kMiB}};
      auto* const timed = add_timed(fmt::format("scaling/long/{}/{}/cold", problem.word, threads),
                                    [trial](benchmark::State& state) { run_trial(state, trial); });
      if (scale == Scale::full) timed->Iterations(1)->Repetitions(1);
    }
  }
}

void add_job_sizes(Scale scale, int cores) {
  for (const char* level : {"end", "easy", "medium", "hard"}) {
    const std::size_t first = scale == Scale::check ? 2 : 0;
    for (const int threads : {1, cores}) {
      add_trial(fmt::format("scaling/job_size/{}/{}", level, threads),
                {from_suite(std::string("connect4-") + level, first),
                 {.threads = threads, .memory = 16 * kMiB}});
    }
  }
}

void add_memory(Scale scale) {
  for (const std::size_t mib : {1, 4, 16, 64, 256}) {
    add_trial(fmt::format("scaling/memory/{}MiB", mib),
              {hard_work(scale), {.threads = 1, .memory = mib * kMiB}});
  }
}

void add_boards(Scale scale) {
  struct Size {
    const char* name;
    int score;  // as Christophe Steininger published it
    Scale from;
  };
  for (const Size& size :
       {Size{"5x4", 0, Scale::check}, Size{"6x4", -1, Scale::check}, Size{"5x5", 0, Scale::check},
        Size{"7x4", 0, Scale::quick}, Size{"6x5", 0, Scale::quick}, Size{"5x6", 0, Scale::quick},
        Size{"8x4", -1, Scale::full}, Size{"7x5", 0, Scale::full}, Size{"6x6", -1, Scale::full},
        Size{"7x6", 1, Scale::full}}) {
    if (scale < size.from) continue;
    const auto empty_board = [size] {
      return std::make_shared<Workload>(
          Workload::single(fmt::format("{},k=4,gravity", size.name), "start", size.score));
    };
    add_trial(fmt::format("scaling/board/{}", size.name),
              {empty_board, {.threads = 1, .memory = 64 * kMiB}});
  }
}

}  // namespace

void add_scaling(Scale scale) {
  const int cores = std::max(2, available_cores());
  add_schedules(scale, cores);
  add_batch(scale, cores);
  add_long_solves(scale, cores);
  add_job_sizes(scale, cores);
  add_memory(scale);
  add_boards(scale);
}

}  // namespace inarow::bench
