#pragma once

#include <atomic>

#include "core/games/placement/images.hpp"
#include "core/games/placement/threats/shape_network.hpp"

// Guesses that steer the search for threats. Bad ones would cost time and never an answer.
namespace inarow {

/// How one side at one level acts on the network's guesses. All are
/// logarithms to base 2, or factors on those, in sixteenths.
struct RankWeights {
  // Added to a move's preference.
  int near;     // if it is on a line with the mover's last move
  int killer;   // if it has succeeded where the attacker had the same stones
  int counter;  // and the last move was the same too

  /// For one of a child's first numbers.
  struct Model {
    int constant;
    int proof_price;
    int refutation_price;
    int shortfall;  // of its preference, from the best
    int place;
    int counter;
  };
  Model proof;
  Model disproof;

  int handicap;  // of every child, so that a long line must look much cheaper than a short one
  int overshoot;
  int share;
  int steps;  // of a search for fours, or the nodes of one for threats
};

using RankWeightTable = std::array<RankWeights, ShapeNetwork::kSituations>;

inline constexpr RankWeightTable kFittedRankWeights{{
#include "core/games/placement/threats/weights.inc"
}};

/// The last move that succeeded, by the attacker's stones alone: positions that differ in a few of
/// the defender's are mostly won in the same way. It is only advice, so they may share a slot.
template <BitWord Word>
class KillerTable {
 public:
  explicit KillerTable(std::size_t bytes) : moves_(bytes) {}

  /// `kind` tells apart the uses of one position.
  std::atomic<BitIndex<Word>>& slot(const AttackPosition<Word>& attack, std::uint32_t kind) const {
    using Table = ProofTable<sizeof(Word) / 8, Word>;
    const auto stones =
        std::bit_cast<decltype(Table::Key::words)>(attack.attacker & ~attack.defender);
    return *moves_.of_hash(Table::hash({stones, 2 * kind + (attack.attacker_moves ? 1 : 0)}));
  }

  void clear() { moves_.clear(); }

 private:
  Buckets<std::atomic<BitIndex<Word>>> moves_;
};

/// What the threads of a search for threats share, beside the table.
template <BitWord Word>
struct ThreatRules {
  ThreatRules(const Rules& rules, std::size_t killer_bytes)
      : map(rules),
        symmetries(rules),
        rays(rules, map),
        killers(killer_bytes),
        centre(rules.cell_at({rules.width / 2, rules.height / 2, rules.depth / 2})) {}

  LineMap<Word> map;
  Symmetries<Word> symmetries;
  Rays<Word> rays;
  KillerTable<Word> killers;
  int centre;
  RankWeightTable weights = kFittedRankWeights;
  const ShapeNetwork::Weights* network = &fitted_shape_weights();
};

/// Ranks the moves of one level, for one thread.
template <BitWord Word, Level kLevel>
class Ranker {
 public:
  explicit Ranker(const ThreatRules<Word>& rules) : rules_(rules) {}

  const RankWeights& weights_for(const AttackPosition<Word>& attack) const {
    return rules_.weights[ShapeNetwork::situation_of(kLevel, attack.attacker_moves)];
  }

  /// The move that has led to the attack.
  void record_move(const AttackPosition<Word>& attack, int move) {
    played_[attack.stones() + 1] = std::max(move, 0);
  }

  void record_success(const AttackPosition<Word>& attack, int move) const {
    killer(attack).store(move, std::memory_order_relaxed);
    counter(attack).store(move, std::memory_order_relaxed);
  }

  /// Lists the best of the `moves` as the node's children, and fills in their numbers.
  template <class Node>
  [[gnu::noinline]] void list(Word moves, int most, Node& node) const {
    const AttackPosition<Word>& attack = node.counted.attack;
    const RankWeights& weights = weights_for(attack);
    const int situation = ShapeNetwork::situation_of(kLevel, attack.attacker_moves);
    const Word near = rules_.rays.near(played_[attack.stones()]);
    const int killer_move = killer(attack).load(std::memory_order_relaxed);
    const int counter_move = counter(attack).load(std::memory_order_relaxed);
    std::array<int, kCells> ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<std::array<float, 3>, kCells>
        estimates;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    int size = 0;
    Inference with{rules_.network->data()};
    const auto take = [&](int cell, const Neurons& layer) INAROW_INLINE {
      const auto [preference, estimate] = ShapeNetwork::guess_of(*rules_.network, situation, layer);
      const int bonus = (has_cell(near, cell) ? weights.near : 0) +
                        (cell == killer_move ? weights.killer : 0) +
                        (cell == counter_move ? weights.counter : 0);
      ranks[size++] = (static_cast<int>(256 * preference) + 16 * bonus) * kCells + cell;
      estimates[cell] = std::bit_cast<std::array<float, 3>>(estimate);
    };
    ShapeNetwork::run<kLevel>(rules_.map, rules_.rays, node.counted, moves, with, take);

    const bool is_opening = attack.attacker_moves && attack.stones() < 4;
    node.size = std::min(size, most);
    const int best = *std::max_element(ranks.begin(), ranks.begin() + size);
    for (const int rank : std::span(ranks).first(size)) {
      int place = 0;
      for (int other = 0; other < size; ++other) place += ranks[other] > rank ? 1 : 0;
      if (place >= most) continue;
      const int cell = node.cells[place] = rank & (kCells - 1);
      const auto estimate = std::bit_cast<Estimate>(estimates[cell]);
      const int shortfall = (best - rank) / kCells;
      const auto by = [&](const RankWeights::Model& model) {
        return power_of(256 * (model.constant + (cell == counter_move ? model.counter : 0)) +
                        model.proof_price * log_of_real(estimate.price_of_proof()) +
                        model.refutation_price * log_of_real(estimate.price_of_refutation()) +
                        model.shortfall * shortfall + model.place * log_of(place + 1));
      };
      node.proof[place] = by(weights.proof);
      node.disproof[place] = by(weights.disproof);
      const int doubt = is_opening ? kOpeningDoubt * log_of(place + 1) : 0;
      node.handicap[place] =
          power_of(4 * 4096 + std::clamp(256 * weights.handicap + doubt, 0, 12 * 4096));
    }
    node.overshoot = Node::kOne + setting_of(weights.overshoot);
    node.share = std::min<std::uint32_t>(Node::kOne, setting_of(weights.share));
  }

 private:
  static constexpr int kCells = LineMap<Word>::kCells;

  /// In the opening every move is too dear for its numbers to tell it from the others, so the first
  /// is trusted: the second has a handicap of 16.
  static constexpr int kOpeningDoubt = 64;

  static constexpr std::uint32_t kKind = static_cast<std::uint32_t>(kLevel) * (kCells + 1);

  auto& killer(const AttackPosition<Word>& attack) const {
    return rules_.killers.slot(attack, kKind);
  }
  auto& counter(const AttackPosition<Word>& attack) const {
    return rules_.killers.slot(attack, kKind + 1 + played_[attack.stones() + 1]);
  }

  const ThreatRules<Word>& rules_;
  std::array<BitIndex<Word>, kCells + 4> played_{};  // by the stones after it, and one more
};

}  // namespace inarow
