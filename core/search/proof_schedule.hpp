#pragma once

#include "core/search/job.hpp"
#include "core/search/proof_table_use.hpp"

namespace inarow {

/// Decides which child a proof-number search takes next, and hears of each step that it makes. No
/// answer depends on it. The other one is in parallel/proof_cooperation.hpp.
template <class S, class Game, class Stats>
concept ProofSchedule = requires(S& schedule, ProofVisit<Game>& visit, ProofNumbers numbers,
                                 ProofTableUse<Game, Stats>& table, Stats& stats,
                                 typename Game::Table::Record (*search)(), std::uint64_t number) {
  // At the start of a visit. It may mark this one and those above it as needless.
  schedule.on_enter(visit, table, stats);
  { schedule.choose(visit, numbers, table) } -> std::same_as<typename ProofVisit<Game>::Choice>;
  // Runs the search of a child, whose hash it is given.
  { schedule.descend(number, search) } -> std::same_as<typename Game::Table::Record>;
  // After that: the parent's visit, the child's, and the nodes that it took.
  schedule.after_child(visit, visit, number, table);
  // What is kept of a visit that ends with these numbers.
  { schedule.on_exit(visit, numbers, table) } -> std::same_as<typename Game::Table::Record>;
};

/// Brings a visit's numbers to its parent, which otherwise waits for the return. The root's tell
/// the job how much is left to do.
template <ProofGame Game>
void pass_numbers_up(const ProofVisit<Game>& visit, Job& job) {
  const ProofNumbers numbers = visit.numbers();
  if (ProofVisit<Game>* const parent = visit.parent) {
    parent->node.proof[parent->current_child] = numbers.proof;
    parent->node.disproof[parent->current_child] = numbers.disproof;
  } else if constexpr (CountsNodes<Game>) {
    job.set_nodes_left(
        {Game::kNodesInANumber * numbers.proof, Game::kNodesInANumber * numbers.disproof});
  }
}

/// The textbook's schedule: always the cheapest child.
class SearchAlone {
 public:
  void on_enter(auto& visit, auto& /*table*/, auto& stats) {
    if (stats.nodes() < next_report_) return;
    next_report_ = stats.nodes() + kNodesBetweenReports;
    for (auto* each = visit.parent; each != nullptr; each = each->parent)
      pass_numbers_up(*each, stats.job());
  }

  static auto choose(const auto& visit, ProofNumbers /*numbers*/, const auto& /*table*/) {
    return visit.cheapest([](int /*index*/, std::uint64_t cost) { return cost; });
  }

  static auto descend(std::uint64_t /*hash*/, const auto& search) { return search(); }

  static void after_child(auto& /*visit*/, auto& /*child*/, std::uint64_t /*nodes*/,
                          auto& /*table*/) {}

  template <class Game>
  static typename Game::Table::Record on_exit(ProofVisit<Game>& visit, ProofNumbers numbers,
                                              const auto& table) {
    return {numbers, table.game().payload(visit.node, numbers)};
  }

 private:
  static constexpr std::uint64_t kNodesBetweenReports = 1024;

  std::uint64_t next_report_ = kNodesBetweenReports;
};

}  // namespace inarow
