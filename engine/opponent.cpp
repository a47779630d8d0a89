#include "engine/opponent.hpp"

#include <random>

namespace inarow {
namespace {

/// The board is mixed in, so that one seed does not always mean the same place in a list.
Move any_of(const std::vector<Move>& moves, const Board& board, std::uint64_t seed) {
  for (int cell = 0; cell < board.rules().cells(); ++cell) {
    seed = seed * 31 + static_cast<int>(board.at(cell));
  }
  return moves[std::mt19937_64(seed)() % moves.size()];
}

/// How many moves lose the result, and how many lose any score at all.
std::pair<int, int> ways_to_go_wrong(const Solution& analysis) {
  std::pair<int, int> ways;
  for (const auto& [move, bounds] : analysis.moves) {
    ways.first += bounds.upper.outcome() < analysis.bounds.lower.outcome() ? 1 : 0;
    ways.second += bounds.upper < analysis.bounds.lower ? 1 : 0;
  }
  return ways;
}

/// All of the moves, if there is not time to compare them.
std::vector<Move> trickiest(Engine& solver, const Board& board, const std::vector<Move>& moves,
                            const TimeBudget& budget) {
  if (moves.size() == 1) return moves;
  std::vector<Move> best;
  std::pair<int, int> most;
  for (const Move move : moves) {
    const Solution replies = solver.analyze(board.after(move), budget.next());
    if (replies.stopped) return moves;
    const auto ways = ways_to_go_wrong(replies);
    if (ways > most) best.clear();
    if (ways >= most) best.push_back(move);
    most = std::max(most, ways);
  }
  return best;
}

}  // namespace

Choice perfect_move(Engine& solver, const Board& board, std::uint64_t seed,
                    const Request& request) {
  const TimeBudget budget(request);
  // The rest of the time is kept for an estimate.
  Request solving =
      budget.next(request.time_limit ? std::optional(*request.time_limit * 0.8) : std::nullopt);
  solving.detail = Detail::best_move;
  const Solution solution = solver.solve(board, solving);
  if (!solution.best) return lookahead_move(board, Rules::kMaxCells, seed, budget.next());

  // Choosing among equal moves is not worth a wait.
  constexpr double kPromptSeconds = 0.6;
  const TimeBudget spare(budget.next(std::max(0.0, kPromptSeconds - solution.seconds)));
  std::vector<Move> equals{*solution.best};
  for (const auto& [move, bounds] : solver.analyze(board, spare.next()).moves) {
    if (move != *solution.best && bounds.lower == solution.bounds.lower) equals.push_back(move);
  }
  return {any_of(trickiest(solver, board, equals, spare), board, seed), solution.bounds.lower};
}

Choice lookahead_move(const Board& board, int plies, std::uint64_t seed, const Request& request) {
  Job job({request.time_limit, request.interrupt});
  if (request.on_progress) {
    job.report_with([&] { request.on_progress({{}, job.nodes(), job.seconds(), 0}); });
  }
  return {any_of(best_looking_moves(board, plies, job), board, seed), std::nullopt};
}

bool TimeBudget::is_spent() const {
  return seconds_left() == 0.0 || (request_.interrupt != nullptr && *request_.interrupt);
}

Request TimeBudget::next(std::optional<double> seconds) const {
  Request request = request_;
  request.time_limit = seconds_left();
  if (seconds) request.time_limit = std::min(*seconds, request.time_limit.value_or(*seconds));
  return request;
}

std::optional<double> TimeBudget::seconds_left() const {
  if (!request_.time_limit) return std::nullopt;
  return std::max(0.0, *request_.time_limit - clock_.seconds());
}

}  // namespace inarow
