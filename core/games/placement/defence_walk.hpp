#pragma once

#include <unordered_map>

#include "core/contradiction.hpp"
#include "core/games/placement/attack_game.hpp"
#include "core/games/placement/defence_step.hpp"

namespace inarow {

/// Spells out why an attack fails, depth first, asking the search only for the defender's moves.
template <BitWord Word, class Prover>
class DefenceWalk {
  using Game = AttackGame<Word>;
  using Position = AttackPosition<Word>;
  using Node = typename Game::Node;
  using Key = typename Game::Table::Key;

 public:
  DefenceWalk(const Game& game, Prover& prover, Job& job, const DefenceSink& sink)
      : game_(game), prover_(prover), job_(job), sink_(sink) {
    // A proof needs a plan for each move that a rule would meet, unless it has the same rule.
    if (!proves_by_paired_replies(game.map().k())) game_.switch_off(ReplyPairing{});
    game_.switch_off(CounterForcing{});
    // These two end a proof's branches, whatever the search does without.
    game_.switch_on(Pairing{});
    game_.switch_on(Potential{});
  }

  /// The last step is the root's, with its board unchanged. Requires: the attacker is to move, and
  /// fails; against blocking alone unless the defender `uses_own_lines`.
  void walk_from(const Position& root, bool uses_own_lines) {
    DefenceStep step = defend(uses_own_lines ? root : root.blocking_only());
    step.attacker = root.attacker;
    step.defender = root.defender;
    sink_(step);
  }

 private:
  struct Written {
    std::size_t number;
    Word zone;
  };

  Written written(const Position& attack) {
    if (const auto found = written_.find(Game::key(attack)); found != written_.end())
      return found->second;
    const DefenceStep step = defend(attack);
    sink_(step);
    const Written result{written_.size() + 1, static_cast<Word>(step.attacker & step.defender)};
    written_.emplace(Game::key(attack), result);
    return result;
  }

  /// Writes the steps that this one needs.
  DefenceStep defend(const Position& attack) {
    job_.check();
    DefenceStep step;
    Node node;
    node.replies = &step.replies;
    typename Game::History history;
    const auto ruling = game_.open(attack, nullptr, node, history);
    if (ruling && ruling->reached) throw Contradiction("in spelling out a defence");
    for (int index = 0; index < node.size; ++index) {
      if ((node.unanswered & node.move(index)) != 0) step.plans.push_back(answer(node, index));
    }
    // Every cell outside the zone goes to the attacker.
    const Word given = attack.empty() & ~game_.payload(node, ProofNumbers::shown(false));
    step.attacker = attack.attacker;
    step.defender = attack.defender & ~given;
    step.uses_own_lines = attack.defender_has_lines;
    step.pairs.assign(node.pairs.pairs.begin(), node.pairs.pairs.begin() + node.pairs.size);
    return step;
  }

  DefenceStep::Plan answer(Node& node, int index) {
    const Position position = Game::child(node, index);
    Node replies;
    typename Game::History history;
    game_.open(position, nullptr, replies, history);
    int reply = 0;
    while (reply < replies.size && !written_.contains(Game::key(Game::child(replies, reply))))
      ++reply;
    if (reply == replies.size) reply = prover_.solve(position, job_).child;
    if (reply < 0) throw Contradiction("in spelling out a defence");

    const Written next = written(Game::child(replies, reply));
    game_.absorb(replies, reply, {ProofNumbers::shown(false), next.zone}, history);
    const auto holds = ProofNumbers::shown(true);
    game_.absorb(node, index, {holds, game_.payload(replies, holds)}, history);
    const auto& symmetries = game_.symmetries();
    return {{first_index(symmetries.undo(node.symmetry(index), replies.move(reply)))},
            next.number,
            symmetries.combined(node.symmetry(index), replies.symmetry(reply))};
  }

  Game game_;
  Prover& prover_;
  Job& job_;
  const DefenceSink& sink_;
  std::unordered_map<Key, Written, typename Game::Table::Hash> written_;
};

}  // namespace inarow
