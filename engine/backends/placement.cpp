#include "core/games/placement/attack_game.hpp"
#include "core/games/placement/defence_walk.hpp"
#include "core/games/placement/threats/move_chooser.hpp"
#include "core/games/placement/threats/planner.hpp"
#include "core/games/placement/threats/quiet_move_game.hpp"
#include "core/games/placement/threats/win_walk.hpp"
#include "engine/backends/placement/open_board_source.hpp"
#include "engine/backends/placement/strategy_source.hpp"
#include "engine/backends/proof_number.hpp"
#include "engine/backends/shapes.hpp"
#include "engine/families.hpp"

namespace inarow {
namespace {

std::size_t killer_bytes(const Setup& setup) {
  return has_open_board(setup.rules) ? std::min<std::size_t>(setup.memory / 256, 1 << 22) : 0;
}

/// Every question is whether an attack succeeds.
template <BitWord Word, class Game = AttackGame<Word>>
class AttackBackend final : public ProofNumberBackend<Game>,
                            public MoveSource,
                            public StrategySource,
                            public OpenBoardSource,
                            public Resumable {
  using ProofNumberBackend<Game>::game_, ProofNumberBackend<Game>::team_;
  static constexpr Score kWin{1};
  static_assert(ProvesFacts<Game> && ProvesFacts<QuietMoveGame<Word, NodeCounter>>);

 public:
  explicit AttackBackend(const Setup& setup)
      : ProofNumberBackend<Game>(
            Game(setup.rules, PlacementTechniques::Switches(setup.switched_off)), setup,
            killer_bytes(setup)) {
    if (has_open_board(setup.rules)) threats_.emplace(setup.rules, killer_bytes(setup));
  }

  Bounds bounds(const Board& board) const override {
    const LineAnalysis<Word> analysis(game_.map(), AttackPosition<Word>::of(board, kWin));
    const auto win_in = [&](int plies) { return Score::win_in(plies, board.empty_cells()); };
    if (analysis.attacking.threats() != 0) return Bounds::exactly(win_in(1));
    if (without_first(analysis.defending.threats()) != 0) return Bounds::exactly(-win_in(2));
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

  std::vector<Move> candidates(const Board& board, Score target) const override {
    const std::vector<Move> moves =
        game_.moves_worth_trying(AttackPosition<Word>::of(board, target));
    return moves.empty() ? board.moves() : moves;
  }

  std::size_t room_for_facts() const override { return team_.capacity() / 2; }

  /// A board's bounds are left to the store: they have no zone, and the search meets few boards.
  void learn(const Fact& fact) override {
    const auto found = fact.of_family ? fact.of_family->as<AttackResult>() : std::nullopt;
    if (!found) return;
    const AttackResult& result = *found;
    const auto attack = AttackPosition<Word>::of(result);
    const auto numbers = ProofNumbers::shown(result.attacker_wins == result.attacker_moves);
    team_.learn(attack.key(), {numbers, static_cast<Word>(result.zone)}, fact.nodes);
    if (threats_ && result.attacker_wins && result.defender_has_lines)
      team_.learn(QuietMoveGame<Word, NodeCounter>::key({attack}), {numbers, attack.empty()},
                  fact.nodes);
  }

  void clear() override {
    team_.clear();
    if (threats_) threats_->killers.clear();
  }

  std::optional<Move> proved_move(const Board& board, Score target, Job& job) override {
    if (target <= bounds(board).lower) return std::nullopt;
    const auto settled = settle(board, target, job);
    const Word move = settled.answer.succeeds ? game_.move_in(settled) : 0;
    return move != 0 ? std::optional(Move{first_index(move)}) : std::nullopt;
  }

  /// Where every move is a threat, no time is lost. A double threat is the first to be found.
  std::optional<Move> quick_win(const Board& board) const override {
    const std::vector<Move> threats = win_by_threats(board);
    return threats.empty() ? std::nullopt : std::optional(threats.front());
  }

  std::vector<Move> win_by_threats(const Board& board) const override {
    return inarow::win_by_threats(game_.map(), board);
  }

  bool plans_attacks() const override { return threats_.has_value(); }

  std::optional<AttackPlan> plan_attack(const Board& board, bool after_pass, Job& job) override {
    // A plan against a pass saves the most, and is worth the most nodes.
    const std::uint64_t nodes = after_pass ? 1 << 15 : 1 << 11;
    const auto attack = after_pass ? AttackPosition<Word>::of(board, kWin.to_refute()).after(0)
                                   : AttackPosition<Word>::of(board, kWin);
    NodeCounter stats(job);
    Planner planner(*threats_, team_.table(), stats);
    return stats.try_within(nodes, [&] { return planner.plan_for({attack}); })
        .value_or(std::nullopt);
  }

  bool walk_defence(const Board& board, Job& job, const DefenceSink& sink) override {
    const auto attack = AttackPosition<Word>::of(board, kWin);
    const bool is_exact = board.rules().exact;
    if (is_exact &&
        (has_overline(game_.map(), attack) || team_.solve(attack.blocking_only(), job).succeeds))
      return false;
    DefenceWalk<Word, ProofTeam<Game>>(game_, team_, job, sink)
        .walk_from(attack, !is_exact && settle(board, kWin, job).attack.defender_has_lines);
    return true;
  }

  bool searches_open_board() const override { return threats_ && game_.uses(OpenBoardThreats{}); }

  std::optional<ForcedWin> forced_win(const Board& board, Stone winner, Job& job) override {
    const Score target = winner == board.to_move() ? kWin : kWin.to_refute();
    return team_.with_table(job, [&](auto& table) {
      NodeCounter stats(job);
      return WinWalk(*threats_, table, stats).win_from(AttackPosition<Word>::of(board, target));
    });
  }

  std::optional<Advice> advise(const Board& board, Job& job) override {
    NodeCounter stats(job);
    MoveChooser chooser(*threats_, team_.table(), stats, board);
    try {
      chooser.run();
    } catch (const Stopped&) {
      // Its choice so far stands.
    }
    if (!chooser.best()) return std::nullopt;
    return Advice{*chooser.best(), chooser.is_win()};
  }

 private:
  SettledAttack<Word> settle(const Board& board, Score target, Job& job) {
    const auto by_threats = [&](const AttackPosition<Word>& attack) {
      return team_.solve_by(job, [&](auto& table, auto& stats, auto schedule) {
        const QuietMoveGame game(*threats_, table, stats);
        const bool succeeds =
            ProofNumberSearch(game, table, stats, schedule).solve({attack}).succeeds;
        return ProofAnswer{succeeds, succeeds && attack.attacker_moves ? game.winning_move() : -1};
      });
    };
    return settle_attack(game_, team_, by_threats, board, target, job);
  }

  std::optional<ThreatRules<Word>> threats_;
};

}  // namespace

Family placement_family() {
  const auto make = [](const Setup& setup) -> std::unique_ptr<Backend> {
    if (!setup.rules.is_free_placement() || setup.algorithm.root != Root::null_windows)
      return nullptr;
    return with_word_for(setup.rules.cells(), [&]<class Word>(Word) -> std::unique_ptr<Backend> {
      if constexpr (is_built(kShapeOf<Word>)) return std::make_unique<AttackBackend<Word>>(setup);
      refuse_unbuilt(kShapeOf<Word>);
    });
  };
  return {"placement",
          make,
          PlacementTechniques::kAll,
          {{"tictactoe"},
           {"5x2,k=3"},
           {"4x4,k=4", 10},
           {"6x5,k=4", 9},
           {"10x7,k=5", 8},
           {"9x1,k=2,exact"},
           {"6x5,k=3,exact", 8}},
          "mnk",
          {{Symmetry::kName, "mnk-hard"},
           {OtherAttacks::kName, "9x7-hard"},
           {OpenBoardThreats::kName, "11x11-hard"}}};
}

}  // namespace inarow
