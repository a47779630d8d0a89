#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/games/proof_game.hpp"

namespace inarow {

/// A position that the proof-number search is in: its children's numbers, and what follows from
/// them.
template <ProofGame Game>
struct ProofVisit {  // NOLINT(cppcoreguidelines-pro-type-member-init): `known` tells which are set
  using Node = typename Game::Node;
  using Children =
      std::conditional_t<Node::kMaxMoves <= 128, Uint128, WideUint<Node::kMaxMoves / 64>>;
  static constexpr std::uint32_t kInfinite = ProofNumbers::kInfinite;
  static constexpr std::uint64_t kOne = Node::kOne;
  static constexpr std::uint64_t kNever = ~std::uint64_t{0} / 1024;

  /// The child to search, the cost of the next best, and how far past that the search may go.
  struct Choice {
    int best = -1;
    std::uint64_t runner_up = kNever;
    std::uint32_t overshoot = kOne;
  };

  /// The visit ends once the position is settled, or one of its numbers reaches its threshold.
  ProofVisit(const typename Game::Position& at, ProofVisit* from, ProofNumbers until)
      : position(at), parent(from), thresholds(until) {}

  /// To succeed, the mover needs one child to fail. To fail, it needs them all to succeed.
  ProofNumbers numbers() const {
    if (winning_child >= 0) return ProofNumbers::shown(true);
    std::uint64_t least = kNever;
    std::uint64_t sum = 0;
    std::uint64_t most = 0;
    for (int index = 0; index < node.size; ++index) {
      least = std::min(least, cost_of(index));
      sum += node.proof[index];
      most = std::max<std::uint64_t>(most, node.proof[index]);
    }
    if (least == kNever) return ProofNumbers::shown(false);
    return {finite(least), finite(most + ((sum - most) * node.share + kOne - 1) / kOne)};
  }

  bool is_over(ProofNumbers now) const {
    return now.is_settled() || now.proof >= thresholds.proof ||
           now.disproof >= thresholds.disproof || is_needless;
  }

  /// That is likelier after the move that is
  /// expected to settle the parent, and a wrong yes costs more than a wrong no.
  bool guess_if_every_move_is_needed(ProofNumbers now) {
    const double lean = parent == nullptr ? 2 : parent->needs_every_move ? 8 : 0.5;
    needs_every_move = node.is_likely_to_fail.value_or(now.proof > now.disproof * lean);
    return needs_every_move;
  }

  /// The cheapest child, once `adjusted(index, cost)` has had its say.
  Choice cheapest(const auto& adjusted) const {
    Choice choice{.overshoot = node.overshoot};
    std::uint64_t least = kNever;
    for (int index = 0; index < node.size; ++index) {
      const std::uint64_t cost = adjusted(index, cost_of(index));
      choice.runner_up = std::min(choice.runner_up, std::max(least, cost));
      choice.best = cost < least ? index : choice.best;
      least = std::min(least, cost);
    }
    return choice;
  }

  /// No number reaches an infinite threshold, so a child that is given two must be settled.
  ProofNumbers thresholds_for(Choice choice, ProofNumbers now) const {
    const int best = choice.best;
    const auto capped = [](std::uint64_t number) {
      return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kInfinite));
    };
    const auto own = [](std::uint32_t threshold) {
      return threshold == kInfinite ? kNever : threshold;
    };
    const std::uint64_t ceiling =
        std::min(own(thresholds.proof), choice.runner_up * choice.overshoot / kOne + 1);
    // A child that is chosen for being free may be past the ceiling already.
    const std::uint64_t disproof = std::max<std::uint64_t>(
        (ceiling * kOne + node.handicap[best] - 1) / node.handicap[best],
        cost_of(best) >= ceiling ? 2 * node.disproof[best] : node.disproof[best] + 1);
    return {capped(own(thresholds.disproof) - now.disproof + node.proof[best]), capped(disproof)};
  }

  bool is_looked_up(int index) const { return has_cell(looked_up, index); }
  bool is_known(int index) const { return has_cell(known, index); }

  /// How the last visit to a child ended, if that is known.
  std::optional<typename Game::Table::Record> record_of(int index) const {
    if (!is_known(index)) return std::nullopt;
    return {{{node.proof[index], node.disproof[index]}, payloads[index]}};
  }

  /// Whether the child that is being searched can still make a difference.
  bool needs_current_child() const { return winning_child < 0 && node.is_open(current_child); }

  const typename Game::Position& position;
  ProofVisit* parent;
  ProofNumbers thresholds;
  Node node;
  std::array<decltype(Game::Table::Record::payload), Node::kMaxMoves> payloads;
  Children looked_up = 0;
  Children known = 0;  // those that have a payload
  std::uint64_t setbacks = 0;
  int current_child = -1;
  int winning_child = -1;
  bool needs_every_move = false;
  bool is_needless = false;  // by what has been found elsewhere, for this position or one above

 private:
  static std::uint32_t finite(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(number, 1, kInfinite - 1));
  }

  std::uint64_t cost_of(int index) const {
    return node.is_open(index) ? std::uint64_t{node.disproof[index]} * node.handicap[index] / kOne
                               : kNever;
  }
};

}  // namespace inarow
