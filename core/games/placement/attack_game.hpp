#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "core/fact.hpp"
#include "core/games/placement/techniques.hpp"

namespace inarow {

/// What is known about free placement, for the proof-number search.
///
/// The table's payload is the zone once the defender has succeeded, and until then the moves
/// that are still worth trying.
template <BitWord W>
class AttackGame : public PlacementTechniques::Switches {
  static constexpr int kCells = LineMap<W>::kCells;
  static constexpr const char* kNoLine = "no_line";

 public:
  using Word = W;
  using Position = AttackPosition<Word>;
  using Table = TableOfAttacks<Word>;

  struct Node : ProofChildren<kCells> {  // NOLINT(cppcoreguidelines-pro-type-member-init)
    Position position;
    Position simplified;
    Pairs<Word> pairs;  // that the defender relies on
    std::array<BitIndex<Word>, kCells> cells;
    Word first_move = 0;  // of the attacker's exchanges or, if there are none, its win by threats
    Word moves = 0;
    Word unanswered = 0;  // the mover's cells that are not known to be of no use to it
    Word zone = 0;
    bool needs_tempo = false;  // the defence uses a threat of its own

    bool uses_images = false;
    bool has_twins = false;                       // children that are images of each other
    Word image;                                   // of the mover's cells
    std::array<Word, kCells> images;              // and of the other side's
    std::array<std::uint8_t, kCells> symmetries;  // that give the images

    std::array<BitIndex<Word>, kCells> betters;  // by dominated cell, a move that dominates it

    std::vector<PairedReply>* replies = nullptr;  // to be filled in, for a proof

    Word move(int index) const { return bit<Word>(cells[index]); }

    /// The attacker's other moves have been met, by defences whose zones are not known. False if
    /// that leaves none.
    std::optional<bool> keep_only(Word open) {
      if ((moves & ~open) != 0) zone = simplified.empty();
      moves &= open;
      return moves == 0 ? std::optional(false) : std::nullopt;
    }

    int symmetry(int index) const { return uses_images ? symmetries[index] : 0; }
  };

  struct History {
    std::array<Word, kCells + 1> killers{};  // by stones, the last move that succeeded
    std::uint64_t forcing_steps = 0;
  };

  explicit AttackGame(const Rules& rules, Switches switches = Switches(),
                      const WeightTable& weights = kFittedWeights)
      : Switches(switches),
        map_(rules),
        symmetries_(rules),
        weights_{weights[kBlockingOnly], weights[kind_of_attacks(rules)]} {}

  const LineMap<Word>& map() const { return map_; }
  const Symmetries<Word>& symmetries() const { return symmetries_; }

  static typename Table::Key key(const Position& attack) { return attack.key(); }

  [[gnu::noinline]] std::optional<Ruling> open(const Position& attack, const Word* payload,
                                               Node& node, History& history) const {
    node.position = node.simplified = attack;
    LineAnalysis<Word> analysis(map_, attack);
    ForcingTests<Word> forcing(map_, analysis);
    const auto ruling = attack.attacker_moves ? find_attacks(analysis, forcing, payload, node)
                                              : find_defences(analysis, forcing, payload, node);
    history.forcing_steps += forcing.search.steps_taken();
    if (!ruling) list_children(analysis, history.killers[attack.stones()], node);
    return ruling;
  }

  static Position child(const Node& node, int index) {
    Position child = node.simplified.after(node.move(index));
    if (node.uses_images) {
      (child.attacker_moves ? child.defender : child.attacker) = node.image;
      (child.attacker_moves ? child.attacker : child.defender) = node.images[index];
    }
    return child;
  }

  void absorb(Node& node, int index, const typename Table::Record& record, History& history) const {
    const bool is_refuted = record.numbers.proof == 0;
    if (!is_refuted && node.size > 1 && uses(KillerMove{}))
      history.killers[node.position.stones()] = node.move(index);
    if (is_refuted) node.unanswered &= ~node.move(index);
    if (is_refuted != node.position.attacker_moves) return;

    const Word zone = symmetries_.undo(node.symmetry(index), record.payload);
    node.zone |= zone;
    if (!node.position.attacker_moves) {
      node.zone |= node.move(index);
      return;
    }
    node.unanswered &= zone;
    for (int other = 0; other < node.size; ++other) {
      if ((node.move(other) & zone) == 0) node.close(other);
    }
  }

