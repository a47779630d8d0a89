// Each rule and key reduction of free placement, alone, against the referee.

#include <gtest/gtest.h>

#include <map>
#include <unordered_map>

#include "core/games/placement/attack_game.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/samples.hpp"
#include "verify/checker/symmetry.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::test {
namespace {

using CellBits = std::uint64_t;
using AnyAttack = AttackPosition<CellBits>;
using Attacks = AttackGame<CellBits>;
constexpr Score kAnyWin{1};

/// Plain minimax on attacks, for the simplified ones that are no board that the referee could take.
/// It is itself compared with the referee on all the others.
class AttackOracle {
 public:
  explicit AttackOracle(const Rules& rules) {
    for (const auto& cells : referee::lines_of(referee_game(rules))) {
      lines_.push_back(0);
      for (const int cell : cells) lines_.back() |= bit<CellBits>(cell);
    }
  }

  bool attacker_wins(const AnyAttack& attack) {
    if (has_line(attack.attacker & ~attack.defender)) return true;
    if (attack.defender_has_lines && has_line(attack.defender & ~attack.attacker)) return false;
    if (attack.empty() == 0 || attack.moves_left == 0) return false;
    const auto key = Attacks::key(attack);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    bool wins = !attack.attacker_moves;
    for (CellBits rest = attack.empty(); rest != 0 && wins != attack.attacker_moves;
         rest = without_first(rest)) {
      wins = attacker_wins(attack.after(first_of(rest)));
    }
    return known_[key] = wins;
  }

  /// A few empty cells, and stones only where they make a line of either side's lack two or more of
  /// those. The rules meet each other far more often here than in a game.
  AnyAttack random_tangle(int empty_cells, std::mt19937_64& random) const {
    const auto any_line = [&] { return lines_[random() % lines_.size()]; };
    CellBits empty = 0;
    while (count(empty) < empty_cells) empty |= first_of(any_line() & random());
    const auto moves_left = random() % 4 == 0 ? 2 + random() % 4 : AnyAttack::kAnyNumber;
    AnyAttack tangle{empty, empty, static_cast<std::uint8_t>(moves_left), random() % 2 == 0,
                     true,  20};
    for (std::size_t tries = 0; tries < 2 * lines_.size(); ++tries) {
      const CellBits line = any_line();
      AnyAttack more = tangle;
      (random() % 3 == 0 ? more.defender : more.attacker) |= line;
      if (count(line & empty) >= 2 && more.empty() == empty && !has_line(more.attacker & ~empty) &&
          !has_line(more.defender & ~empty)) {
        tangle = more;
      }
    }
    return tangle;
  }

 private:
  bool has_line(CellBits stones) const {
    return std::any_of(lines_.begin(), lines_.end(),
                       [&](CellBits line) { return (line & ~stones) == 0; });
  }

  std::vector<CellBits> lines_;
  std::unordered_map<Attacks::Table::Key, bool, Attacks::Table::Hash> known_;
};

class PlacementTrial {
 public:
  explicit PlacementTrial(const Rules& rules)
      : game_(rules), oracle_(rules), judge_(referee_game(rules)) {}

  /// A rule can err only by claiming too much, so the targets at the score are the sharpest.
  void check(const Board& board, Score score) {
    for (const Score target : {score, score.next(), Score{0}, kAnyWin}) {
      const AnyAttack attack = AnyAttack::of(board, target);
      const bool wins = (score >= target) == attack.attacker_moves;
      ASSERT_EQ(oracle_.attacker_wins(attack), wins);
      ASSERT_TRUE(!wins || oracle_.attacker_wins(attack.blocking_only()));
      check_attack(attack, wins);
    }
    const AnyAttack relaxed = AnyAttack::of(board, kAnyWin).blocking_only();
    check_attack(relaxed, oracle_.attacker_wins(relaxed));
    check_domination(board);
  }

  void check_tangle(std::mt19937_64& random) {
    const AnyAttack tangle = oracle_.random_tangle(6 + static_cast<int>(random() % 4), random);
    check_attack(tangle, oracle_.attacker_wins(tangle));
  }

  std::map<std::string, int> uses;

 private:
  void expect(const char* rule, bool is_right) {
    ++uses[rule];
    ASSERT_TRUE(is_right) << rule;
  }

