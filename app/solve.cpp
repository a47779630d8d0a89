// `solve` and `analyze`, which differ only in what they ask of each position.

#include "api/solve.hpp"

#include <fmt/format.h>

#include "app/batch.hpp"
#include "app/on_cluster.hpp"
#include "formats/output_file.hpp"
#include "formats/profile_text.hpp"

namespace inarow::app {
namespace {

using Question = std::function<api::SolveReply(Engine&, api::Position, const Request&)>;

Status answer_one(const Arguments& arguments, const Question& ask, Engine&& solver) {
  const api::Position position = arguments.read_position();
  std::optional<OutputFile> trace;
  if (arguments.trace) trace.emplace(*arguments.trace, &interrupted());

  ProgressLine progress(arguments.progress);
  Request request = arguments.request(arguments.json   ? Detail::best_move
                                      : arguments.weak ? Detail::winning_line
                                                       : Detail::line);
  if (progress.is_shown()) {
    request.on_progress = [&](const Progress& now) {
      progress.advise([&] { return advice_for(arguments, solver, now); });
      const auto most = most_plies(position.board, now.bounds);
      progress.show(
          (most ? fmt::format("a {} within {} plies, ", result_name(now.bounds), *most) : "") +
          describe(now));
    };
  }
  api::SolveReply reply = ask(solver, position, request);
  progress.clear();

  Solution& solution = reply.solution;
  const std::string timeline = trace ? profile_trace(*solution.profile) : "";
  if (!arguments.stats) solution.profile.reset();
  print(arguments.json ? json_text(reply.json()) + '\n' : as_report(reply.answer()));
  if (solution.profile && !arguments.json)
    print('\n' + profile_tables(*solution.profile, solution.seconds));
  if (trace) trace->commit(timeline);
  solver.save();
  return status_after(solution.stopped);
}

Status answer_file(const Arguments& arguments, const Question& ask) {
  if (arguments.stats && !arguments.json) throw InputError("--stats with --input needs --json");
  Batch batch(arguments);
  return batch.run(arguments.request(arguments.json ? Detail::best_move : Detail::score),
                   [&](api::Position position, const Request& request) -> Batch::Line {
                     const api::SolveReply reply =
                         ask(batch.solver(), std::move(position), request);
                     if (arguments.json) return {reply.json(), reply.solution.stopped};
                     return {as_line(reply.answer()), reply.solution.stopped};
                   });
}

Status answer(const Arguments& arguments, const Question& ask) {
  if (arguments.input) return answer_file(arguments, ask);
  if (arguments.is_on_cluster) {
    return on_cluster(arguments, [&](cluster::Coordinator& coordinator, const auto& /*store*/) {
      return answer_one(arguments, ask, coordinator.engine());
    });
  }
  return answer_one(arguments, ask, arguments.make_solver(arguments.read_position().board.rules()));
}

}  // namespace

Status solve(const Arguments& arguments) {
  return arguments.line ? answer(arguments, api::line) : answer(arguments, api::solve);
}

Status analyze(const Arguments& arguments) { return answer(arguments, api::analyze); }

}  // namespace inarow::app
