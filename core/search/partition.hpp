#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "core/fact.hpp"
#include "core/games/pattern_knowledge.hpp"
#include "core/search/move_list.hpp"
#include "core/table/pattern_table.hpp"

namespace inarow {

template <PatternKnowledge Game, Sharing kSharing>
using PatternTableFor =
    PatternTable<typename Game::Frame, Game::kPatternWords, Game::kEntryWords, kSharing>;
template <PatternKnowledge Game>
using LocalPatterns = PatternTableFor<Game, Sharing::one_thread>;
template <PatternKnowledge Game>
using SharedPatterns = PatternTableFor<Game, Sharing::all_threads>;

/// One thread's part in Ginsberg's partition search: a null-window alpha-beta whose every answer
/// comes with a pattern of what its proof used. The table keeps that in place of the position, so
/// one proof serves every position that has the pattern.
///
/// A yes needs what its one move's proof needs. A no needs what all its refutations need together.
template <PatternKnowledge Game, class Stats>
class PartitionSearch {
 public:
  using Position = typename Game::Position;
  using Local = LocalPatterns<Game>;
  using Shared = SharedPatterns<Game>;

  /// Positions near the horizon are many and cheap, and a miss to main memory would cost more than
  /// they do, so they go to `local`. Either table may be missing, and then the other takes all.
  PartitionSearch(const Game& game, Local* local, Shared* shared, typename Game::History& history,
                  Stats& stats)
      : game_(game),
        local_(local),
        shared_(shared),
        local_horizon_(local_horizon(game, local != nullptr, shared != nullptr)),
        history_(history),
        stats_(stats) {}

  /// Whether the side to move can force at least `target`. Requires: the position is open.
  HWY_INLINE PatternAnswer answer(const Position& position, Score target,
                                  NodeType expected = NodeType::cut) {
    if (horizon(game_.empty_cells(position), target) <= local_horizon_)
      return search(position, target, expected, *local_);
    return search(position, target, expected, *shared_);
  }

  /// Keeps an answer that took so many nodes.
  template <class Table>
  HWY_INLINE void store(Table& table, const Position& position, Score target,
                        const PatternAnswer& found, std::uint64_t nodes) {
    table.store(game_.frame_of(position), target,
                game_.uses(Patterns{}) ? found : answer_for_only(position, found.reached), nodes,
                ++stores_);
    if (std::is_same_v<Table, Shared> && nodes >= Fact::kLeastNodes) [[unlikely]] {
      stats_.proved(game_, position, target, found.reached, nodes);
    }
  }

  HWY_INLINE void prefetch_children(const Position& position, const Shared& table) const {
    if (!game_.uses(Prefetch{})) return;
    game_.preview_children(position, [&](int /*index*/, auto frame, const Pattern& /*move*/)
                                         INAROW_INLINE { table.prefetch(frame); });
  }

  Stats& stats() const { return stats_; }
  typename Game::History& history() const { return history_; }

 private:
  /// A position whose children are being searched.
  struct Node {
    typename Game::Children children;
    std::uint64_t untried;  // a bit for each child
    Pattern refutations;    // of those that have been tried
  };

  /// A parent looks all its children up before it searches any, since one of them may settle the
  /// matter, and it is the parent that stores a child's answer.
  template <class Table>
  [[gnu::noinline]] PatternAnswer search(const Position& position, Score target, NodeType expected,
                                         Table& table) {
    stats_.visit(position);
    Node node;
    auto& children = node.children;
    Pattern pattern;
    if (const auto ruling = game_.expand(position, target, children, pattern)) {
      stats_.settled(position, ruling->rule);
      return {pattern, ruling->reached};
    }
    node.untried = bit<std::uint64_t>(children.size) - 1;
    node.refutations = Pattern(0);

    // Ranking fills the time that the shared table takes to answer. Otherwise it waits to be
    // needed.
    constexpr bool kRanksFirst = std::is_same_v<Table, Shared>;
    if constexpr (kRanksFirst) {
      prefetch_children(position, table);
      game_.rank(position, target, children, expected, history_);
    }
    const Score refutation = target.to_refute();
    const bool uses_table = is_worth_storing(position, target);
    if (uses_table) {
      if (const auto win = look_up_children(position, refutation, table, node)) return {*win, true};
    }

    const int untried = count(node.untried);
    MovePicker<Game::kMaxMoves> picker;
    if (untried > 1) {
      if (!kRanksFirst) game_.rank(position, target, children, expected, history_);
      picker.list_ranked(children, node.untried);
    }
    for (int place = 1; place <= untried; ++place) {
      const int index = untried > 1 ? picker.take_best(children) : first_index(node.untried);
      const Position child = game_.child(position, children, index);
      const std::uint64_t nodes_before = stats_.nodes();
      const PatternAnswer reply = answer(child, refutation, expected_of_child(expected, place));
      if (uses_table) {
        store(table, child, refutation, reply, stats_.nodes() - nodes_before);
        game_.learn(position, children, index, !reply.reached, history_);
      }
      if (!reply.reached) {
        stats_.cut_off(position, place);
        return {game_.before_move(children, index, reply.pattern), true};
      }
      node.refutations |= reply.pattern;
    }
    return {node.refutations | game_.against_other_moves(position), false};
  }

  /// The enhanced transposition cut-off: the pattern of a move that is known to reach the target.
  /// Moves that are known to fail count as tried.
  template <class Table>
  HWY_INLINE std::optional<Pattern> look_up_children(const Position& position, Score refutation,
                                                     const Table& table, Node& node) {
    // All are matched before any is read, so that no branch waits for the memory.
    std::array<typename Table::Bucket*, Game::kMaxMoves> buckets;
    std::array<unsigned, Game::kMaxMoves> ways;
    std::uint64_t matched = 0;
    game_.preview_children(position, [&](int index, auto frame, const Pattern& move) INAROW_INLINE {
      buckets[index] = &table.bucket_of(frame);
      ways[index] = Table::match(
          *buckets[index], {frame, refutation, position.waiter_meets, position.mover_meets, move});
      matched |= std::uint64_t{ways[index] != 0} << index;
    });
    stats_.probed(position, node.children.size, count(matched));

    for (; matched != 0; matched = without_first(matched)) {
      const int index = first_index(matched);
      const Position child = game_.child(position, node.children, index);
      const auto reply =
          Table::read(*buckets[index], ways[index], question_of(game_, child, refutation));
      if (!reply) continue;
      if (!reply->reached) {
        stats_.settled(position, Ruling::kTable);
        return game_.before_move(node.children, index, reply->pattern);
      }
      node.refutations |= reply->pattern;
      node.untried ^= first_of(matched);
    }
    if (node.untried == 0) stats_.settled(position, Ruling::kTable);
    return std::nullopt;
  }

  HWY_INLINE bool is_worth_storing(const Position& position, Score target) const {
    return !game_.uses(UnstoredLeaves{}) ||
           !game_.is_too_cheap_to_store(position, horizon(game_.empty_cells(position), target));
  }

  const Game& game_;
  Local* local_;
  Shared* shared_;
  int local_horizon_;
  std::uint64_t stores_ = 0;
  typename Game::History& history_;
  Stats& stats_;
};

}  // namespace inarow
