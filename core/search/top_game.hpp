#pragma once

#include <array>
#include <bit>
#include <span>

#include "core/games/proof_game.hpp"
#include "core/search/estimate.hpp"
#include "core/search/partition.hpp"
#include "core/table/table.hpp"

namespace inarow {

/// The payload is the nodes that a position has taken so far.
template <PatternKnowledge Game>
using TopTable = ProofTable<sizeof(typename Game::Key) / 8, std::uint64_t>;

/// Bounds that were found elsewhere, and so have no pattern: in a store, or on another machine.
template <PatternKnowledge Game>
using KnownBounds = TableFor<typename Game::Key>;

/// The top of a large search, as a game for the proof-number search: the side to move succeeds if
/// it reaches its target.
///
/// Alpha-beta finishes every move that it starts, and most of its nodes go into moves that were
/// wrong or dear. Proof numbers leave a move once another looks cheaper, but cost too much to keep
/// for every node. So they are kept near the root, where `Guide` has time to estimate each move,
/// and a position that looks small is a leaf, which partition search finishes.
///
/// Estimates only choose what to search next. Every answer comes from the game's rules, the leaves
/// or the table that they share.
template <PatternKnowledge Game, class Guide, class Stats>
class TopGame {
  static constexpr std::size_t kWords = sizeof(typename Game::Key) / 8;
  using Leaves = PartitionSearch<Game, Stats>;

 public:
  using Table = TopTable<Game>;
  struct History {};

  /// Proof numbers count nodes, so many at a time.
  static constexpr float kNodesInANumber = 32;

  /// Requires: the board is open.
  struct Position {
    typename Game::Position board;
    Score target;
    typename Game::Key key;
    Estimate last_move{0, 20, 20};  // a root is taken to be large

    int stones() const { return board.stones(); }
  };

  struct Node : ProofChildren<Game::kMaxMoves> {
    const Position* position;
    std::uint64_t first_node;  // on the stats, as if all visits had been one
    std::uint64_t
        nodes_in_table;  // the payload, when it was last read from the table or written to it
    typename Game::Children children;
    std::array<Estimate, Game::kMaxMoves> estimates;
    Pattern pattern;  // proves the answer once there is one; till then, the refutations so far
  };

  /// `guide` and `leaves` are one thread's. `shared` is the leaves' table, and `known` may be null.
  TopGame(const Game& game, Guide& guide, Leaves& leaves, SharedPatterns<Game>& shared,
          const KnownBounds<Game>* known = nullptr, std::uint64_t leaf_budget = kLeafBudget)
      : game_(game),
        guide_(guide),
        leaves_(leaves),
        shared_(shared),
        known_(known),
        leaf_budget_(leaf_budget) {}

  static typename Table::Key key(const Position& position) {
    return {std::bit_cast<std::array<std::uint64_t, kWords>>(position.key),
            static_cast<std::uint32_t>(position.target.value + Score::infinity().value)};
  }

  [[gnu::noinline]] std::optional<Ruling> open(const Position& position,
                                               const std::uint64_t* nodes_so_far, Node& node,
                                               History& /*history*/) const {
    node.position = &position;
    node.nodes_in_table = nodes_so_far != nullptr ? *nodes_so_far : 0;
    node.first_node = leaves_.stats().nodes() - node.nodes_in_table;
    if (nodes_so_far == nullptr && position.last_move.expected_nodes() < kLeafNodes) {
      const NodeType expected = position.last_move.odds > 0 ? NodeType::all : NodeType::cut;
      const auto answer = leaves_.stats().try_within(
          leaf_budget_, [&] { return leaves_.answer(position.board, position.target, expected); });
      if (answer) {
        node.pattern = answer->pattern;
        return Ruling{answer->reached, Ruling::kSearch};
      }
    }
    if (const auto ruling =
            game_.expand(position.board, position.target, node.children, node.pattern))
      return ruling;
    if (const auto reached = look_up(position, node)) return Ruling{*reached, Ruling::kTable};
    weigh(position, node);
    return std::nullopt;
  }

  Position child(const Node& node, int index) const {
    return {game_.child(node.position->board, node.children, index),
            node.position->target.to_refute(), node.children.key(index), node.estimates[index]};
  }

  void absorb(Node& node, int index, const typename Table::Record& record,
              History& /*history*/) const {
    const Position after = child(node, index);
    const bool is_refuted = record.numbers.proof == 0;
    game_.learn(node.position->board, node.children, index, !is_refuted, leaves_.history());
    // The table lacks the pattern if it has been replaced, or was found for an image.
    const auto stored = shared_.find(question_of(game_, after.board, after.target));
    add_reply(node, index, stored.value_or(answer_for_only(after.board, is_refuted)));
  }

  /// The nodes of all visits that went into other moves than the one that succeeded.
  std::uint64_t nodes_of_failed_moves(const Node& node, std::uint64_t winners_nodes) const {
    return std::max(leaves_.stats().nodes() - node.first_node - 1, winners_nodes) - winners_nodes;
  }

