#include "engine/cluster/proof_top.hpp"

#include <algorithm>
#include <cmath>

namespace inarow::cluster {
namespace {

/// Moves share much of their proofs, so beyond the hardest each counts only this much.
constexpr double kShare = 0.75;

/// A virtual loss for each ply that a job shares with one under way. Ranks then part high in the
/// tree, and each meets the transpositions that its own table holds.
constexpr double kCrowded = 0.93;

/// Requires: it has children.
void assess(ProofTop::Subproblem& subproblem) {
  std::stable_sort(
      subproblem.children.begin(), subproblem.children.end(),
      [](const auto* one, const auto* other) { return one->to_miss < other->to_miss; });
  double sum = 0;
  double most = 0;
  for (const ProofTop::Subproblem* child : subproblem.children) {
    sum += child->to_reach;
    most = std::max(most, child->to_reach);
  }
  subproblem.to_reach = subproblem.children.front()->to_miss;
  subproblem.to_miss = most + kShare * (sum - most);
  subproblem.reaching = 1 / (1 + std::sqrt(subproblem.to_reach / subproblem.to_miss));
}

}  // namespace

ProofTop::Subproblem& ProofTop::goal_for(const Board& board, Score target, Estimate last_move) {
  Subproblem subproblem{board, target, classes_.representative(PackedBoard::of(board)), last_move};
  return subproblems_.try_emplace(key_of(subproblem), subproblem).first->second;
}

ProofTop::Subproblem& ProofTop::add_root(const Board& board, Score target) {
  Subproblem& root = goal_for(board, target, {});
  root.is_root = true;
  return *roots_.emplace_back(&root);
}

void ProofTop::split(Subproblem& subproblem, std::span<const std::pair<Move, Estimate>> moves) {
  for (const auto& [move, estimate] : moves) {
    Subproblem& child =
        goal_for(subproblem.board.after(move), subproblem.target.to_refute(), estimate);
    if (std::count(child.parents.begin(), child.parents.end(), &subproblem) != 0) continue;
    child.parents.push_back(&subproblem);
    subproblem.children.push_back(&child);
  }
  changed_[key_of(subproblem)];
  update();
}

void ProofTop::settle(Subproblem& subproblem, bool reached) {
  changed_[key_of(subproblem)] = reached;
  update();
}

/// Passes the changes upwards, to each subproblem once.
void ProofTop::update() {
  while (!changed_.empty()) {
    const auto change = changed_.extract(changed_.begin());
    Subproblem& subproblem = subproblems_.at(change.key());
    const std::optional<bool> reached = change.mapped();
    for (Subproblem* const parent : subproblem.parents) {
      std::optional<bool>& verdict = changed_[key_of(*parent)];
      if (!reached) continue;
      std::erase(parent->children, &subproblem);
      // One move that the opponent cannot refute reaches the target, and only all refuted miss it.
      if (!verdict && (!*reached || parent->children.empty())) verdict = !*reached;
    }
    if (reached) {
      if (!subproblem.parents.empty()) subproblem.parents.front()->nodes += subproblem.nodes;
      hooks_.on_settled(subproblem, *reached);
      remove(subproblem);
    } else {
      assess(subproblem);
    }
  }
}

/// With the subproblems under it that nothing else needs.
void ProofTop::remove(Subproblem& subproblem) {
  if (subproblem.worker != 0) hooks_.on_needless(subproblem.worker);
  for (Subproblem* const child : subproblem.children) {
    std::erase(child->parents, &subproblem);
    if (child->parents.empty() && !child->is_root) remove(*child);
  }
  if (subproblem.is_root) std::erase(roots_, &subproblem);
  subproblems_.erase(key_of(subproblem));
}

ProofTop::Subproblem* ProofTop::most_needed(std::span<Subproblem* const> under_way) {
  ++choices_;
  for (Subproblem* subproblem : under_way) {
    for (; subproblem != nullptr;
         subproblem = subproblem->parents.empty() ? nullptr : subproblem->parents.front())
      subproblem->crowded_in = choices_;
  }
  Choice best;
  for (Subproblem* const root : roots_) choose(*root, 1, best);
  return best.subproblem;
}

/// A subproblem is needed if a parent is, and all earlier moves there are refuted. Moves tend to
/// share their fate, so that chance lies between the least of theirs and the product.
void ProofTop::choose(Subproblem& subproblem, double need, Choice& best) {
  if (subproblem.crowded_in == choices_) need *= kCrowded;
  if (best.subproblem != nullptr && need <= best.need) return;
  if (subproblem.seen_in == choices_ && need <= subproblem.need) return;
  subproblem.seen_in = choices_;
  subproblem.need = need;
  if (subproblem.children.empty() && subproblem.worker == 0) best = {&subproblem, need};
  double least = 1;
  double product = 1;
  for (Subproblem* const child : subproblem.children) {
    choose(*child, need * std::sqrt(least * product), best);
    least = std::min(least, child->reaching);
    product *= child->reaching;
  }
}

}  // namespace inarow::cluster
