#include "api/move.hpp"

namespace inarow::api {

void need_a_move(const Board& board) {
  if (board.is_finished()) throw Refusal(Refusal::Code::game_over, "the game is already over");
}

Choice choose_move(Engine* solver, const Board& board, const MoveRequest& move, Request request) {
  constexpr double kUsualSeconds = 3;
  need_a_move(board);
  request.time_limit = request.time_limit.value_or(kUsualSeconds);
  if (move.plies) return lookahead_move(board, *move.plies, move.seed, request);

  const Choice choice = perfect_move(*solver, board, move.seed, request);
  if (!choice.is_estimate || !move.waits_for_a_win) return choice;
  if (!move.is_known_to_win && solver->bounds(board).lower <= Score{0}) return choice;
  request.time_limit.reset();
  request.weak = true;
  request.detail = Detail::best_move;
  const auto winning = solver->solve(board, request).best;
  return winning ? Choice{*winning, Bounds::at_least({1}), false} : choice;
}

Move training_move(Engine& solver, const Board& board, const MoveRequest& move,
                   const Request& request) {
  need_a_move(board);
  if (move.plies) return lookahead_move(board, *move.plies, move.seed, request).move;
  const auto choice = random_best_move(solver, board, move.seed, request);
  if (!choice || choice->is_estimate) throw LimitError("no move was proved best in time");
  return choice->move;
}

Json choice_json(const Board& board, const Choice& choice) {
  Json object = choice.is_estimate ? move_json(board, choice.move)
                                   : move_json(board, choice.move, choice.bounds);
  object["estimate"] = choice.is_estimate;
  return object;
}

}  // namespace inarow::api
