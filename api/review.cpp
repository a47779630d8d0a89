#include "api/review.hpp"

#include "engine/opponent.hpp"

namespace inarow::api {
namespace {

constexpr Bounds kResults{{-1}, {1}};

/// A pass through the game from its end, where it is quickest. Each answer helps with the one
/// before.
void go_backwards(Engine& solver, const std::vector<Board>& boards, const Request& request,
                  std::optional<double> seconds_in_all, const auto& take) {
  Request whole = request;
  whole.time_limit = seconds_in_all;
  const TimeBudget budget(whole);
  for (std::size_t index = boards.size(); index-- > 0;) {
    // What the book or the rules say takes no time.
    Solution solution;
    if (budget.is_spent()) {
      solution.bounds = solver.bounds(boards[index]);
    } else {
      solution = solver.solve(boards[index], budget.next(request.time_limit));
    }
    take(index, solution);
  }
}

}  // namespace

std::optional<bool> ReviewedMove::is_kept() const {
  if (result_after.lower >= result.upper) return true;
  if (result_after.upper < result.lower) return false;
  return std::nullopt;
}

bool ReviewReply::is_whole() const {
  return result.is_exact() && std::ranges::all_of(moves, &Bounds::is_exact, &ReviewedMove::result);
}

void need_moves(const Position& position) {
  if (position.has_moves) return;
  throw Refusal(Refusal::Code::needs_moves, "a review needs the position as a list of moves");
}

ReviewReply review(Engine& solver, const Position& position, const ReviewRequest& review,
                   Request request) {
  constexpr double kUsualSecondsEach = 2;
  constexpr double kShareForResults = 0.7;
  need_moves(position);
  if (!review.seconds) request.time_limit = request.time_limit.value_or(kUsualSecondsEach);
  const auto share_of_time = [&](double share) {
    return review.seconds ? std::optional(*review.seconds * share) : std::nullopt;
  };
  const std::vector<Board> boards = position.boards();
  std::vector<Bounds> results(boards.size());
  std::vector<std::optional<Move>> best(boards.size());

  request.weak = true;
  request.detail = review.wants_best ? Detail::best_move : Detail::score;
  go_backwards(solver, boards, request, share_of_time(review.wants_scores ? kShareForResults : 1),
               [&](std::size_t index, const Solution& solution) {
                 Bounds& result = results[index] = kResults.clamp(solution.bounds);
                 best[index] = solution.best;
                 if (index < position.moves.size()) {
                   // A position is worth at least the move that was played.
                   const Score played = -results[index + 1].upper;
                   result = result & Bounds::at_least(played);
                   if (played == result.upper) best[index] = position.moves[index];
                 }
                 if (review.on_result)
                   review.on_result(index, result, std::min(known_from(result), Known::result));
               });

  if (review.wants_scores) {
    request.weak = false;
    request.detail = Detail::score;
    go_backwards(solver, boards, request, share_of_time(1 - kShareForResults),
                 [&](std::size_t index, const Solution& solution) {
                   const Known known = known_from(solution.bounds);
                   if (known > std::min(known_from(results[index]), Known::result))
                     review.on_result(index, solution.bounds, known);
                   results[index] = results[index] & kResults.clamp(solution.bounds);
                 });
  }

  ReviewReply reply{position};
  for (std::size_t index = 0; index < position.moves.size(); ++index) {
    // No move is worth more than its position.
    results[index + 1] = results[index + 1] & -Bounds::at_most(results[index].upper);
    reply.moves.push_back({boards[index + 1].stones(), boards[index].to_move(),
                           position.moves[index], results[index], -results[index + 1],
                           best[index]});
  }
  reply.result = results.back();
  return reply;
}

}  // namespace inarow::api
