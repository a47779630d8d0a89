// Every rung on the same position, from minimax on an array to `best`.

#include "bench/array_board.hpp"
#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "formats/game_spec.hpp"
#include "verify/referee.hpp"

namespace inarow::bench {
namespace {

/// The position, labelled by the referee.
std::shared_ptr<Workload> refereed(const Rules& rules, const char* position) {
  auto workload = std::make_shared<Workload>(Workload::single(game_name(rules), position, 0));
  Problem& problem = workload->problems.front();
  referee::Position plain{"", letter_of(problem.board.to_move())};
  for (int cell = 0; cell < rules.cells(); ++cell) plain.cells += letter_of(problem.board.at(cell));
  referee::Referee judge(
      {rules.width, rules.height, rules.depth, rules.k, rules.gravity, rules.misere});
  problem.label = Label{{judge.score(plain)}};
  return workload;
}

template <Rules kRules>
void array_minimax(benchmark::State& state, Problem& problem) {
  const ArrayGame<kRules> game;
  auto cells = game.cells_of(problem.board);
  std::uint64_t nodes = 0;
  while (state.KeepRunning()) {
    const Job stopwatch;
    const int score =
        game.minimax(cells, problem.board.to_move(), problem.board.empty_cells(), ++nodes);
    state.SetIterationTime(stopwatch.seconds());
    if (const auto fault = check_answer(problem, {score}, false)) fail(state, *fault);
  }
  count_work(state, nodes, 1);
}

template <Rules kRules>
void add_rungs(const std::string& name, const char* position) {
  const auto workload = [position] {
    static const std::shared_ptr<Workload> once = refereed(kRules, position);
    return once;
  };
  add_timed(name + "array_minimax/cold", [=](benchmark::State& state) {
    array_minimax<kRules>(state, workload()->problems.front());
  });
  for (std::size_t rung = 0; rung < kLadderRungs; ++rung) {
    const auto algorithm = static_cast<Algorithm>(rung);
    add_trial(name + std::string(name_of(algorithm)),
              {workload, {algorithm, algorithm >= Algorithm::parallel ? 2 : 1, kMiB / 4}});
  }
}

}  // namespace

void add_ladder() {
  // The larger boards start from where minimax takes a fraction of a second.
  add_rungs<Rules::tictactoe()>("ladder/3x3/", "start");
  add_rungs<Rules{.width = 4, .height = 4, .k = 4}>("ladder/4x4/", "b2,c3,b3,c2,a1,d4");
  add_rungs<Rules{.width = 5, .height = 4, .k = 4, .gravity = true}>("ladder/5x4_gravity/",
                                                                     "3324315");
}

}  // namespace inarow::bench
