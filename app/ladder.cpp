#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "core/search/job.hpp"
#include "formats/answer.hpp"
#include "formats/text.hpp"

namespace inarow::app {
namespace {

constexpr std::string_view kRungRow = "{:<10} {:>8} {:>5} {:>16} {:>10}\n";

/// A short solve is mostly noise and first touches of memory, so it is run again from cold tables.
Solution quickest_solve(Solver& solver, const Board& board, const Request& request) {
  constexpr int kMaxRuns = 20;
  constexpr double kEnoughSeconds = 0.1;
  const Job stopwatch;
  Solution quickest = solver.solve(board, request);
  for (int run = 1; run < kMaxRuns && stopwatch.seconds() < kEnoughSeconds && !quickest.stopped;
       ++run) {
    solver.clear();
    const Solution again = solver.solve(board, request);
    if (!again.stopped && again.seconds < quickest.seconds) quickest = again;
  }
  return quickest;
}

}  // namespace

Status ladder(const Arguments& arguments) {
  constexpr double kDefaultSeconds = 10;
  const Notation notation = arguments.written_notation();
  const Board board = arguments.board();
  const std::string word = Notation::as_word(arguments.position);
  ProgressLine progress(arguments.progress);
  Request request = arguments.request(Detail::best_move);
  request.time_limit = arguments.time_limit.value_or(kDefaultSeconds);
  request.on_progress = [&](const Progress& now) { progress.show(describe(now)); };

  if (!arguments.json) print(fmt::format(kRungRow, "algorithm", "score", "best", "nodes", "time"));
  bool stopped = false;
  SolverOptions options = arguments.solver;
  for (std::size_t rung = 0; rung < kLadderRungs && !interrupted(); ++rung) {
    options.algorithm = static_cast<Algorithm>(rung);
    Solver solver(notation.rules, options);
    const Solution solution = quickest_solve(solver, board, request);
    stopped = stopped || solution.stopped;
    progress.clear();
    if (arguments.json) {
      const std::string object = as_json({notation, word, board, solution, arguments.weak});
      print(fmt::format("{{\"algorithm\":\"{}\",{}\n", kAlgorithmNames[rung], object.substr(1)));
    } else {
      print(fmt::format(kRungRow, kAlgorithmNames[rung], score_word(solution.bounds),
                        solution.best ? notation.move_name(*solution.best) : "-",
                        with_commas(solution.nodes), duration_text(solution.seconds)));
    }
  }
  return status_after(stopped);
}

}  // namespace inarow::app
