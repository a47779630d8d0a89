#pragma once

#include <algorithm>
#include <vector>

#include "core/placement/attack_game.hpp"
#include "engine/backend.hpp"
#include "engine/defence_walk.hpp"
#include "parallel/proof_team.hpp"

namespace inarow {

/// `best` and `dfpn` for free placement: every question is whether an attack succeeds.
template <BitWord Word>
class AttackBackend final : public Backend {
  using Game = AttackGame<Word>;
  using Position = Attack<Word>;

 public:
  explicit AttackBackend(const Setup& setup)
      : game_(setup.rules),
        team_(game_, setup.workers, setup.table_bytes(Game::Table::kBytesPerEntry)) {}

  Bounds bounds(const Board& board) const override {
    const Survey<Word> survey(game_.map(), Position::of(board, kWin));
    const auto win_in = [&](int plies) { return Score::win_in(plies, board.empty_cells()); };
    if (survey.attacking.threats() != 0) return Bounds::exactly(win_in(1));
    if (without_first(survey.defending.threats()) != 0) return Bounds::exactly(-win_in(2));
    return {-win_in(4), win_in(3)};
  }

  /// Who wins comes first, since the rules that ignore time do most. Then the winner gets one more
  /// move at a time: a search costs far more with each, so only the last two count.
  Score next_target(Bounds known, int /*empty_cells*/) const override {
    if (known.lower >= kWin) return known.upper;
    if (known.upper < Score{0}) return known.lower.next();
    return std::min(kWin, known.upper);
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    return settle(board, window.upper, job).answer.succeeds ? window.upper : window.lower;
  }

  std::optional<Move> proved_move(const Board& board, Score target, Job& job) override {
    if (target <= bounds(board).lower) return std::nullopt;
    const auto [attack, answer] = settle(board, target, job);
    const Word move = answer.succeeds ? move_in(attack, answer) : 0;
    return move != 0 ? std::optional(Move{first_index(move)}) : std::nullopt;
  }

  std::vector<Move> forcing_win(const Board& board) const override {
    ForcingSearch<Word> forcing(game_.map());
    std::vector<Move> moves;
    Survey<Word> survey(game_.map(), Position::of(board, kWin));
    survey.weigh();
    if (survey.attacking.threats() != 0 || !forcing.wins(survey, 0, kPatientSteps)) return moves;
    for (int index = 0; index < forcing.length(); ++index)
      moves.push_back({first_index(forcing.move(index))});
    return moves;
  }

  bool walk_defence(const Board& board, Job& job, const DefenceSink& sink) override {
    DefenceWalk<Word>(game_, team_, job, sink)
        .walk_from(Position::of(board, kWin), settle(board, kWin, job).attack.defender_has_lines);
    return true;
  }

  double table_fill() const override { return team_.fill(); }
  void clear() override { team_.clear(); }

 private:
  static constexpr Score kWin{1};

  /// Far more than the search gives itself, since each win by threats shortens a proof.
  static constexpr int kPatientSteps = 1 << 12;

  /// The answer for the side to move, and the attack that gave it.
  struct Verdict {
    Position attack;
    ProofAnswer answer;
  };

  /// One of the searches that might settle a question.
  struct Approach {
    Position attack;
    bool wants_win;  // what its attacker must do, to settle it
    int priority;
    bool is_spent = false;
  };

  /// An attack also fails if it fails against blocking alone, or if the defender's own attack wins.
  /// Either can be far easier to show, so they take turns with it, for ever more nodes.
  Verdict settle(const Board& board, Score target, Job& job) {
    const Position attack = Position::of(board, target);
    const auto in_full = [&] { return Verdict{attack, team_.solve(attack, job)}; };
    if (attack.is_timed()) return in_full();

    const Position counter = Position::of(board, target.to_refute());
    const auto [is_sparse, leads] = first_look(attack);
    std::array<Approach, 3> approaches{{{attack, true, leads ? 8 : 2},
                                        {attack.blocking_only(), false, is_sparse ? 128 : 1},
                                        {counter, true, leads ? 1 : 8}}};
    auto& [itself, by_blocking, by_counter] = approaches;
    for (std::uint64_t nodes = 32; !by_blocking.is_spent || !by_counter.is_spent; nodes *= 2) {
      for (Approach& each : approaches) {
        if (each.is_spent) continue;
        const auto answer =
            job.try_within(nodes * each.priority, [&] { return team_.solve(each.attack, job); });
        if (!answer) continue;
        if (&each == &itself ||
            (answer->succeeds == each.attack.attacker_moves) == each.wants_win) {
          return {each.attack, *answer};
        }
        each.is_spent = true;
      }
    }
    return in_full();
  }

  /// Two guesses: whether the attacker's lines are few enough to block them all, as they are on 8x8
  /// with k = 5 and are not on 5x5 with k = 4; and whether it is ahead, counting the move as a
  /// tenth.
  std::pair<bool, bool> first_look(const Position& attack) const {
    Survey<Word> survey(game_.map(), attack);
    survey.weigh();
    return {survey.potential * 17 < Survey<Word>::kWhole * count(attack.empty()),
            survey.potential * (attack.attacker_moves ? 11 : 10) >=
                survey.defence * (attack.attacker_moves ? 10 : 11)};
  }

  /// The move with which the side to move succeeds, or none if any will do.
  Word move_in(const Position& attack, ProofAnswer answer) const {
    typename Game::Node node;
    typename Game::History history;
    game_.open(attack, nullptr, node, history);
    // The search has played its exchanges, so on the real board they come first.
    if (node.first_move != 0 || answer.child < 0) return node.first_move;
    return node.move(answer.child);
  }

  Game game_;
  ProofTeam<Game> team_;
};

}  // namespace inarow