  /// Before a payload is written, it takes in the nodes that other threads have added to the
  /// table's.
  void add_others_nodes(Node& node, std::uint64_t stored) const {
    node.first_node -= std::max(stored, node.nodes_in_table) - node.nodes_in_table;
    node.nodes_in_table = leaves_.stats().nodes() - node.first_node;
  }

  /// An answer is passed on to the leaves, and to later searches.
  std::uint64_t payload(const Node& node, ProofNumbers numbers) const {
    const Position& position = *node.position;
    const std::uint64_t nodes = leaves_.stats().nodes() - node.first_node;
    if (numbers.is_settled()) {
      // Every thread that was in the position comes here.
      if (!shared_.find(question_of(game_, position.board, position.target)))
        leaves_.store(shared_, position.board, position.target, {node.pattern, numbers.proof == 0},
                      nodes);
    }
    return nodes;
  }

 private:
  /// A position that is expected to take fewer nodes is a leaf, unless it outruns its budget.
  static constexpr float kLeafNodes = 3000;
  static constexpr std::uint64_t kLeafBudget = 12000;

  /// A guide takes about as long over a position as the leaves do over so many nodes.
  static constexpr std::uint64_t kTicksOfAnEstimate = 64;

  // For the fields of ProofChildren. Time changes little for a good way on either side of them.
  static constexpr std::uint32_t kShare = 12;
  static constexpr std::uint32_t kOvershoot = 22;
  static constexpr std::uint32_t kHandicapStep = 3;
  static constexpr std::uint32_t kMostHandicap = 25;

  /// Closes the moves that are known to fail, or that lead where another does.
  std::optional<bool> look_up(const Position& position, Node& node) const {
    auto& children = node.children;
    game_.identify(position.board, children, true);
    node.size = children.size;
    node.pattern = game_.against_other_moves(position.board);
    leaves_.prefetch_children(position.board, shared_);
    bool has_open = false;
    for (int index = 0; index < node.size; ++index) {
      node.proof[index] = 1;
      if (const auto reply = stored_reply(position, children, index)) {
        add_reply(node, index, *reply);
        if (!reply->reached) return true;
        node.close(index);
      }
      for (int earlier = 0; earlier < index && node.is_open(index); ++earlier) {
        if (children.key(earlier) != children.key(index)) continue;
        // That one move is another's image rests on every stone.
        node.pattern |= position.board.waiter_meets;
        node.close(index);
      }
      has_open |= node.is_open(index);
    }
    return has_open ? std::nullopt : std::optional(false);
  }

  std::optional<PatternAnswer> stored_reply(const Position& position,
                                            const typename Game::Children& children,
                                            int index) const {
    const auto child = game_.child(position.board, children, index);
    const Score target = position.target.to_refute();
    if (const auto stored = shared_.find(question_of(game_, child, target))) return stored;
    if (known_ == nullptr) return std::nullopt;
    const auto reached = known_->find(known_->slot_of(children.key(index))).reach(target);
    if (!reached) return std::nullopt;
    return answer_for_only(child, *reached);
  }

  /// Requires: no move has succeeded yet.
  void add_reply(Node& node, int index, const PatternAnswer& reply) const {
    node.pattern = reply.reached ? node.pattern | reply.pattern
                                 : game_.before_move(node.children, index, reply.pattern);
  }

  /// The first numbers of a move are the prices of its two outcomes.
  void weigh(const Position& position, Node& node) const {
    if (node.size == 1) {
      node.estimates[0] = position.last_move.of_only_reply();
    } else {
      guide_.estimate(position.board, position.target, node.children, node.estimates);
      Simulation::charge(kTicksOfAnEstimate);
    }
    const auto number = [](float nodes) {
      return static_cast<std::uint32_t>(
          std::clamp<float>(nodes / kNodesInANumber, 1, ProofNumbers::kInfinite >> 1));
    };
    for (int index = 0; index < node.size; ++index) {
      if (node.is_open(index))
        node.proof[index] = number(node.estimates[index].price_of_refutation());
      node.disproof[index] = number(node.estimates[index].price_of_proof());
    }
    set_handicaps(position, node);
    node.share = kShare;
    node.overshoot = kOvershoot;
  }

  /// Estimates of large positions fall short, so every move's numbers grow as it is searched, and
  /// moves that look alike would all be searched alike. Alpha-beta stays with its first choice,
  /// which is usually right. Leaning towards its order keeps the top from costing several times as
  /// much.
  void set_handicaps(const Position& position, Node& node) const {
    game_.rank(position.board, position.target, node.children, NodeType::cut, leaves_.history());
    const auto order = best_first(node.children);
    std::uint32_t handicap = Node::kOne;
    for (const int index : std::span(order).first(node.size)) {
      node.handicap[index] = handicap;
      if (node.is_open(index)) handicap = std::min(handicap + kHandicapStep, kMostHandicap);
    }
  }

  const Game& game_;
  Guide& guide_;
  Leaves& leaves_;
  SharedPatterns<Game>& shared_;
  const KnownBounds<Game>* known_;
  std::uint64_t leaf_budget_;
};

}  // namespace inarow
