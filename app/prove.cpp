#include "app/console.hpp"
#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "formats/output_file.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::app {

Status prove(const Arguments& arguments) {
  const Board board = arguments.read_position().board;
  if (arguments.output == "-")
    throw InputError("--output: name a file; the summary goes to standard output");
  OutputFile file(arguments.output, &interrupted());
  Engine solver = arguments.make_solver(board.rules());
  ProgressLine progress(arguments.progress);
  ProofSummary summary;
  Request request = arguments.request(Detail::score);
  request.on_progress = [&](const Progress& now) {
    progress.show(summary.lemmas == 0 ? describe(now)
                                      : counted(summary.lemmas, "lemma") + " written");
  };

  const Stopwatch stopwatch;
  Json answer{{"game", game_name(board.rules())},
              {"position", arguments.read_position().word},
              {"to_move", std::string(1, letter_of(board.to_move()))},
              {"result", "unknown"}};
  try {
    write_proof(
        solver, board, request, [&](std::string_view piece) { file.append(piece); }, summary);
  } catch (const Stopped&) {
    progress.clear();
    if (arguments.json) print_json(answer);
    complain(fmt::format("{}, and no proof was written",
                         interrupted() ? "interrupted" : "the time limit was reached"));
    return status_after(true);
  }
  file.commit();
  solver.save();
  progress.clear();

  const std::string_view result = result_name(Bounds::exactly({static_cast<int>(summary.outcome)}));
  answer["result"] = result;
  answer["lemmas"] = summary.lemmas;
  answer["bytes"] = summary.bytes;
  answer["seconds"] = stopwatch.seconds();
  print(arguments.json
            ? json_text(answer) + '\n'
            : fmt::format("Proved: in {}, {} is a {} for {}, who is to move.\n{}, {}, in {}\n",
                          game_name(board.rules()), arguments.read_position().word, result,
                          player_name(board.to_move()), counted(summary.lemmas, "lemma"),
                          counted(summary.bytes, "byte"), duration_text(stopwatch.seconds())));
  return Status::done;
}

}  // namespace inarow::app
