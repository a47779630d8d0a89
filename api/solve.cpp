#include "api/solve.hpp"

#include <map>

#include "engine/root_search.hpp"

namespace inarow::api {

SolveReply solve(Engine& solver, Position position, const Request& request) {
  Solution solution = solver.solve(position.board, request);
  return {std::move(position), std::move(solution), request.weak};
}

SolveReply line(Engine& solver, Position position, Request request) {
  request.detail = Detail::line;
  SolveReply reply = solve(solver, std::move(position), request);
  reply.lists_line = true;
  return reply;
}

SolveReply analyze(Engine& solver, Position position, const Request& request) {
  Solution solution = solver.analyze(position.board, request);
  return {std::move(position), std::move(solution), request.weak, /*lists_moves=*/true};
}

bool searches_on_this_thread(const Engine& solver) {
  constexpr int kMostCells = 64;
  const int cells = solver.rules().cells();
  return !solver.has_store() && solver.algorithm().name == "best" &&
         (solver.is_tuned() || solver.threads() == 1) && cells <= kMostCells &&
         has_stack(stack_bytes_for(cells));
}

Solution solve_polling(Engine& solver, const Board& board, bool every_move, const Request& request,
                       std::function<void()> poll) {
  RootSearch root(solver, request);
  root.job().poll_with(std::move(poll));
  return every_move ? root.analyze(board) : root.solve(board);
}

void watch_analysis(Engine& solver, const Board& board, const Request& request, bool results_first,
                    const std::function<void(const MoveValue&)>& on_move) {
  std::map<int, std::optional<Known>> told;  // by cell
  const auto tell = [&](const Solution& analysis, Known least) {
    for (const MoveValue& value : analysis.moves) {
      const Known known = known_from(value.bounds);
      if (known < least || known <= told[value.move.cell]) continue;
      told[value.move.cell] = known;
      on_move(value);
    }
  };
  const auto tell_so_far = [&](const Solution& so_far) {
    tell(so_far, results_first ? Known::result : Known::score);
  };
  solver.with_enough_stack(
      [&] { tell(RootSearch(solver, request).analyze(board, tell_so_far), Known::nothing); });
}

Known known_from(Bounds bounds) {
  if (bounds.is_exact()) return Known::score;
  return bounds.lower.outcome() == bounds.upper.outcome() ? Known::result : Known::nothing;
}

}  // namespace inarow::api
