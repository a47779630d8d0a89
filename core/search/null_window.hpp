#pragma once

#include <optional>
#include <type_traits>

#include "core/search/brood.hpp"
#include "core/search/knowledge.hpp"
#include "core/search/memory.hpp"

namespace inarow {

/// The tuned search: alpha-beta with a window so narrow that the answer is yes or no.
///
/// A parent looks all its children up before it searches any, since one of them may settle the
/// matter, and it is the parent that stores a child's result.
template <Knowledge Game, class Meter>
class NullWindowSearch {
 public:
  using Position = typename Game::Position;
  using Near = NearMemory<Game>;
  using Far = FarMemory<Game>;

  /// A position whose children are being searched.
  template <class Memory>
  struct Node {
    typename Game::Children children;
    typename Memory::Slots slots;
    Agenda<Game::kMaxMoves> agenda;
    int untried;
    bool keyless;

    int take_best() {
      --untried;
      return agenda.take_best(children);
    }
  };

  /// Positions near the horizon are many and cheap, and a miss to main memory would cost more than
  /// they do, so they go to `near`. Either table may be missing, and then the other takes all.
  NullWindowSearch(const Game& game, typename Near::Table* near, typename Far::Table* far,
                   Meter& meter)
      : game_(game),
        near_{near},
        far_{far},
        near_horizon_(near_horizon(game, near != nullptr, far != nullptr)),
        meter_(meter) {}

  /// Whether the side to move can force at least `target`. Requires: the position is open.
  HWY_INLINE bool reaches(const Position& position, Score target, Guess guess = Guess::reached) {
    const int plies = horizon(game_.empty_cells(position), target);
    if (game_.uses(Technique::unstored_leaves) && game_.is_too_cheap_to_store(position, plies))
      return search(position, target, guess, NoMemory{});
    if (plies <= near_horizon_) return search(position, target, guess, near_);
    return search(position, target, guess, far_);
  }

  /// For the parallel schedules: the answer if no search is needed for it, or else fills `node`.
  std::optional<bool> open(const Position& position, Score target, Guess guess, Node<Far>& node) {
    return open(position, target, guess, far_, node);
  }

  /// What orders the moves, for a schedule to carry from one search to the next.
  typename Game::History& history() { return history_; }

 private:
  static int near_horizon(const Game& game, bool has_near, bool has_far) {
    if (!has_far) return Rules::kMaxCells;
    return has_near && game.uses(Technique::near_table) ? Game::kNearHorizon : -Rules::kMaxCells;
  }

  template <class Memory>
  [[gnu::noinline]] bool search(const Position& position, Score target, Guess guess,
                                Memory memory) {
    Node<Memory> node;
    if (const auto verdict = open(position, target, guess, memory, node)) return *verdict;

    const Score refutation = target.to_refute();
    for (int tried = 1; node.untried > 0; ++tried) {
      const int index = node.take_best();
      const std::uint64_t nodes_before = meter_.nodes();
      const bool refuted = reaches(game_.child(position, node.children, index), refutation,
                                   guess_for_child(guess, tried));
      const std::uint64_t nodes = meter_.nodes() - nodes_before;
      memory.store(node, index, refutation, refuted, nodes);
      if (std::is_same_v<Memory, Far> && nodes >= Fact::kLeastNodes) [[unlikely]] {
        meter_.proved(game_, game_.child(position, node.children, index), refutation, refuted,
                      nodes);
      }
      if (Memory::kHasKeys) game_.learn(position, node.children, index, !refuted, history_);
      if (!refuted) {
        meter_.cut_off(position, tried);
        return true;
      }
    }
    return false;
  }

  template <class Memory>
  HWY_INLINE std::optional<bool> open(const Position& position, Score target, Guess guess,
                                      Memory memory, Node<Memory>& node) {
    meter_.visit(position);
    auto& children = node.children;
    if (const auto ruling = game_.expand(position, target, children)) {
      meter_.settled(position, ruling->rule);
      return ruling->reached;
    }
    // Images of a position seldom meet deep in a search.
    constexpr bool kIsFar = std::is_same_v<Memory, Far>;
    if (Memory::kHasKeys) game_.identify(position, children, kIsFar || far_.table == nullptr);
    if constexpr (kIsFar) {
      memory.locate(node, game_.uses(Technique::prefetch));
      // Ranking fills the time that this table takes to answer. Otherwise it waits to be needed.
      game_.rank(position, target, children, guess, history_);
    }
    const bool has_winner = memory.list_unsettled(node, target.to_refute());
    if (Memory::kHasKeys) meter_.probed(position, children.size, children.size - node.untried);
    if (has_winner || node.untried == 0) {
      meter_.settled(position, Rule::table);
      return has_winner;
    }
    if (node.untried > 1) {
      if (!kIsFar) game_.rank(position, target, children, guess, history_);
      node.agenda.add_ranks(children);
    }
    return std::nullopt;
  }

  const Game& game_;
  Near near_;
  Far far_;
  int near_horizon_;
  Meter& meter_;
  typename Game::History history_;
};

}  // namespace inarow
