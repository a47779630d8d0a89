#pragma once

#include "core/search/proof_schedule.hpp"
#include "parallel/virtual_losses.hpp"

namespace inarow {

/// The schedule of one of several threads that search the same root with one table (Kaneko, 2010).
/// Virtual losses keep them apart, and through the table each hears what the others have found.
class ProofCooperation {
 public:
  explicit ProofCooperation(VirtualLosses& losses) : losses_(&losses) {}

  void on_enter(auto& visit, auto& table, auto& stats) {
    if (stats.nodes() >= next_exchange_) {
      next_exchange_ = stats.nodes() + kNodesBetweenExchanges;
      for (auto* each = visit.parent; each != nullptr; each = each->parent) {
        if (exchange_numbers(*each, visit, table)) pass_numbers_up(*each, stats.job());
      }
    }
    if (stats.nodes() >= next_check_) {
      next_check_ = stats.nodes() + kNodesBetweenChecks;
      abandon_what_is_settled(visit, table);
    }
  }

  template <class Game>
  auto choose(ProofVisit<Game>& visit, ProofNumbers numbers, const auto& table) const {
    const bool needs_every_move = visit.guess_if_every_move_is_needed(numbers);
    auto choice = visit.cheapest([&](int index, std::uint64_t cost) {
      // A child so far past the threshold will not be chosen, which saves hashing it.
      if (cost >= std::uint64_t{4} * visit.thresholds.proof) return cost;
      const auto key = table.game().key(table.game().child(visit.node, index));
      return losses_->with_losses(cost, Game::Table::hash(key), needs_every_move);
    });
    // The ε of the 1 + ε trick shrinks with more threads.
    constexpr std::uint32_t kOne = Game::Node::kOne;
    choice.overshoot = kOne + losses_->margin(choice.overshoot - kOne);
    return choice;
  }

  auto descend(std::uint64_t hash, const auto& search) const {
    losses_->enter(hash);
    const auto record = search();
    losses_->leave(hash);
    return record;
  }

  /// Others may have settled the child meanwhile, and after a long absence its siblings too.
  static void after_child(auto& visit, const auto& child, std::uint64_t nodes, auto& table) {
    if (child.is_needless) table.look_up(visit, visit.current_child, visit.current_child + 1);
    if (nodes >= kNodesBetweenChecks) table.look_up(visit, 0, visit.node.size);
  }

  template <class Game>
  static typename Game::Table::Record on_exit(ProofVisit<Game>& visit, ProofNumbers numbers,
                                              const auto& table) {
    if constexpr (CountsNodes<Game>) {
      const auto stored = table.find(visit.position);
      table.game().add_others_nodes(visit.node, stored ? stored->payload : 0);
    }
    return SearchAlone::on_exit(visit, numbers, table);
  }

 private:
  static constexpr std::uint64_t kNodesBetweenChecks = 64;
  static constexpr std::uint64_t kNodesBetweenExchanges = 1024;

  /// Reads a visit's other children from the table, and writes its numbers there. The others' work
  /// may take it past its thresholds long before this thread's would. False if the visits below it
  /// are needless.
  template <class Visit>
  static bool exchange_numbers(Visit& visit, Visit& deepest, auto& table) {
    // For simulated threads, whose clock counts nodes: four look-ups take as long as one.
    Simulation::charge(visit.node.size / 4);
    table.look_up(visit, 0, visit.current_child);
    table.look_up(visit, visit.current_child + 1, visit.node.size);
    if (!visit.needs_current_child()) {
      abandon(deepest, &visit);
      return false;
    }
    const ProofNumbers numbers = visit.numbers();
    if (visit.is_over(numbers)) abandon(deepest, visit.parent);
    if (visit.parent == nullptr) return true;
    table.store_unfinished(visit.position, on_exit(visit, numbers, table));
    return visit.parent->needs_current_child();
  }

  template <class Visit>
  void abandon_what_is_settled(Visit& deepest, const auto& table) const {
    if (losses_->scope.is_cancelled()) throw Cancelled();
    for (const Visit* each = &deepest; each->parent != nullptr; each = each->parent) {
      const auto record = table.find(each->position);
      if (record && record->numbers.is_settled()) abandon(deepest, each->parent);
    }
  }

  /// Ends every visit below `kept`.
  template <class Visit>
  static void abandon(Visit& deepest, const Visit* kept) {
    for (Visit* each = &deepest; each != kept; each = each->parent) each->is_needless = true;
  }

  VirtualLosses* losses_;
  std::uint64_t next_check_ = kNodesBetweenChecks;
  std::uint64_t next_exchange_ = kNodesBetweenExchanges;
};

}  // namespace inarow
