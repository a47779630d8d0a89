#include "engine/opponent.hpp"

#include <random>

#include "engine/root_search.hpp"
#include "engine/tactics.hpp"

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
    // An analysis that needs no search never looks at the clock.
    if (budget.is_spent()) return moves;
    const Solution replies = solver.analyze(board.after(move), budget.next());
    if (replies.stopped) return moves;
    const auto ways = ways_to_go_wrong(replies);
    if (ways > most) best.clear();
    if (ways >= most) best.push_back(move);
    most = std::max(most, ways);
  }
  return best;
}

/// A look ahead sees little difference between the cells of an open board, but those in the middle
/// have most room around them.
std::vector<Move> most_central(std::vector<Move> moves, const Rules& rules) {
  const auto distance = [&](Move move) {
    const auto squared = [](int place, int size) {
      return (2 * place + 1 - size) * (2 * place + 1 - size);
    };
    const auto [column, row, layer] = rules.point_of(move.cell);
    return squared(column, rules.width) + squared(row, rules.height) + squared(layer, rules.depth);
  };
  const int least = distance(std::ranges::min(moves, {}, distance));
  std::erase_if(moves, [&](Move move) { return distance(move) > least; });
  return moves;
}

void report_progress(Job& job, const Request& request) {
  if (!request.on_progress) return;
  job.report_with([&] { request.on_progress({{}, job.nodes(), job.seconds(), 0}); });
}

Move best_looking(const Board& board, const std::vector<Move>& moves, int plies, std::uint64_t seed,
                  const Request& request) {
  Job job({request.time_limit, request.interrupt});
  report_progress(job, request);
  return any_of(most_central(best_looking_moves(board, moves, plies, job), board.rules()), board,
                seed);
}

/// The move that a stopped search has proved, if any.
std::optional<Choice> proved_choice(const Solution& solution) {
  const auto move = solution.best ? solution.best : solution.proved_move;
  if (!move) return std::nullopt;
  const auto [lower, upper] = solution.bounds;
  const Score sure = solution.best ? lower : std::min(lower, Score{1});
  return Choice{*move, {sure, upper}, lower.outcome() != upper.outcome()};
}

/// Among the moves that may not lose, or if all do, those that may resist longest.
Choice hopeful_choice(const Board& board, const Solution& analysis, std::uint64_t seed,
                      const Request& request) {
  const Score hope = std::min(analysis.bounds.upper, Score{0});
  std::vector<Move> moves;
  for (const auto& [move, bounds] : analysis.moves) {
    if (bounds.upper >= hope) moves.push_back(move);
  }
  const Move move = best_looking(board, moves, Rules::kMaxCells, seed, request);
  const Bounds bounds = std::ranges::find(analysis.moves, move, &MoveValue::move)->bounds;
  return {move, bounds & Bounds::at_most(analysis.bounds.upper), hope == Score{0}};
}

/// In a lost game, the move that is known to resist longest. Otherwise the backend's advice.
std::optional<Choice> open_board_choice(Engine& solver, const Board& board,
                                        const Solution& solution, const Request& request) {
  const Bounds at_most = Bounds::at_most(solution.bounds.upper);
  const bool is_lost = solution.bounds.upper < Score{0};
  if (is_lost && !solution.line.empty()) return Choice{solution.line.front(), at_most, false};
  // No search that fits a move's time tells the first moves apart.
  if (board.stones() == 0)
    return Choice{most_central(board.moves(), board.rules()).back(), at_most};
  Job job({request.time_limit, request.interrupt});
  report_progress(job, request);
  const auto advice =
      solver.with_enough_stack([&] { return solver.open_board()->advise(board, job); });
  if (!advice) return std::nullopt;
  if (advice->is_win) return Choice{advice->move, at_most & Bounds::at_least({1}), false};
  return Choice{advice->move, at_most, !is_lost};
}

}  // namespace

Choice perfect_move(Engine& solver, const Board& board, std::uint64_t seed,
                    const Request& request) {
  const TimeBudget budget(request);
  const auto share = [&](double part) {
    Request next =
        budget.next(request.time_limit ? std::optional(*request.time_limit * part) : std::nullopt);
    next.detail = Detail::best_move;
    return next;
  };
  // On an open board the rest of the time also goes to proofs, of the likeliest moves.
  const bool is_open = solver.open_board() != nullptr;
  const Solution solution = solver.solve(board, share(is_open ? 0.5 : 0.75));
  if (!solution.best) {
    if (const auto choice = proved_choice(solution)) return *choice;
    if (const auto choice =
            is_open ? open_board_choice(solver, board, solution, budget.next()) : std::nullopt)
      return *choice;
    Solution analysis = solver.analyze(board, share(0.15));
    if (const auto choice = proved_choice(analysis)) return *choice;
    analysis.bounds = analysis.bounds & solution.bounds;
    return hopeful_choice(board, analysis, seed, budget.next());
  }

  // Choosing among equal moves is not worth a wait.
  constexpr double kPromptSeconds = 0.6;
  const TimeBudget spare(budget.next(std::max(0.0, kPromptSeconds - solution.seconds)));
  std::vector<Move> equals{*solution.best};
  for (const auto& [move, bounds] : solver.analyze(board, spare.next()).moves) {
    if (move != *solution.best && bounds.lower == solution.bounds.lower) equals.push_back(move);
  }
  // Against two threats every move loses as soon, but to block neither looks like a blunder.
  if (const auto block = blocking_move(board); block && std::ranges::count(equals, *block) > 0)
    equals = {*block};
  return {any_of(trickiest(solver, board, equals, spare), board, seed), solution.bounds, false};
}

std::optional<Choice> random_best_move(Engine& solver, const Board& board, std::uint64_t seed,
                                       const Request& request) {
  const TimeBudget budget(request);
  const Solution solution = solver.solve(board, request);
  if (!solution.best) return proved_choice(solution);
  const Score score = solution.bounds.lower;
  const Request rest = budget.next();
  return solver.with_enough_stack([&] {
    // The first of them to keep the score, in a random order, needs no search of the others.
    RootSearch root(solver, rest);
    const auto keeps_score = [&](Move move) {
      return move == *solution.best || (request.weak && score < Score{0}) ||
             !root.reaches(board.after(move), score.to_refute());
    };
    std::vector<Move> moves = board.moves();
    std::mt19937_64 random(seed);
    try {
      while (true) {
        const Move move = any_of(moves, board, random());
        if (keeps_score(move)) return Choice{move, solution.bounds, false};
        std::erase(moves, move);
      }
    } catch (const Stopped&) {
      return Choice{*solution.best, solution.bounds, false};
    }
  });
}

Choice lookahead_move(const Board& board, int plies, std::uint64_t seed, const Request& request) {
  return {best_looking(board, board.moves(), plies, seed, request)};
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