  void check_attack(const AnyAttack& attack, bool wins) {
    check_search(attack, wins);
    LineAnalysis<CellBits> analysis(game_.map(), attack);
    if ((analysis.attacking.threats() | analysis.defending.threats()) != 0) return;
    analysis.weigh();
    if (analysis.attack.empty() != attack.empty())
      expect("dead cells", oracle_.attacker_wins(analysis.attack) == wins);
    if (!attack.attacker_moves) return check_defence(analysis);

    if (Potential::is_too_weak(analysis)) expect("potential", !wins);
    if (Pairs<CellBits> pairs;
        PairingSearch(analysis.attacking, attack.empty(), CellBits{0}).find(pairs)) {
      expect("pairing", !wins && count(pairs.cells) == 2 * pairs.size);
      if (pairs.size < analysis.attacking.size()) ++uses["shared pairs"];
    }
    if (ForcingTests forcing(game_.map(), analysis); forcing.attacker_wins(1000)) {
      AnyAttack in_time = attack;
      in_time.moves_left = forcing.search.length() + 1;
      expect("forcing", wins && oracle_.attacker_wins(in_time));
    }
    check_moves_met<ReplyPairing>(analysis);
    check_moves_met<CounterForcing>(analysis);
    if (Pairs<CellBits> pairs; analysis.exchange(pairs))
      expect("exchanges", oracle_.attacker_wins(analysis.attack) == wins);
  }

  template <class Rule>
  void check_moves_met(const LineAnalysis<CellBits>& analysis) {
    const AnyAttack& attack = analysis.attack;
    if (attack.empty() == 0) return;
    Attacks::Node node;
    node.simplified = attack;
    node.moves = attack.empty();
    ForcingTests forcing(game_.map(), analysis);
    Rule::settle(analysis, node, forcing, kFittedWeights[kShortLines][1]);
    for_each_cell(attack.empty() & ~node.moves, [&](int cell) {
      expect(Rule::kName, !oracle_.attacker_wins(attack.after(bit<CellBits>(cell))));
    });
  }

  void check_defence(const LineAnalysis<CellBits>& analysis) {
    const AnyAttack& attack = analysis.attack;
    for (const CellBits line : analysis.defending) {
      const CellBits lesser = analysis.dominated_end(line);
      if (lesser == 0) continue;
      expect("the defender's exchange",
             oracle_.attacker_wins(attack.after(line ^ lesser)) == oracle_.attacker_wins(attack));
    }
    ForcingSearch forcing(game_.map());
    CountedAttack<CellBits> counted;
    counted.set_to(game_.map(), attack);
    for (CellBits blocks = attack.empty();; blocks = without_first(blocks)) {
      if (forcing.wins(counted.view(), 1000, blocks != 0 ? first_index(blocks) : -1)) {
        for (CellBits rest = (attack.empty() & ~forcing.zone(counted.view())) | first_of(blocks);
             rest != 0; rest = without_first(rest)) {
          expect("the zone of a forcing win", oracle_.attacker_wins(attack.after(first_of(rest))));
        }
      }
      if (blocks == 0) return;
    }
  }

  /// It keeps the exact score.
  void check_domination(const Board& board) {
    LineAnalysis<CellBits> analysis(game_.map(), AnyAttack::of(board, kAnyWin));
    analysis.weigh();
    const auto score_after = [&](CellBits move) {
      return -judge_.score(referee::Referee::play(referee_position(board), first_index(move)));
    };
    for (CellBits rest = analysis.attack.empty() & ~analysis.undominated(); rest != 0;
         rest = without_first(rest)) {
      const CellBits better = analysis.dominating(first_of(rest)) & analysis.undominated();
      expect("domination", better != 0 && score_after(better) >= score_after(rest));
    }
  }