  Word payload(const Node& node, ProofNumbers numbers) const {
    const Position& attack = node.position;
    if (!numbers.is_settled()) return node.unanswered;
    if ((numbers.proof == 0) == attack.attacker_moves) return 0;
    if ((attack.attacker_moves && node.has_twins) || !uses(Zones{}) || map_.heeds_flanks(attack))
      return attack.empty();
    Word zone = node.zone | node.pairs.cells;
    if (attack.attacker_moves) {
      // A move that was met only by being dominated needs the better cell to be still empty.
      for (Word rest = node.unanswered & ~node.moves; rest != 0; rest = without_first(rest)) {
        zone |= bit<Word>(node.betters[first_index(rest)]);
      }
    }
    return node.needs_tempo || attack.is_timed() ? widened(node, zone) : zone;
  }

  static constexpr std::uint64_t kLeastFactNodes = AttackResult::kLeastNodes;

  /// Requires: the record is settled.
  std::optional<FamilyFact> fact_of(const Position& attack,
                                    const typename Table::Record& record) const {
    const bool attacker_wins = (record.numbers.proof == 0) == attack.attacker_moves;
    return attack.fact(attacker_wins, record.payload, map().cells());
  }

  /// The move with which the side to move succeeds, or none if any will do.
  Word move_in(const SettledAttack<Word>& settled) const {
    if (settled.is_by_threats) return bit<Word>(settled.answer.child);
    Node node;
    History history;
    open(settled.attack, nullptr, node, history);
    // The search has played its exchanges, so on the real board they come first.
    if (node.first_move != 0 || settled.answer.child < 0) return node.first_move;
    return node.move(settled.answer.child);
  }

  /// If the side to move succeeds, then it does with one of these, of which the first is the
  /// likeliest. None if a rule settles the attack.
  std::vector<Move> moves_worth_trying(const Position& attack) const {
    Node node;
    History history;
    if (open(attack, nullptr, node, history)) return {};
    if (node.first_move != 0) return {Move{first_index(node.first_move)}};
    std::vector<Move> moves;
    for (int index = 0; index < node.size; ++index) {
      if (node.is_open(index)) moves.push_back({node.cells[index]});
    }
    return moves;
  }

 private:
  /// With more stones than this, images of a position seldom meet.
  static constexpr int kSymmetricStones = 8;

  const HeuristicWeights& weights_for(const Position& attack) const {
    return weights_[attack.defender_has_lines ? 1 : 0][attack.attacker_moves ? 1 : 0];
  }

  /// The cells outside a zone must not hand the attacker a line before the defender's threat is
  /// carried out, nor bring a line that was too long within its moves.
  [[gnu::noinline]] Word widened(const Node& node, Word zone) const {
    const Position& attack = node.position;
    LiveLines<Word> lines;
    lines.collect(map_, attack.attacker, attack.empty());
    if (node.needs_tempo) zone = lines.widen(zone, attack.attacker_moves ? 2 : 1);
    return attack.is_timed() ? lines.widen(zone, attack.moves_left + 1) : zone;
  }

  /// A ruling, or else the node's `moves`.
  std::optional<Ruling> find_attacks(LineAnalysis<Word>& analysis, ForcingTests<Word>& forcing,
                                     const Word* payload, Node& node) const {
    const bool is_new = payload == nullptr;
    if (analysis.attacking.threats() != 0) return Ruling{true, Ruling::kNoReply};
    if (analysis.attacking.size() == 0) return Ruling{false, kNoLine};
    if (const Word due = analysis.defending.threats(); due != 0) {
      if (is_new && uses(Pairing{}) &&
          PairingSearch<Word>(analysis.attacking, analysis.attack.empty(), 0).find(node.pairs)) {
        return Ruling{false, Pairing::kName};
      }
      node.needs_tempo = true;
      node.zone = first_of(due) | first_of(without_first(due));
      if (without_first(due) != 0) return Ruling{false, Ruling::kNoReply};
      node.moves = node.unanswered = due;
      return std::nullopt;
    }
    for (analysis.weigh(); uses(Domination{}) && analysis.exchange(node.pairs); analysis.weigh()) {
      if (node.first_move == 0)
        node.first_move = first_of(node.pairs.cells & analysis.attack.attacker);
      // Such a line became a second threat during an exchange, and a later one may have filled it.
      if (analysis.attacking.has_line_lacking_under_two()) return Ruling{true, Forcing::kName};
    }
    node.simplified = analysis.attack;
    const Word empty = analysis.attack.empty();
    const Word moves = node.moves = uses(Domination{}) ? analysis.undominated() : empty;
    if (is_new) {
      const HeuristicWeights& weights = weights_for(analysis.attack);
      if (const auto ruling = PlacementTechniques::settle(*this, analysis, node, forcing, weights))
        return ruling;
    } else if (node.keep_only(*payload)) {
      return Ruling{false, Ruling::kTable};
    }
    if ((node.unanswered = node.moves) != moves) return std::nullopt;
    node.unanswered = empty;
    for_each_cell(empty & ~moves, [&](int cell) {
      node.betters[cell] = first_index(analysis.dominating(bit<Word>(cell)) & moves);
    });
    return std::nullopt;
  }

