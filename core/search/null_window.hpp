#pragma once

#include <array>
#include <optional>

#include "core/search/knowledge.hpp"
#include "core/search/move_queue.hpp"
#include "core/table/table.hpp"

namespace inarow {

/// The tuned search: alpha-beta with a window so narrow that the answer is yes or no.
///
/// A parent looks all its children up before it searches any, since one of them may settle the
/// matter, and it is the parent that stores a child's result.
template <Knowledge Game, class Meter>
class NullWindowSearch {
 public:
  using Position = typename Game::Position;
  using Table = TableFor<typename Game::Key>;

  /// A position whose children are being searched.
  struct Node {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by open
    typename Game::Children children;
    std::array<typename Table::Slot, Game::kMaxMoves> slots;
    MoveQueue<Game::kMaxMoves> untried;
  };

  /// Positions near the horizon are many and cheap, and a miss to main memory would cost more than
  /// they do. They go to `near`, which is small enough to stay in the cache.
  NullWindowSearch(const Game& game, Table& near, Table& far, Meter& meter)
      : game_(game), near_(near), far_(far), meter_(meter) {}

  /// Whether the side to move can force at least `target`. Requires: the position is open.
  bool reaches(const Position& position, Score target) {
    Node node;
    if (const auto verdict = open(position, target, node)) return *verdict;
    for (int tried = 1; !node.untried.empty(); ++tried) {
      if (!child_reaches(position, node, node.untried.take_best(), target.to_refute())) {
        meter_.cut_off(position, tried);
        return true;
      }
    }
    return false;
  }

  /// The answer, if the game's rules or the table have it. Otherwise fills `node`.
  [[gnu::always_inline]] std::optional<bool> open(const Position& position, Score target,
                                                  Node& node) {
    meter_.visit(position);
    if (const auto ruling = game_.expand(position, target, node.children)) {
      meter_.settled(position, ruling->rule);
      return ruling->reached;
    }
    const Table& table = is_near_horizon(position, target) ? near_ : far_;
    for (int index = 0; index < node.children.size; ++index) {
      node.slots[index] = table.slot_of(node.children.key(index));
      if (game_.uses(Technique::prefetch)) Table::prefetch(node.slots[index]);
    }
    // Ranking fills the time that the buckets take to arrive.
    game_.rank(position, target, node.children);
    const auto verdict = consult_table(position, target, node);
    if (verdict) meter_.settled(position, Rule::table);
    return verdict;
  }

  bool is_near_horizon(const Position& position, Score target) const {
    return game_.uses(Technique::near_table) &&
           horizon(game_.empty_cells(position), target) <= Game::kNearHorizon;
  }

 private:
  /// Queues the children that the table does not settle.
  [[gnu::always_inline]] std::optional<bool> consult_table(const Position& position, Score target,
                                                           Node& node) {
    const Score refutation = target.to_refute();
    bool reached = false;
    for (int index = 0; index < node.children.size; ++index) {
      const Bounds stored = Table::find(node.slots[index]);
      meter_.probed(position, Table::is_hit(stored));
      reached |= stored.upper < refutation;
      node.untried.add(index, node.children.rank(index), stored.lower < refutation);
    }
    if (reached || node.untried.empty()) return reached;
    return std::nullopt;
  }

  [[gnu::always_inline]] bool child_reaches(const Position& position, const Node& node, int index,
                                            Score target) {
    const std::uint64_t nodes_before = meter_.nodes();
    const bool reached = reaches(game_.child(position, node.children, index), target);
    Table::store(node.slots[index], Bounds::from_test(target, reached),
                 meter_.nodes() - nodes_before);
    return reached;
  }

  const Game& game_;
  Table& near_;
  Table& far_;
  Meter& meter_;
};

}  // namespace inarow
