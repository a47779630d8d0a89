#include "verify/judge/scorecard.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace inarow {

std::optional<Score> GradedReply::value() const {
  if (!reply.move || !truth) return reply.score;
  const auto played = std::find_if(truth->moves.begin(), truth->moves.end(),
                                   [&](const MoveValue& each) { return each.move == *reply.move; });
  return played->bounds.lower;
}

void Scorecard::add(const Question& question, const Reply& reply,
                    const std::optional<Case>& truth) {
  GradedReply graded{question, reply, truth, Grade::illegal};
  if (const auto value = graded.value()) {
    const bool keeps_outcome = value->outcome() == truth->score.outcome();
    graded.grade = !keeps_outcome                   ? Grade::blunder
                   : weak_ || value == truth->score ? Grade::optimal
                                                    : Grade::slower;
  }
  const Board& board = question.board;
  all_.add(graded.grade);
  by_ply_[board.stones()].add(graded.grade);
  if (truth && !truth->moves.empty() && truth->best_moves(true).size() < truth->moves.size()) {
    where_choice_matters_.add(graded.grade);
  }
  if (truth && board.stones() == 0) start_score_ = truth->score;
  // A game with more positions is never played through, so a long file takes no more memory.
  if (reply.move && played_.size() <= kMostQuestions) {
    played_[Notation::board_word(board)] = *reply.move;
  }

  if (reply.is_fatal) fatal_reply_ = graded;
  const bool is_fault = graded.grade >= (strict_ ? Grade::slower : Grade::blunder);
  if (is_fault && (!earliest_fault_ || board.stones() < earliest_fault_->question.board.stones())) {
    earliest_fault_ = graded;
  }
}

void Scorecard::play_from_the_start(const Rules& rules) {
  showings_ = {play_as(Stone::x, rules), play_as(Stone::o, rules)};
}

/// Breadth first, so the first defeat is a shortest one.
Showing Scorecard::play_as(Stone side, const Rules& rules) const {
  const auto is_lost = [&](Score score, Stone mover) {
    return (mover == side ? score : -score) < Score{0};
  };
  Showing showing{side, std::nullopt, false, is_lost(start_score_, Stone::x)};
  std::deque<std::vector<Move>> games(1);
  std::unordered_set<std::string> seen;
  for (; !games.empty(); games.pop_front()) {
    const Board board = board_after(rules, games.front());
    const std::string word = Notation::board_word(board);
    if (!seen.insert(word).second) continue;
    const bool is_engines_turn = board.to_move() == side && !board.is_finished();
    showing.ends_illegally = is_engines_turn && !played_.contains(word);
    if (showing.ends_illegally ||
        is_lost(board.final_score().value_or(Score{0}), board.to_move())) {
      showing.defeat = games.front();
      break;
    }
    for (const Move move : is_engines_turn ? std::vector{played_.at(word)} : board.moves()) {
      games.push_back(games.front());
      games.back().push_back(move);
    }
  }
  return showing;
}

}  // namespace inarow