  std::optional<Ruling> find_defences(LineAnalysis<Word>& analysis, ForcingTests<Word>& forcing,
                                      const Word* payload, Node& node) const {
    if (const Word wins = analysis.defending.threats(); wins != 0) {
      node.needs_tempo = true;
      node.zone = first_of(wins);
      return Ruling{true, Ruling::kNoReply};
    }
    if (analysis.attacking.size() == 0) return Ruling{true, kNoLine};
    Word moves = analysis.attacking.threats();
    if (without_first(moves) != 0) return Ruling{false, Ruling::kNoReply};
    if (moves == 0) {
      analysis.weigh();
      node.simplified = analysis.attack;
      moves = payload != nullptr ? *payload : defences_worth_trying(analysis, forcing);
      if (moves == 0) return Ruling{false, Forcing::kName};
    }
    node.moves = node.unanswered = moves;
    return std::nullopt;
  }

  /// If the attacker would win by threats were it to move again, only a move in the zone of that
  /// win can help. Each such move that loses to other threats narrows the choice further.
  Word defences_worth_trying(const LineAnalysis<Word>& analysis,
                             ForcingTests<Word>& forcing) const {
    // The exchange that LineAnalysis::exchange makes for the attacker is as free for the defender.
    for (const Word line : analysis.defending) {
      if (const Word lesser = analysis.dominated_end(line); lesser != 0 && uses(Domination{}))
        return line ^ lesser;
    }
    const HeuristicWeights& weights = weights_for(analysis.attack);
    const Word moves = uses(Domination{}) ? analysis.undominated() : analysis.attack.empty();
    if (!uses(Forcing{})) return moves;
    return forcing.moves_left(moves, setting_of(weights.forcing_steps),
                              setting_of(weights.reply_steps));
  }

  void list_children(const LineAnalysis<Word>& analysis, Word killer, Node& node) const {
    if (without_first(node.moves) == 0) {
      node.cells[0] = first_index(node.moves);
      node.set_only_child();
    } else {
      estimate(analysis, node.moves, killer, weights_for(node.position), node.cells, node);
    }
    // Blocking alone is asked about only in the hope that it holds.
    if (!node.position.defender_has_lines) node.is_likely_to_fail = node.position.attacker_moves;
    if (node.position.stones() < kSymmetricStones && uses(Symmetry{})) use_images(node);
  }

  /// Each child becomes its least image. Of equal ones, only the first is searched.
  void use_images(Node& node) const {
    node.uses_images = true;
    const typename Symmetries<Word>::Images images(symmetries_, node.simplified);
    node.image = images.mover();
    for (int index = 0; index < node.size; ++index) {
      const auto [image, symmetry] = images.least_after(node.move(index));
      node.images[index] = image;
      node.symmetries[index] = symmetry;
      if (!images.may_coincide() ||
          std::count(node.images.begin(), node.images.begin() + index, image) == 0)
        continue;
      node.close(index);
      node.has_twins = true;
      if (!node.position.attacker_moves) node.unanswered &= ~node.move(index);
    }
  }

  LineMap<Word> map_;
  Symmetries<Word> symmetries_;
  std::array<WeightTable::value_type, 2> weights_;  // by whether the defender has lines
};

}  // namespace inarow
