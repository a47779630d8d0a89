#include "verify/judge/scorecard.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <unordered_set>

namespace inarow {
namespace {

/// Far enough to see the win, or to see every wrong move lose. Nothing if no move is wrong.
std::optional<int> depth_needed(const Case& truth) {
  constexpr int kNever = Rules::kMaxCells;
  std::optional<int> depth;
  for (const auto& [move, bounds] : truth.moves) {
    const Score value = bounds.lower;
    if (value.outcome() == truth.score.outcome()) continue;
    depth =
        std::max(depth.value_or(0), value < Score{0} ? truth.board.plies_to_end(value) : kNever);
  }
  if (depth && truth.score > Score{0})
    return std::min(*depth, truth.board.plies_to_end(truth.score));
  return depth;
}

}  // namespace

std::optional<Score> GradedReply::value() const {
  if (!reply.move || !question.truth) return reply.score;
  const std::vector<MoveValue>& moves = question.truth->moves;
  return std::find_if(moves.begin(), moves.end(),
                      [&](const MoveValue& each) { return each.move == *reply.move; })
      ->bounds.lower;
}

void keep_earlier(std::optional<GradedReply>& kept, const GradedReply& other) {
  if (!kept || other.question.board.stones() < kept->question.board.stones()) kept = other;
}

std::uint64_t GamesRecord::played() const {
  std::uint64_t games = results_kept;
  for (const auto& [ply, count] : let_go) games += count;
  return games;
}

GradedReply Scorecard::add(const TestPosition& question, const Reply& reply) {
  const auto& [board, moves, truth] = question;
  GradedReply graded{question, reply, Grade::illegal};
  if (const auto value = graded.value()) {
    const bool keeps_outcome = value->outcome() == truth->score.outcome();
    graded.grade = !keeps_outcome                   ? Grade::blunder
                   : weak_ || value == truth->score ? Grade::optimal
                                                    : Grade::slower;
  }
  all_.add(graded.grade);
  by_ply_[board.stones()].add(graded.grade);
  if (const auto depth = truth ? depth_needed(*truth) : std::nullopt) {
    where_choice_matters_.add(graded.grade);
    if (!weak_) by_depth_[std::bit_ceil<unsigned>(std::max(2, *depth))].add(graded.grade);
  }
  if (!reply.policy.empty()) {
    ++policies_;
    for (const Move move : truth->best_moves(weak_))
      probability_of_best_ += reply.policy[action_of(board.rules(), move)];
  }
  if (reply.value) {
    const double error = *reply.value - static_cast<int>(truth->score.outcome());
    value_errors_.add(error);
    value_errors_by_ply_[board.stones()].add(error);
  }
  if (truth && board.stones() == 0) start_score_ = truth->score;
  // A game with more positions is never played through.
  if (reply.move && played_.size() <= kMostTestPositions) {
    played_[Notation::board_word(board)] = *reply.move;
  }

  if (reply.is_fatal) {
    fatal_reply_ = graded;
  } else {
    seconds_.push_back(static_cast<float>(reply.seconds));
  }
  if (is_fault(graded.grade)) keep_earlier(earliest_fault_, graded);
  return graded;
}

std::optional<MoveTimes> Scorecard::move_times() const {
  if (seconds_.empty()) return std::nullopt;
  std::vector<float> sorted(seconds_.begin() + (seconds_.size() > 1 ? 1 : 0), seconds_.end());
  std::sort(sorted.begin(), sorted.end());
  const auto percentile = [&](std::size_t rank) {
    return sorted[(sorted.size() * rank + 99) / 100 - 1];
  };
  return MoveTimes{seconds_.front(), percentile(50), percentile(95), percentile(100)};
}

std::optional<double> Scorecard::probability_of_best() const {
  if (policies_ == 0) return std::nullopt;
  return probability_of_best_ / static_cast<double>(policies_);
}

void Scorecard::close_whole_game(const Rules& rules, bool replies_are_moves) {
  is_whole_game_ = true;
  if (replies_are_moves) side_results_ = {play_as(Stone::x, rules), play_as(Stone::o, rules)};
}

/// Breadth first, so the first defeat is a shortest one.
SideResult Scorecard::play_as(Stone side, const Rules& rules) const {
  const auto is_lost = [&](Score score, Stone mover) {
    return (mover == side ? score : -score) < Score{0};
  };
  SideResult side_result{side, std::nullopt, false, is_lost(start_score_, Stone::x)};
  std::deque<std::vector<Move>> games(1);
  std::unordered_set<std::string> seen;
  for (; !games.empty(); games.pop_front()) {
    const Board board = board_after(rules, games.front());
    const std::string word = Notation::board_word(board);
    if (!seen.insert(word).second) continue;
    const bool is_engines_turn = board.to_move() == side && !board.is_finished();
    side_result.ends_illegally = is_engines_turn && !played_.contains(word);
    if (side_result.ends_illegally ||
        is_lost(board.final_score().value_or(Score{0}), board.to_move())) {
      side_result.defeat = games.front();
      break;
    }
    for (const Move move : is_engines_turn ? std::vector{played_.at(word)} : board.moves()) {
      games.push_back(games.front());
      games.back().push_back(move);
    }
  }
  return side_result;
}

}  // namespace inarow
