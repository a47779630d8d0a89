#include "api/review.hpp"

#include "app/batch.hpp"
#include "app/installed.hpp"

namespace inarow::app {
namespace {

Status review_file(const Arguments& arguments) {
  Batch batch(arguments);
  consult_book(batch.solver());
  return batch.run(
      arguments.request(Detail::best_move),
      [&](const api::Position& game, const Request& request) -> Batch::Line {
        const api::ReviewReply reply = api::review(batch.solver(), game, {}, request);
        if (arguments.json) return {reply.json(), !reply.is_whole()};
        // A program expects a line for each game, and a person the whole table.
        return {output_is_terminal() ? reply.report() : reply.line(), !reply.is_whole()};
      });
}

}  // namespace

Status review(const Arguments& arguments) {
  if (arguments.input) return review_file(arguments);
  const api::Position game = arguments.read_position();
  Engine solver = arguments.make_solver(game.board.rules());
  consult_book(solver);
  ProgressLine progress(arguments.progress);
  const auto show = [&](std::size_t index, Bounds /*bounds*/, api::Known /*known*/) {
    progress.show(counted(index, "position") + " to go");
  };
  const api::ReviewReply reply =
      api::review(solver, game, {.on_result = show}, arguments.request(Detail::best_move));
  progress.clear();
  print(arguments.json ? json_text(reply.json()) + '\n' : reply.report());
  solver.save();
  return status_after(!reply.is_whole());
}

}  // namespace inarow::app
