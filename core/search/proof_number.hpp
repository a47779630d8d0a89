#pragma once

#include <optional>

#include "core/search/proof_schedule.hpp"

namespace inarow {

/// Depth-first proof-number search (Nagai's df-pn): it always works on the child that looks easiest
/// to settle in the mover's favour, and leaves a position once another looks easier.
///
/// It cannot loop, however little the table keeps. A position holds its children's numbers itself,
/// and a child comes back only settled or with a number that has grown to the threshold that it was
/// given. So each step either raises the chosen child's `disproof` or ends the visit, and numbers
/// are bounded. A look-up may lower one, but a visit accepts that only 1,024 times.
///
/// A *visit* is one frame of the search. A *record* is what the table keeps of a position: its two
/// numbers, and a *payload* that only the game reads.
template <ProofGame Game, class Stats, ProofSchedule<Game, Stats> Schedule = SearchAlone>
class ProofNumberSearch {
 public:
  using Position = typename Game::Position;
  using Table = typename Game::Table;
  using Record = typename Table::Record;

  ProofNumberSearch(const Game& game, Table& table, Stats& stats, Schedule schedule = {})
      : game_(game), stats_(stats), table_(game, table, stats, history_), schedule_(schedule) {}
  ProofNumberSearch(ProofNumberSearch&&) = delete;

  /// Whether the side to move succeeds, and by which child.
  ProofAnswer solve(const Position& root) {
    history_ = {};
    Visit visit(root, nullptr, {Visit::kInfinite, Visit::kInfinite});
    last_root_ = search(visit, std::nullopt);
    return {last_root_.numbers.proof == 0, visit.winning_child};
  }

  /// Stops once one of the root's numbers reaches its threshold. `last` is what an earlier call for
  /// this root returned.
  Record search_until(const Position& root, ProofNumbers thresholds,
                      const std::optional<Record>& last) {
    Visit visit(root, nullptr, thresholds);
    return search(visit, last);
  }

  /// Of the root that was last solved.
  const auto& payload() const { return last_root_.payload; }

  const typename Game::History& history() const { return history_; }

 private:
  using Visit = ProofVisit<Game>;

  /// Searches until the position is settled, or one of its numbers reaches the visit's threshold.
  /// `last` is how an earlier visit ended.
  Record search(Visit& visit, const std::optional<Record>& last) {
    stats_.visit(visit.position);
    stats_.job().check_time();
    schedule_.on_enter(visit, table_, stats_);
    const auto* const payload = last ? &last->payload : nullptr;
    if (const auto ruling = game_.open(visit.position, payload, visit.node, history_)) {
      if (ruling->rule != Ruling::kSearch) stats_.settled(visit.position, ruling->rule);
      return schedule_.on_exit(visit, ProofNumbers::shown(ruling->reached), table_);
    }
    table_.look_up(visit, 0, std::min(visit.node.size, visit.node.looked_up));

    for (int tried = 0;;) {
      const ProofNumbers numbers = visit.numbers();
      if (visit.is_over(numbers)) return schedule_.on_exit(visit, numbers, table_);
      const auto choice = schedule_.choose(visit, numbers, table_);
      if (!visit.is_looked_up(choice.best)) {
        table_.look_up(visit, choice.best, choice.best + 1);
        continue;
      }
      search_child(visit, choice.best, visit.thresholds_for(choice, numbers));
      ++tried;
      if (visit.winning_child == choice.best && !visit.is_needless) report_cut_off(visit, tried);
    }
  }

  void search_child(Visit& visit, int index, ProofNumbers thresholds) {
    const Position position = game_.child(visit.node, index);
    const auto key = game_.key(position);
    table_.prefetch(key);
    const std::uint64_t nodes_before = stats_.nodes();
    Visit child(position, &visit, thresholds);
    visit.current_child = index;

    const Record record =
        schedule_.descend(Table::hash(key), [&] { return search(child, visit.record_of(index)); });

    const std::uint64_t nodes = stats_.nodes() - nodes_before;
    table_.store(position, key, record, nodes);
    if (visit.needs_current_child()) table_.learn(visit, index, record);
    schedule_.after_child(visit, child, nodes, table_);
  }

  void report_cut_off(const Visit& visit, int moves_tried) {
    if constexpr (CountsNodes<Game>) {
      stats_.cut_off(visit.position, moves_tried,
                     game_.nodes_of_failed_moves(visit.node, visit.payloads[visit.winning_child]));
    } else {
      stats_.cut_off(visit.position, moves_tried);
    }
  }

  const Game& game_;
  Stats& stats_;
  typename Game::History history_;
  ProofTableUse<Game, Stats> table_;
  Schedule schedule_;
  Record last_root_{};
};

}  // namespace inarow
