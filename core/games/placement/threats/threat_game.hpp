#pragma once

#include "core/games/placement/forcing_rules.hpp"
#include "core/games/placement/threats/ranker.hpp"

// The search for wins on open boards, after Victor Allis. The attacker tries only a few moves, so a
// search that fails has proved nothing. The defender may pass, and a win against the pass shows
// which of its moves can matter.
//
// As in Gomoku, whatever K is, a *four* is a line that lacks one cell, and a *three* is a move that
// threatens a win by fours.
namespace inarow {

/// An attack, and how it came about, so that its counts can follow from those before.
template <BitWord Word>
struct OpenPosition {
  AttackPosition<Word> attack;
  const CountedAttack<Word>* before = nullptr;
  int move = LineMap<Word>::kNoCell;

  static OpenPosition after(const CountedAttack<Word>& before, int move) {
    return {before.attack.after(LineMap<Word>::cell_or_none(move)), &before, move};
  }

  void count_into(const LineMap<Word>& map, CountedAttack<Word>& counted) const {
    if (before == nullptr) return counted.set_to(map, attack);
    const int attackers = attack.attacker_moves ? map.kNoCell : move;
    const int defenders = attack.attacker_moves ? move : map.kNoCell;
    counted.attack = attack;
    counted.attacking.follow(map, before->attacking, attackers, defenders);
    counted.defending.follow(map, before->defending, defenders, attackers);
  }

  int stones() const { return attack.stones(); }
};

/// What the two levels of the search have in common, as games for the proof-number search. Each
/// thread has its own.
///
/// Once the attacker has won, the table's payload is the win's *zone*: one more stone of the
/// defender's, on a cell outside it, would change nothing. Nor would one stone fewer, so under
/// `exact` the zone has those that kill a four of the defender's. Only wins are claims.
template <BitWord Word, Level kLevel, class AnyTable>
class ThreatLevel {
 public:
  static constexpr int kCells = LineMap<Word>::kCells;
  using Position = OpenPosition<Word>;
  using Table = AnyTable;
  struct History {};

  struct Node : ProofChildren<kCells> {  // NOLINT(cppcoreguidelines-pro-type-member-init)
    CountedAttack<Word> counted;
    std::array<BitIndex<Word>, kCells> cells;
    Word moves = 0;  // that were ranked, and are not known to lose
    Word zone = 0;

    Word move(int index) const { return bit<Word>(cells[index]); }
  };

  explicit ThreatLevel(const ThreatRules<Word>& rules) : rules_(rules), ranker_(rules) {}

  /// The table is shared with AttackGame, in which no attacker has so many moves left.
  static typename Table::Key key(const Position& position) {
    AttackPosition<Word> attack = position.attack;
    attack.moves_left = attack.kAnyNumber - 1 - static_cast<int>(kLevel);
    return attack.key();
  }

  static Position child(const Node& node, int index) {
    return Position::after(node.counted, node.cells[index]);
  }

  /// After a search in which the side to move has succeeded.
  int winning_move() const { return winning_move_; }

 protected:
  static constexpr const char* kThreats = "threats";

  /// The empty cells of a side's lines that lack at most so many.
  template <int kMost>
  Word cells_within(const LineCounts<Word>& side, const Node& node) const {
    return side.template cells<1, kMost>(rules_.map, rules_.map.every_line()) &
           node.counted.attack.empty();
  }

  int steps_for(const Node& node) const {
    return setting_of(ranker_.weights_for(node.counted.attack).steps);
  }

