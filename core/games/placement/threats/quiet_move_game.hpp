#pragma once

#include "core/games/placement/threats/threat_game.hpp"
#include "core/search/proof_number.hpp"

namespace inarow {

/// The upper level: the attacker may make any move that looks good, and each of its positions is
/// first searched for a win by threats.
///
/// A win by threats after one move of the defender's, or after a pass, also answers every move
/// outside its zone. Wins at this level have no such zone.
template <BitWord Word, class Stats, class Table = TableOfAttacks<Word>>
class QuietMoveGame : public ThreatLevel<Word, Level::quiet_moves, Table> {
  using Base = ThreatLevel<Word, Level::quiet_moves, Table>;

 public:
  using typename Base::History, typename Base::Node, typename Base::Position;

  QuietMoveGame(const ThreatRules<Word>& rules, Table& table, Stats& stats)
      : Base(rules), threats_(rules), table_(table), stats_(stats) {}

  /// Until the position is settled, the payload is the defender's moves that are not known to lose.
  [[gnu::noinline]] std::optional<Ruling> open(const Position& position, const Word* payload,
                                               Node& node, History& /*history*/) const {
    const auto ruling = this->begin(position, node);
    if (!position.attack.attacker_moves) node.zone = position.attack.empty();
    if (ruling) return ruling;
    return position.attack.attacker_moves ? find_attacks(position, payload == nullptr, node)
                                          : find_defences(payload, node);
  }

  void absorb(Node& node, int index, const typename Table::Record& record,
              History& /*history*/) const {
    const AttackPosition<Word>& attack = node.counted.attack;
    if (record.numbers.disproof == 0) {
      this->succeed(node, node.cells[index], attack.empty(), nullptr);
    } else if (!attack.attacker_moves) {
      // A win that needs the very stone that was played answers no other move.
      if (!has_cell(record.payload, node.cells[index])) node.moves &= record.payload;
      node.moves &= ~node.move(index);
      for (int other = 0; other < node.size; ++other) {
        if (!has_cell(node.moves, node.cells[other])) node.close(other);
      }
    }
  }

  static Word payload(const Node& node, ProofNumbers numbers) {
    return numbers.is_settled() ? node.zone : node.moves;
  }

  /// The attacker's moves that are worth ranking: the centre, then any, and then those on short
  /// lines.
  static Word candidates(const ThreatRules<Word>& rules, const CountedAttack<Word>& counted) {
    const AttackPosition<Word>& attack = counted.attack;
    if (attack.stones() == 0) return bit<Word>(rules.centre);
    const Word near = attack.stones() < 4 ? 0 : ShapeNetwork::short_lines(rules.map, counted);
    return attack.empty() & (near != 0 ? near : ~Word{0});
  }

  static constexpr std::uint64_t kLeastFactNodes = AttackResult::kLeastNodes;

  /// A win here is a win of the whole attack, with no zone, so a store can keep it.
  std::optional<FamilyFact> fact_of(const Position& position,
                                    const typename Table::Record& record) const {
    const AttackPosition<Word>& attack = position.attack;
    if ((record.numbers.proof == 0) != attack.attacker_moves) return std::nullopt;
    return attack.fact(true, 0, this->rules_.map.cells());
  }

 private:
  static constexpr int kMostMoves = 24;
  static constexpr int kForcingSteps = 32;

  /// Twins have one value, so the first stands for all. Later positions are seldom symmetric.
  Word distinct(Word moves, const Node& node) const {
    const AttackPosition<Word>& attack = node.counted.attack;
    return attack.stones() < 8 ? this->rules_.symmetries.distinct(moves, attack) : moves;
  }

  std::optional<Word> zone_of_win_by_threats(const Position& position, const Node& node) const {
    ProofNumberSearch search(threats_, table_, stats_);
    const auto wins =
        stats_.try_within(this->steps_for(node), [&] { return search.solve(position).succeeds; });
    return wins.value_or(false) ? std::optional(search.payload()) : std::nullopt;
  }

  std::optional<Ruling> find_attacks(const Position& position, bool is_new, Node& node) const {
    if (const auto zone = is_new ? zone_of_win_by_threats(position, node) : std::nullopt)
      return this->succeed(node, threats_.winning_move(), *zone, Base::kThreats);
    if (node.size == 1) return std::nullopt;
    ForcingSearch<Word> forcing(this->rules_.map);
    const Word moves =
        candidates(this->rules_, node.counted) & this->urgent_moves(node, forcing, kForcingSteps);
    return this->list(node, distinct(moves, node), kMostMoves);
  }

  std::optional<Ruling> find_defences(const Word* payload, Node& node) const {
    if (node.size == 1) return std::nullopt;
    const CountedAttack<Word>& counted = node.counted;
    const Word empty = counted.attack.empty();
    ForcingSearch<Word> forcing(this->rules_.map);
    if (payload != nullptr) {
      node.moves = *payload;
    } else if (forcing.wins(counted.reversed(), kForcingSteps)) {
      return Ruling{true, Forcing::kName};
    } else if (const auto moves =
                   forcing.defences(counted.view(), empty, kForcingSteps, kForcingSteps, [] {})) {
      node.moves = *moves;
    } else {
      const Position passed = Position::after(counted, LineMap<Word>::kNoCell);
      node.moves = zone_of_win_by_threats(passed, node).value_or(empty);
    }
    node.moves = distinct(node.moves & empty, node);
    return this->list(node, node.moves, Base::kCells);
  }

  ThreatGame<Word, Table> threats_;
  Table& table_;
  Stats& stats_;
};

}  // namespace inarow
