#include "cluster/proof_top.hpp"

#include <algorithm>
#include <array>

namespace inarow::cluster {

ProofTop::Question ProofTop::question_for(const Board& board, Score target, Question* parent,
                                          double cutting) const {
  return {board, target, classes_.representative(PackedBoard::of(board)), parent, cutting};
}

ProofTop::Question& ProofTop::add_root(const Board& board, Score target) {
  return roots_.emplace_back(question_for(board, target, nullptr, 0));
}

/// About half of all positions reach their target, and those mostly by their first move. These
/// guesses only order the work.
void ProofTop::split(Question& question, const std::vector<Move>& moves) {
  constexpr std::array<double, 4> kCutting{0.5, 0.15, 0.05, 0.02};
  for (std::size_t index = 0; index < moves.size(); ++index) {
    question.children.push_back(question_for(question.board.after(moves[index]),
                                             question.target.to_refute(), &question,
                                             kCutting[std::min(index, kCutting.size() - 1)]));
  }
}

void ProofTop::settle(Question& question, bool reached) {
  abandon(question);
  hooks_.on_settled(question, reached);
  Question* const parent = question.parent;
  if (parent != nullptr) parent->nodes += question.nodes;
  (parent != nullptr ? parent->children : roots_).remove_if([&](const Question& each) {
    return &each == &question;
  });
  // One move that the opponent cannot refute reaches the target, and only all refuted miss it.
  if (parent != nullptr && (!reached || parent->children.empty())) settle(*parent, !reached);
}

void ProofTop::abandon(const Question& question) const {
  if (question.worker != 0) hooks_.on_needless(question.worker);
  for (const Question& child : question.children) abandon(child);
}

ProofTop::Question* ProofTop::most_needed() {
  under_way_.clear();
  for (Question& root : roots_) assess(root);
  Choice best;
  for (Question& root : roots_) choose(root, 1, best);
  return best.question;
}

void ProofTop::assess(Question& question) {
  if (question.worker != 0 || !question.children.empty()) {
    under_way_.emplace(question.image, question.target);
  }
  double all_refuted = 1;
  for (Question& child : question.children) {
    assess(child);
    all_refuted *= child.reaching;
  }
  question.reaching = 1 - (question.children.empty() ? question.cutting : all_refuted);
}

/// A question is needed if its parent is, and no earlier move settles that. One whose twin is under
/// way waits for that answer. It cannot wait for ever, since the twin waits only on later plies.
void ProofTop::choose(Question& question, double need, Choice& best) const {
  if (need <= best.need) return;
  if (question.children.empty() && !under_way_.contains({question.image, question.target})) {
    best = {&question, need};
  }
  for (Question& child : question.children) {
    choose(child, need, best);
    need *= child.reaching;
  }
}

}  // namespace inarow::cluster
