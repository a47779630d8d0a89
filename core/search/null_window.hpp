#pragma once

#include <optional>
#include <type_traits>

#include "core/fact.hpp"
#include "core/games/knowledge.hpp"
#include "core/search/move_list.hpp"
#include "core/search/table_use.hpp"

namespace inarow {

/// A schedule decides only who searches which child, and in this one a thread searches them all.
struct Sequential {
  /// The place, from 1, of a move that `cuts_off`, or 0 if none does.
  HWY_INLINE static int find_cut_off(auto& search, auto& node, NodeType /*expected*/,
                                     const auto& cuts_off) {
    for (int place = 1; !node.empty(); ++place) {
      if (cuts_off(search, node.take_best(), place)) return place;
    }
    return 0;
  }
};

/// One thread's part in the tuned search: alpha-beta with a window so narrow that the answer is yes
/// or no.
///
/// A parent looks all its children up before it searches any, since one of them may settle the
/// matter, and it is the parent that stores a child's result.
template <Knowledge Game, class Stats>
class NullWindowSearch {
 public:
  using Position = typename Game::Position;
  using Local = InLocalTable<Game>;
  using Shared = InSharedTable<Game>;

  /// Positions near the horizon are many and cheap, and a miss to main memory would cost more than
  /// they do, so they go to `local`. Either table may be missing, and then the other takes all.
  NullWindowSearch(const Game& game, typename Local::Table* local, typename Shared::Table* shared,
                   typename Game::History& history, Stats& stats)
      : game_(game),
        local_{local},
        shared_{shared},
        local_horizon_(local_horizon(game, local != nullptr, shared != nullptr)),
        history_(history),
        stats_(stats) {}

  /// Whether the side to move can force at least `target`. Requires: the position is open.
  template <class Schedule = Sequential>
  HWY_INLINE bool reaches(const Position& position, Score target, NodeType expected = NodeType::cut,
                          Schedule schedule = {}) {
    const int plies = horizon(game_.empty_cells(position), target);
    if constexpr (!std::is_same_v<Schedule, Sequential>) {
      if (plies > game_.small_horizon() && schedule.shares(position))
        return search(position, target, expected, shared_, schedule);
    }
    if (game_.uses(UnstoredLeaves{}) && game_.is_too_cheap_to_store(position, plies))
      return search(position, target, expected, InNoTable{}, Sequential{});
    if (plies <= local_horizon_) return search(position, target, expected, local_, Sequential{});
    return search(position, target, expected, shared_, Sequential{});
  }

  Stats& stats() const { return stats_; }
  typename Game::History& history() const { return history_; }

 private:
  /// A position whose children are being searched.
  template <class Tables>
  struct Node {
    typename Game::Children children;
    typename Tables::Slots slots;
    MovePicker<Game::kMaxMoves> picker;
    int untried;

    bool empty() const { return untried == 0; }
    int size() const { return untried; }
    int take_best() {
      --untried;
      return picker.take_best(children);
    }
  };

  template <class Tables, class Schedule>
  [[gnu::noinline]] bool search(const Position& position, Score target, NodeType expected,
                                Tables tables, Schedule schedule) {
    Node<Tables> node;
    if (const auto verdict = open(position, target, expected, tables, node)) return *verdict;

    const Score refutation = target.to_refute();
    // The searcher is this one, or that of the thread to which the schedule gives the move.
    const auto cuts_off = [&](NullWindowSearch& searcher, int index, int place) INAROW_INLINE {
      const Position child = game_.child(position, node.children, index);
      const std::uint64_t nodes_before = searcher.stats_.nodes();
      const bool refuted =
          searcher.reaches(child, refutation, expected_of_child(expected, place), schedule);
      const std::uint64_t nodes = searcher.stats_.nodes() - nodes_before;
      tables.store(node, index, refutation, refuted, nodes);
      if (std::is_same_v<Tables, Shared> && nodes >= Fact::kLeastNodes) [[unlikely]] {
        searcher.stats_.proved(game_, child, refutation, refuted, nodes);
      }
      if (Tables::kHasKeys)
        game_.learn(position, node.children, index, !refuted, searcher.history_);
      return !refuted;
    };
    const int place = schedule.find_cut_off(*this, node, expected, cuts_off);
    if (place != 0) stats_.cut_off(position, place);
    return place != 0;
  }

  /// The answer, if no search is needed for it. Otherwise it fills `node`.
  template <class Tables>
  HWY_INLINE std::optional<bool> open(const Position& position, Score target, NodeType expected,
                                      Tables tables, Node<Tables>& node) {
    stats_.visit(position);
    auto& children = node.children;
    if (const auto ruling = game_.expand(position, target, children)) {
      stats_.settled(position, ruling->rule);
      return ruling->reached;
    }
    // Images of a position seldom meet deep in a search.
    constexpr bool kIsShared = std::is_same_v<Tables, Shared>;
    if (Tables::kHasKeys) game_.identify(position, children, kIsShared || shared_.table == nullptr);
    if constexpr (kIsShared) {
      tables.locate(node, game_.uses(Prefetch{}));
      // Ranking fills the time that this table takes to answer. Otherwise it waits to be needed.
      game_.rank(position, target, children, expected, history_);
    }
    const bool has_winner = tables.enhanced_transposition_cut_off(node, target.to_refute());
    if (Tables::kHasKeys) stats_.probed(position, children.size, children.size - node.untried);
    if (has_winner || node.empty()) {
      stats_.settled(position, Ruling::kTable);
      return has_winner;
    }
    if (node.size() > 1) {
      if (!kIsShared) game_.rank(position, target, children, expected, history_);
      node.picker.add_ranks(children);
    }
    return std::nullopt;
  }

  const Game& game_;
  Local local_;
  Shared shared_;
  int local_horizon_;
  typename Game::History& history_;
  Stats& stats_;
};

}  // namespace inarow
