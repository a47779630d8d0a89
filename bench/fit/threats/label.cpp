#include <unordered_map>

#include "bench/fit/threats/example.hpp"
#include "core/search/stats.hpp"

namespace inarow::threats {
namespace {

using fit::Label;

/// It also keeps every position's last result and all its nodes.
class LoggingTable : public TableOfAttacks<Word> {
 public:
  using ProofTable::ProofTable;

  /// A label is that of the move that leads to the position.
  std::unordered_map<Key, Label, Hash> log;

  std::uint64_t store(const Key& key, const Record& record, std::uint64_t nodes) {
    Label& label = log[key];
    label.nodes += nodes;
    if (record.numbers.is_settled())
      label.outcome = record.numbers.proof == 0 ? Label::kFellShort : Label::kReached;
    return ProofTable::store(key, record, nodes);
  }
};

using Upper = QuietMoveGame<Word, NodeCounter, LoggingTable>;
using Lower = ThreatGame<Word, LoggingTable>;

/// The moves that the search ranks, which it then cuts down to the best few.
template <class Game>
Word moves_of(const Game& game, const AttackPosition<Word>& attack, const Word* payload) {
  typename Game::Node node;
  typename Game::History history;
  return game.open({attack}, payload, node, history) ? 0 : node.moves;
}

/// Plays on by moves that the search ranks high, which leads to the positions that hard proofs
/// have.
AttackPosition<Word> played_on(AttackPosition<Word> attack, int turns, const Upper& game,
                               std::mt19937_64& random) {
  AttackPosition<Word> last_open = attack;
  for (int plies = 2 * turns;; --plies) {
    Upper::Node node;
    Upper::History history;
    if (game.open({attack}, nullptr, node, history)) return last_open;
    if (attack.attacker_moves) last_open = attack;
    if (plies == 0) return last_open;
    int place = 0;
    while (place + 1 < node.size && random() % 8 < (attack.attacker_moves ? 3 : 4)) ++place;
    attack = attack.after(node.move(place));
  }
}

}  // namespace

std::vector<Example> label(std::uint64_t seed, std::uint64_t nodes,
                           const ShapeNetwork::Weights& network) {
  std::mt19937_64 random(seed);
  const bool is_played = random() % 4 != 0;
  Problem root = is_played ? Problem::closest_opening(random) : Problem::draw(random);
  ThreatRules<Word> rules(kBoards[root.board], 1 << 18);
  rules.network = &network;
  LoggingTable table(nodes * 64);
  Job job;
  NodeCounter stats(job);
  const Upper upper(rules, table, stats);
  const Lower lower(rules);
  if (is_played)
    root.attack = played_on(root.attack, 2 + static_cast<int>(random() % 3), upper, random);
  stats.try_within(nodes,
                   [&] { return ProofNumberSearch(upper, table, stats).solve({root.attack}); });

  std::vector<Example> examples;
  for (const auto& [key, own] : table.log) {
    const auto [attacker, defender] = std::bit_cast<std::array<Word, 2>>(key.words);
    AttackPosition<Word> attack = root.attack;
    attack.attacker = attacker;
    attack.defender = defender;
    attack.attacker_moves = (key.goal & 2) != 0;
    attack.placed = count(attacker ^ defender);
    const bool is_upper = key == Upper::key({attack});
    // Dear positions decide the most, and the lower level has far more than are needed.
    const bool is_drawn = is_upper
                              ? own.outcome != Label::kUnfinished || random() % 3000 < own.nodes
                              : random() % 1500 < std::min<std::uint32_t>(own.nodes, 100);
    if (!is_drawn) continue;
    Example example{{root.board, attack}, is_upper ? Level::quiet_moves : Level::threats, 0, {}};
    Word tried = 0;
    for_each_cell(attack.empty(), [&](int cell) {
      const OpenPosition<Word> child{attack.after(bit<Word>(cell))};
      const auto found = table.log.find(is_upper ? Upper::key(child) : Lower::key(child));
      if (found == table.log.end()) return;
      Label& added = example.labels.emplace_back(cell, found->second).second;
      // The upper level hardly ever refutes an attack, so one that it has left counts as lost.
      if (is_upper && added.outcome == Label::kUnfinished)
        added.outcome = attack.attacker_moves ? Label::kFellShort : Label::kReached;
      tried |= bit<Word>(cell);
    });
    if (tried == 0) continue;
    // The defender's payload would have lost the moves that were tried.
    const Word open = tried | table.find(key).value_or(LoggingTable::Record{}).payload;
    example.moves = is_upper ? moves_of(upper, attack, &open) : moves_of(lower, attack, &open);
    std::erase_if(example.labels, [&](auto each) { return !has_cell(example.moves, each.first); });
    if (count(example.moves) > 1 && !example.labels.empty()) examples.push_back(std::move(example));
  }
  return examples;
}

}  // namespace inarow::threats
