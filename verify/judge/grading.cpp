#include "verify/judge/grading.hpp"

#include <algorithm>

namespace inarow {

void Grading::add(const TestPosition& question, std::span<const Reply> replies) {
  std::vector<GradedReply> faults;
  bool is_first_wrong = false;
  for (std::size_t engine = 0; engine < cards.size(); ++engine) {
    if (!question.truth && !replies[engine].is_fatal) continue;
    GradedReply graded = cards[engine].add(question, replies[engine]);
    if (!cards[engine].is_fault(graded.grade)) continue;
    is_first_wrong |= engine == 0;
    faults.push_back(std::move(graded));
  }
  if (is_first_wrong && on_fault) on_fault(faults.front());
  if (has_stopped_engine()) return;
  ++(question.truth ? counts.positions : unsolved);
  if (cards.size() == 1 || faults.size() != 1) return;
  ++(is_first_wrong ? counts.only_second_right : counts.only_first_right);
  if (earliest_difference &&
      earliest_difference->question.board.stones() <= question.board.stones())
    return;
  earliest_difference = faults.front();
  first_differed = is_first_wrong;
}

bool Grading::has_stopped_engine() const {
  return std::any_of(cards.begin(), cards.end(),
                     [](const Scorecard& card) { return card.fatal_reply().has_value(); });
}

}  // namespace inarow
