#include "api/prove.hpp"

#include "app/console.hpp"
#include "formats/output_file.hpp"

namespace inarow::app {

Status prove(const Arguments& arguments) {
  const api::Position position = arguments.read_position();
  if (arguments.output == "-")
    throw InputError("--output: name a file; the summary goes to standard output");
  OutputFile file(arguments.output, &interrupted());
  Engine solver = arguments.make_solver(position.board.rules());
  ProgressLine progress(arguments.progress);
  ProofSummary so_far;
  Request request = arguments.request(Detail::score);
  request.on_progress = [&](const Progress& now) {
    progress.show(so_far.lemmas == 0 ? describe(now)
                                     : counted(so_far.lemmas, "lemma") + " written");
  };

  const api::ProveReply reply = api::prove(
      solver, position, request, [&](std::string_view piece) { file.append(piece); }, so_far);
  progress.clear();
  if (!reply.summary) {
    if (arguments.json) print_json(reply.json());
    complain(fmt::format("{}, and no proof was written",
                         interrupted() ? "interrupted" : "the time limit was reached"));
    return status_after(true);
  }
  file.commit();
  solver.save();
  print(arguments.json ? json_text(reply.json()) + '\n' : reply.report());
  return Status::done;
}

}  // namespace inarow::app