  /// Fills in the node's counts, and deals with fours. If one must be blocked, that is the only
  /// child.
  std::optional<Ruling> begin(const Position& position, Node& node) const {
    const CountedAttack<Word>& counted = node.counted;
    const bool is_attack = position.attack.attacker_moves;
    if (position.before != nullptr) ranker_.record_move(position.attack, position.move);
    position.count_into(rules_.map, node.counted);
    if (position.attack.empty() == 0) return Ruling{!is_attack, Ruling::kSearch};
    const Word attackers = counted.attackers_threats(rules_.map).cells;
    const auto [defenders, on_flanks] = counted.defenders_threats(rules_.map);
    const Word due = is_attack ? defenders : attackers;
    const Word wins = is_attack ? attackers : defenders;
    if (wins != 0) return succeed(node, first_index(wins), first_of(wins) | due, Ruling::kNoReply);
    // Another stone on a line that lacks two would let the defender win in place of blocking.
    if (!is_attack) node.zone = due | cells_within<2>(counted.defending, node) | on_flanks;
    if (due == 0) return std::nullopt;
    if (without_first(due) != 0) return Ruling{false, Ruling::kNoReply};
    node.moves = due;
    node.cells[0] = first_index(due);
    node.set_only_child();
    return std::nullopt;
  }

  Ruling succeed(Node& node, int move, Word zone, const char* rule) const {
    ranker_.record_success(node.counted.attack, winning_move_ = move);
    node.zone |= zone;
    return {true, rule};
  }

  /// A ruling if there are no moves.
  std::optional<Ruling> list(Node& node, Word moves, int most) const {
    if (moves == 0) return Ruling{false, kThreats};
    ranker_.list(node.moves = moves, most, node);
    return std::nullopt;
  }

  /// Where the defender threatens a win by fours, the attacker must make a four or spoil it.
  Word urgent_moves(const Node& node, ForcingSearch<Word>& forcing, int steps) const {
    const auto reversed = node.counted.reversed();
    return forcing.wins(reversed, steps) ? forcing.zone(reversed) : ~Word{0};
  }

  const ThreatRules<Word>& rules_;
  mutable Ranker<Word, kLevel> ranker_;
  mutable int winning_move_ = 0;
};

/// The lower level: every move of the attacker's is a four, a three or a forced block.
///
/// The zone of a win is that of all its parts. Where a win by fours answers the defender's other
/// moves, those are one extra stone already, so its zone of the second order counts.
template <BitWord Word, class Table = TableOfAttacks<Word>>
class ThreatGame : public ThreatLevel<Word, Level::threats, Table> {
  using Base = ThreatLevel<Word, Level::threats, Table>;

 public:
  using Base::Base;
  using typename Base::History, typename Base::Node, typename Base::Position;

  [[gnu::noinline]] std::optional<Ruling> open(const Position& position, const Word* payload,
                                               Node& node, History& /*history*/) const {
    if (const auto ruling = this->begin(position, node)) return ruling;
    const auto view = node.counted.view();
    ForcingSearch<Word> forcing(this->rules_.map);
    const int steps = this->steps_for(node);
    if (position.attack.attacker_moves) {
      if (payload == nullptr && forcing.wins(view, steps))
        return this->succeed(node, forcing.move(0), forcing.zone(view), Forcing::kName);
      if (node.size == 1) return std::nullopt;
      const Word threats = this->template cells_within<3>(view.attacking, node);
      return this->list(node, threats & this->urgent_moves(node, forcing, 1), kMostThreats);
    }
    if (node.size == 1) return std::nullopt;
    const auto moves = forcing.defences(view, position.attack.empty(), steps, steps,
                                        [&] { node.zone |= forcing.template zone<2>(view); });
    return moves ? this->list(node, *moves, Base::kCells) : Ruling{true, Base::kThreats};
  }

  void absorb(Node& node, int index, const typename Table::Record& record,
              History& /*history*/) const {
    if (record.numbers.disproof == 0)
      this->succeed(node, node.cells[index], node.move(index), nullptr);
    if ((record.numbers.disproof == 0) == node.counted.attack.attacker_moves)
      node.zone |= record.payload;
  }

  static Word payload(const Node& node, ProofNumbers /*numbers*/) { return node.zone; }

 private:
  static constexpr int kMostThreats = 16;
};

}  // namespace inarow
