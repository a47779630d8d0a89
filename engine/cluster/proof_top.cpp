#include "engine/cluster/proof_top.hpp"

#include <algorithm>
#include <array>

namespace inarow::cluster {

ProofTop::Goal ProofTop::goal_for(const Board& board, Score target, Goal* parent,
                                  double cutting) const {
  return {board, target, classes_.representative(PackedBoard::of(board)), parent, cutting};
}

ProofTop::Goal& ProofTop::add_root(const Board& board, Score target) {
  return roots_.emplace_back(goal_for(board, target, nullptr, 0));
}

/// About half of all positions reach their target, and those mostly by their first move. These
/// guesses only order the work.
void ProofTop::split(Goal& goal, const std::vector<Move>& moves) {
  constexpr std::array<double, 4> kCutting{0.5, 0.15, 0.05, 0.02};
  for (std::size_t index = 0; index < moves.size(); ++index) {
    goal.children.push_back(goal_for(goal.board.after(moves[index]), goal.target.to_refute(), &goal,
                                     kCutting[std::min(index, kCutting.size() - 1)]));
  }
}

void ProofTop::settle(Goal& goal, bool reached) {
  abandon(goal);
  hooks_.on_settled(goal, reached);
  Goal* const parent = goal.parent;
  if (parent != nullptr) parent->nodes += goal.nodes;
  (parent != nullptr ? parent->children : roots_).remove_if([&](const Goal& each) {
    return &each == &goal;
  });
  // One move that the opponent cannot refute reaches the target, and only all refuted miss it.
  if (parent != nullptr && (!reached || parent->children.empty())) settle(*parent, !reached);
}

void ProofTop::abandon(const Goal& goal) const {
  if (goal.worker != 0) hooks_.on_needless(goal.worker);
  for (const Goal& child : goal.children) abandon(child);
}

ProofTop::Goal* ProofTop::most_needed() {
  under_way_.clear();
  for (Goal& root : roots_) assess(root);
  Choice best;
  for (Goal& root : roots_) choose(root, 1, best);
  return best.goal;
}

void ProofTop::assess(Goal& goal) {
  if (goal.worker != 0 || !goal.children.empty()) {
    under_way_.emplace(goal.image, goal.target);
  }
  double all_refuted = 1;
  for (Goal& child : goal.children) {
    assess(child);
    all_refuted *= child.reaching;
  }
  goal.reaching = 1 - (goal.children.empty() ? goal.cutting : all_refuted);
}

/// A goal is needed if its parent is, and no earlier move settles that. One whose twin is under
/// way waits for that answer. It cannot wait for ever, since the twin waits only on later plies.
void ProofTop::choose(Goal& goal, double need, Choice& best) const {
  if (need <= best.need) return;
  if (goal.children.empty() && !under_way_.contains({goal.image, goal.target})) {
    best = {&goal, need};
  }
  for (Goal& child : goal.children) {
    choose(child, need, best);
    need *= child.reaching;
  }
}

}  // namespace inarow::cluster