  /// All the rules together, with the images and the zones that the table is left with.
  void check_search(const AnyAttack& attack, bool wins) {
    Job job;
    NodeCounter stats(job);
    expect("the search", ProofNumberSearch(game_, table_, stats).solve(attack).succeeds ==
                             (wins == attack.attacker_moves));
    Attacks::Node node;
    Attacks::History history;
    if (game_.open(attack, nullptr, node, history)) return;
    for (int index = 0; index < node.size; ++index) {
      AnyAttack child = Attacks::child(node, index);
      if (node.symmetry(index) != 0) {
        expect("symmetry", oracle_.attacker_wins(child) ==
                               oracle_.attacker_wins(node.simplified.after(node.move(index))));
      }
      const auto record = table_.find(Attacks::key(child));
      if (!record || (child.attacker_moves ? record->numbers.disproof : record->numbers.proof) != 0)
        continue;
      child.defender &= ~(child.empty() & ~record->payload);
      expect("the zone of a defence", !oracle_.attacker_wins(child));
    }
  }

  Attacks game_;
  Attacks::Table table_{1 << 16};
  AttackOracle oracle_;
  referee::Referee judge_;
};

struct PlacementGround : GameSample {
  std::vector<const char*> rules;  // that must come into play here
};

class PlacementRules : public testing::TestWithParam<PlacementGround> {};

TEST_P(PlacementRules, EachAloneAgreesWithTheReferee) {
  const Rules rules = parse_game(GetParam().game);
  PlacementTrial trial(rules);
  for (const auto& [board, score] : unfinished_positions(rules, GetParam().empty_cells)) {
    trial.check(board, score);
    ASSERT_FALSE(HasFailure()) << describe(board);
  }
  for (const char* rule : GetParam().rules) EXPECT_GT(trial.uses[rule], 0) << rule;
}

INSTANTIATE_TEST_SUITE_P(
    Quick, PlacementRules,
    testing::Values(PlacementGround{{"tictactoe"},
                                    {"potential", "pairing", "forcing", "domination", "symmetry",
                                     "reply_pairing", "counter_forcing", "the zone of a defence"}},
                    PlacementGround{{"5x2,k=3"}, {"dead cells", "shared pairs"}},
                    PlacementGround{{"10x1,k=4"}, {"shared pairs", "exchanges"}},
                    PlacementGround{{"2x2x2,k=2"}, {"the search"}},
                    PlacementGround{
                        {"6x5,k=4", 9},
                        {"forcing", "shared pairs", "reply_pairing", "counter_forcing"}},
                    PlacementGround{{"4x4x2,k=4", 9}, {"pairing", "exchanges"}}),
    name_of_game);
INSTANTIATE_TEST_SUITE_P(
    Slow, PlacementRules,
    testing::Values(PlacementGround{{"4x3,k=3"},
                                    {"exchanges", "the defender's exchange",
                                     "the zone of a forcing win"}},
                    PlacementGround{{"4x4,k=4", 10}, {"potential", "pairing", "symmetry"}},
                    PlacementGround{{"7x7,k=5", 9}, {"dead cells", "domination"}}),
    name_of_game);

TEST(Tangles, AgreeWithMinimax_Slow) {
  for (const char* game : {"qubic", "3x3x3,k=3", "6x6,k=4"}) {
    std::mt19937_64 random(1);
    for (int round = 0; round < (is_thorough() ? 300 : 3); ++round) {
      PlacementTrial trial(parse_game(game));
      for (int index = 0; index < 1000; ++index) {
        trial.check_tangle(random);
        ASSERT_FALSE(HasFailure()) << game << ", round " << round << ", tangle " << index;
      }
    }
  }
}

TEST(AllSymmetries, KeepTheLinesAndAreAsManyAsPublished) {
  const std::map<std::string, std::size_t> counts{
      {"qubic", 192}, {"4x4,k=4", 32},   {"4x4,k=3", 8},    {"7x7,k=5", 8},
      {"8x4,k=4", 4}, {"3x3x3,k=3", 48}, {"4x1x4,k=4", 32}, {"4x4x4,k=4,gravity", 8}};
  for (const auto& [game, expected] : counts) {
    const proof::Rules rules(checker_game(parse_game(game)));
    const std::vector<Cells> images = all_symmetries_of(parse_game(game));
    EXPECT_EQ(images.size(), expected) << game;
    EXPECT_TRUE(std::is_sorted(images.front().begin(), images.front().end())) << game;
    for (const Cells& image : images) ASSERT_TRUE(proof::is_symmetry(rules, image)) << game;
  }
}

}  // namespace
}  // namespace inarow::test
