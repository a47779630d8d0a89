#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "core/games/placement/line_analysis.hpp"
#include "core/games/proof_game.hpp"

// Guesses that steer the search of an attack. Bad ones would cost time and never an answer.
namespace inarow {

using KillerMove = Technique<"killers">;

/// What `inarow-fit estimates` fits for one side. Factors are in sixteenths, and logarithms are to
/// base 2.
struct HeuristicWeights {
  /// Weights on the features of a move.
  struct Model {
    int constant;
    int attack;   // the logarithm of the attacker's potential after it
    int defence;  // and of the defender's
    int room;     // and of the number of empty cells
    int forcing;  // whether it makes a threat
    int place;    // the logarithm of its place in the order
    int worth;    // and of its potential, over the first move's
  };

  // Logarithms of the child's first numbers and of its handicap.
  Model proof;
  Model disproof;
  Model handicap;

  // The order of moves: weights beside that of 16 on a cell's potential for the attacker.
  int order_defence;
  int order_lines;
  int order_forcing;
  int order_killer;

  // Logarithms, of the fields of a ProofChildren and of the steps of a search for forcing wins.
  int overshoot;
  int share;
  int looked_up;
  int forcing_steps;
  int reply_steps;
};

/// Each has its own weights. Only under the first has the defender no lines.
enum AttackKind { kBlockingOnly, kLongLines, kShortLines, kLayers, kAttackKinds };

constexpr AttackKind kind_of_attacks(const Rules& rules) {
  return rules.depth > 1 ? kLayers : rules.k < 5 ? kShortLines : kLongLines;
}

/// By kind, and then by whether the attacker is to move.
using WeightTable = std::array<std::array<HeuristicWeights, 2>, kAttackKinds>;

inline constexpr WeightTable kFittedWeights{{
#include "core/games/placement/weights.inc"
}};

/// In 256ths, on straight lines between the powers of two.
inline int log_of_real(float number) { return (std::bit_cast<int>(number) >> 15) - 127 * 256; }

/// A float holds the number exactly.
inline int log_of(std::uint32_t number) {
  return log_of_real(static_cast<float>(static_cast<int>(number)));
}

/// The inverse, for a logarithm in 4,096ths, from 1 to 2^23.
constexpr std::uint32_t power_of(int logarithm) {
  const int clamped = std::clamp(logarithm >> 4, 0, 23 * 256);
  return static_cast<std::uint32_t>(256 + (clamped & 255)) << (clamped >> 8) >> 8;
}

/// For a logarithm in a HeuristicWeights.
constexpr int setting_of(int logarithm) { return static_cast<int>(power_of(logarithm * 256)); }

/// Lists `moves` in `cells`, the best first, and fills in their numbers. `killer` is
/// a move that worked in a position beside this one. Requires: the analysis is weighed.
template <BitWord Word, int kCells = LineMap<Word>::kCells>
void estimate(const LineAnalysis<Word>& analysis, Word moves, Word killer,
              const HeuristicWeights& fitted,
              std::array<BitIndex<Word>, LineMap<Word>::kCells>& cells,
              ProofChildren<kCells>& children) {
  const HeuristicWeights weights = fitted;  // a copy, which no store below can change
  const bool is_attack = analysis.attack.attacker_moves;
  const Word forcing = (is_attack ? analysis.attacking : analysis.defending).forcing_moves();
  const int size = children.size = count(moves);

  // The arrays are padded to whole vectors, and the loops over them have no branch.
  std::array<int, kCells> scores;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const int padded = (size + 7) & ~7;
  std::fill_n(scores.begin() + padded - 8, 8, std::numeric_limits<int>::min());
  for (int index = 0; moves != 0; moves = without_first(moves)) {
    const Word move = first_of(moves);
    const int score = static_cast<int>(analysis.attacking_potential(move)) * 16 +
                      static_cast<int>(analysis.defending_potential(move)) * weights.order_defence +
                      static_cast<int>(analysis.attacking_lines(move)) * weights.order_lines * 64 +
                      ((move & forcing) != 0 ? weights.order_forcing * 256 : 0) +
                      (move == killer ? weights.order_killer * 256 : 0);
    scores[index++] = score * kCells + first_index(move);
  }
  std::array<int, kCells> attack{};
  std::array<int, kCells> defence{};
  std::array<int, kCells> is_forcing{};
  for (int index = 0; index < size; ++index) {
    int place = 0;
    for (int other = 0; other < padded; ++other) place += scores[other] > scores[index] ? 1 : 0;
    cells[place] = scores[index] & (kCells - 1);
    const Word move = bit<Word>(cells[place]);
    attack[place] = analysis.attacking_potential(move);
    defence[place] = analysis.defending_potential(move);
    is_forcing[place] = (move & forcing) != 0 ? 256 : 0;
  }

  const int sign = is_attack ? 1 : -1;
  const int potential = analysis.potential;
  const int all_defence = analysis.defence;
  const int room = log_of(count(analysis.attack.empty())) - 5 * 256;
  const int first_worth = log_of(attack[0] + 64);
  for (int index = 0; index < padded; ++index) {
    const int attack_after = log_of(potential + sign * attack[index] + 1) - 13 * 256;
    const int defence_after = log_of(all_defence - sign * defence[index] + 1024) - 13 * 256;
    const int place = log_of(index + 1);
    const int worth = log_of(attack[index] + 64) - first_worth;
    const auto by = [&](const HeuristicWeights::Model& model) {
      return power_of(model.constant * 256 + model.attack * attack_after +
                      model.defence * defence_after + model.room * room +
                      model.forcing * is_forcing[index] + model.place * place +
                      model.worth * worth);
    };
    children.proof[index] = by(weights.proof);
    children.disproof[index] = by(weights.disproof);
    children.handicap[index] = by(weights.handicap);
  }
  children.overshoot = ProofChildren<kCells>::kOne + setting_of(weights.overshoot);
  children.share = std::min<std::uint32_t>(ProofChildren<kCells>::kOne, setting_of(weights.share));
  children.looked_up = setting_of(weights.looked_up);
}

}  // namespace inarow
