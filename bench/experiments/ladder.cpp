// Every rung on the same position, from minimax on an array to `best`. The counter `rung` orders an
// experiment's rows, and `baseline` is the rung that a row's threads are measured against.

#include "bench/array_board.hpp"
#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow::bench {
namespace {

/// The position, labelled by the referee.
std::shared_ptr<Workload> refereed(const Rules& rules, const char* position) {
  auto workload = std::make_shared<Workload>(Workload::single(game_name(rules), position, 0));
  Problem& problem = workload->problems.front();
  referee::Referee judge(referee_game(rules));
  problem.label = Label{{judge.score(referee_position(problem.board))}};
  return workload;
}

template <Rules kRules>
void array_minimax(benchmark::State& state, Problem& problem) {
  const ArrayGame<kRules> game;
  auto cells = game.cells_of(problem.board);
  std::uint64_t nodes = 0;
  while (state.KeepRunning()) {
    const Stopwatch stopwatch;
    const int score =
        game.minimax(cells, problem.board.to_move(), problem.board.empty_cells(), ++nodes);
    state.SetIterationTime(stopwatch.seconds());
    if (const auto fault = check_answer(problem, {score}, false)) fail(state, *fault);
  }
  count_work(state, nodes, 1);
}

constexpr int kThreads = 2;

void add_rungs(const std::string& name, const decltype(Trial::workload)& workload,
               std::size_t memory, bool needs_table = false) {
  std::map<std::string_view, double> rungs;
  for (const AlgorithmInfo& each : algorithms()) {
    if (each.name == "dfpn" || (needs_table && !each.has_table)) continue;
    const double baseline = rungs.contains(each.sequential) ? rungs[each.sequential] : 0;
    const double rung = static_cast<double>(rungs.size()) + 1;
    rungs[each.name] = rung;
    add_trial(name + std::string(each.name),
              {.workload = workload,
               .options{each.name, each.uses_threads() ? kThreads : 1, memory},
               .counters{{"rung", rung}, {"baseline", baseline}}});
  }
}

template <Rules kRules>
void add_from_array_on(const std::string& name, const char* position) {
  const auto workload = [position] {
    static const std::shared_ptr<Workload> once = refereed(kRules, position);
    return once;
  };
  add_timed(name + "array_minimax/cold", [=](benchmark::State& state) {
    array_minimax<kRules>(state, workload()->problems.front());
  });
  add_rungs(name, workload, kMiB / 4);
}

std::shared_ptr<Workload> all_of_tictactoe() {
  auto workload = std::make_shared<Workload>();
  for (const Case& each : whole_game(Rules::tictactoe())) {
    workload->problems.push_back({Notation::board_word(each.board), each.board, Label{each.score}});
  }
  return workload;
}

}  // namespace

void add_ladder() {
  add_from_array_on<Rules::tictactoe()>("ladder/3x3/", "start");
  for (const int threads : {1, kThreads}) {
    add_trial("ladder/3x3_batch/minimax_" + std::to_string(threads),
              {.workload = all_of_tictactoe,
               .options{"minimax", threads},
               .spread = Spread::batch,
               .counters{{"rung", threads}, {"baseline", threads > 1 ? 1 : 0}}});
  }
  // These start from where minimax takes a fraction of a second.
  add_from_array_on<Rules{.width = 4, .height = 4, .k = 4}>("ladder/4x4/", "b2,c3,b3,c2,a1,d4");
  add_from_array_on<Rules{.width = 5, .height = 4, .k = 4, .gravity = true}>("ladder/5x4_gravity/",
                                                                             "3324315");
  const auto larger = [] {
    // The score is as Christophe Steininger published it.
    return std::make_shared<Workload>(Workload::single(game_name(kLargerLadderBoard), "start", -1));
  };
  add_rungs("ladder/6x4_gravity/", larger, 64 * kMiB, true);
}

}  // namespace inarow::bench
