#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>

#include "core/fact.hpp"
#include "core/games/technique.hpp"
#include "core/table/proof_table.hpp"

namespace inarow {

/// The children of a position as the proof-number search sees them, the most promising first. The
/// game fills it in. Only a zero is a claim about a child; all other numbers just steer the search.
template <int kCapacity>
struct ProofChildren {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to size
  static constexpr int kMaxMoves = kCapacity;
  static constexpr std::uint32_t kOne = 16;  ///< The factors below are in these parts.

  int size = 0;
  std::array<std::uint32_t, kCapacity> proof;  ///< Of the side to move in the child.
  std::array<std::uint32_t, kCapacity> disproof;
  std::array<std::uint32_t, kCapacity> handicap;  ///< A factor on `disproof`, in choosing a child.

  /// A child is searched until it looks this many times as hard as the next best: the 1 + ε trick
  /// of Pawlewicz and Lew, which saves going to and fro. More than kOne.
  std::uint32_t overshoot = 2 * kOne;
  /// Children share much of their proofs, so beyond the hardest each counts only this much.
  std::uint32_t share = kOne;
  /// So many children are looked up at once, and the others when their turn comes.
  int looked_up = kCapacity;
  /// Whether the side to move is expected to fail, if the game knows better than the numbers.
  std::optional<bool> is_likely_to_fail;

  void set_only_child() {
    size = 1;
    proof[0] = disproof[0] = 1;
    handicap[0] = kOne;
  }

  /// Takes a child out of the search, as one that is of no use to the side to move.
  void close(int index) { proof[index] = 0; }
  bool is_open(int index) const { return proof[index] != 0; }
};

struct alignas(8) ProofAnswer {
  bool succeeds;
  /// One that fails, as `Game::open` lists them with a new History. -1 if none was searched.
  int child;
};

/// A yes-or-no game as the proof-number search asks for it. At each position the side to move
/// succeeds if some child's fails. The table keeps a payload for the game beside each position.
template <class G>
concept ProofGame = requires(const G& game, const typename G::Position& position,
                             typename G::Node& node, typename G::History& history,
                             const typename G::Table::Record& record) {
  // Equal only for positions with the same answer, for which the same payload holds.
  { game.key(position) } -> std::same_as<typename G::Table::Key>;
  // Rules on the position, or else lists the node's children. The payload is given on a return
  // visit.
  { game.open(position, &record.payload, node, history) } -> std::same_as<std::optional<Ruling>>;
  { game.child(node, 0) } -> std::convertible_to<typename G::Position>;
  // Hears that a child is settled, and may close others.
  game.absorb(node, 0, record, history);
  { game.payload(node, record.numbers) } -> std::same_as<decltype(record.payload)>;
};

/// One whose proof numbers and payloads count nodes, so that they tell how much work is done and
/// how much is left.
template <class G>
concept CountsNodes = requires(const G& game, typename G::Node& node, std::uint64_t payload) {
  { G::kNodesInANumber } -> std::convertible_to<float>;
  // For the statistics, given the payload of the child that succeeded.
  { game.nodes_of_failed_moves(node, payload) } -> std::same_as<std::uint64_t>;
  // Before the node's payload is written, given the one that is in the table.
  game.add_others_nodes(node, payload);
};

/// One whose costly results are worth keeping in a store.
template <class G>
concept ProvesFacts = requires(const G& game, const typename G::Position& position,
                               const typename G::Table::Record& settled) {
  { G::kLeastFactNodes } -> std::convertible_to<std::uint64_t>;
  { game.fact_of(position, settled) } -> std::same_as<std::optional<FamilyFact>>;
};

}  // namespace inarow
