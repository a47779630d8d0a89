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

Solution solve_within(std::uint64_t nodes, Engine& solver, const Board& board, bool every_move,
                      const Request& request) {
  return solver.with_enough_stack([&] {
    RootSearch root(solver, request);
    Solution solution;
    try {
      if (root.job().finishes_within(
              nodes, [&] { solution = every_move ? root.analyze(board) : root.solve(board); }))
        return solution;
    } catch (const Stopped&) {
      // The time ran out together with the nodes.
    }
    solution.stopped = true;
    solution.nodes = root.job().nodes();
    solution.seconds = root.job().seconds();
    return solution;
  });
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
