#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/proofs.hpp"
#include "verify/checker/checker.hpp"
#include "verify/checker/pairing.hpp"
#include "verify/prover/player.hpp"
#include "verify/prover/prover.hpp"
#include "verify/prover/witness_search.hpp"

namespace inarow::test {
namespace {

using Words = std::vector<std::string>;
using Proof = std::vector<Words>;

Proof parse(std::string_view text) {
  Proof lines;
  for (const std::string_view line : split(text, "\n")) {
    const auto words = split(line);
    lines.emplace_back(words.begin(), words.end());
  }
  return lines;
}

std::string text_of(const Proof& lines) {
  std::string text;
  for (const Words& words : lines) text += fmt::format("{}\n", fmt::join(words, " "));
  return text;
}

Proof prove(Engine& solver, const Board& board) {
  std::string text;
  ProofSummary summary;
  write_proof(
      solver, board, {}, [&](std::string_view piece) { text += piece; }, summary);
  EXPECT_EQ(summary.bytes, text.size());
  return parse(text);
}

struct Verdict {
  std::optional<proof::Claim> proved;
  std::string flaw;
};

Verdict check(const Proof& lines) {
  proof::Checker checker;
  try {
    read_whole(checker, text_of(lines));
    return {checker.claim(), ""};
  } catch (const std::runtime_error& error) {
    return {std::nullopt, error.what()};
  }
}

std::string_view result_of(int score) { return result_name(Bounds::exactly({score})); }

/// Referees that keep their scores from one question to the next.
class Referees {
 public:
  int score(const proof::Game& game, const referee::Position& position) {
    const auto name = std::tuple(game.width, game.height, game.depth, game.k, game.gravity,
                                 game.misere, game.exact);
    const referee::Game rules{game.width,   game.height, game.depth, game.k,
                              game.gravity, game.misere, game.exact};
    return by_game_.try_emplace(name, rules).first->second.score(position);
  }

 private:
  std::map<std::tuple<int, int, int, int, bool, bool, bool>, referee::Referee> by_game_;
};

class Proofs : public testing::TestWithParam<Sample> {
 protected:
  Rules rules_ = parse_game(GetParam().game);
  Engine solver_{rules_, {.threads = 1, .memory = 1 << 20}};
  std::mt19937_64 random_{1};
  Referees referees_;

  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string any_cell() { return std::to_string(below(rules_.cells())); }

  void alter_a_word(Words& words) {
    std::string& word = words[below(words.size())];
    const std::size_t colon = below(2) == 0 ? word.find_first_of(":,") : word.find_last_of(":,");
    if (word == "blocks" || word == "defends") {
      word = word == "blocks" ? "defends" : "blocks";
    } else if (colon != word.npos) {
      word =
          below(2) == 0 ? word.substr(0, colon + 1) + any_cell() : any_cell() + word.substr(colon);
    } else if (std::ssize(word) == rules_.cells()) {
      word[below(word.size())] = ".xo-"[below(4)];
    } else {
      word = any_cell();
    }
  }

  void alter_the_game(Words& game) {
    if (below(3) == 0) std::swap(game[1], game[2 + below(2)]);
    if (below(3) == 0) game[4] = std::to_string(rules_.k + (below(2) == 0 ? 1 : -1));
    if (below(3) == 0) game.resize(5);
    if (below(3) == 0) game.emplace_back(below(2) == 0 ? "gravity" : "misere");
  }

  /// The strategies are renamed to fit, so that it is their lemmas that must fail.
  void alter_the_claim(Proof& lines) {
    Words& claim = lines[2];
    if (below(4) == 0) claim[2] = claim[2] == "x" ? "o" : "x";
    claim[3] = result_of(static_cast<int>(below(3)) - 1);
    const auto goals = proof::goals_of({{}, claim[1], claim[2][0], claim[3]});
    std::vector<Proof> strategies;
    Proof altered;
    for (const Words& words : lines) {
      if (words[0] == "strategy") strategies.emplace_back();
      if (words[0] != "end") (strategies.empty() ? altered : strategies.back()).push_back(words);
    }
    for (const proof::Goal goal : goals) {
      Proof strategy = strategies[below(strategies.size())];
      strategy[0] = {"strategy", std::string(1, goal.player), goal.must_win ? "wins" : "holds"};
      altered.insert(altered.end(), strategy.begin(), strategy.end());
    }
    altered.push_back({"end"});
    lines = altered;
  }

  void damage(Proof& lines) {
    const auto line = lines.begin() + 2 + static_cast<int>(below(lines.size() - 2));
    switch (below(8)) {
      case 0:
        return alter_a_word(*line);
      case 1:
        return void(line->erase(line->begin() + static_cast<int>(below(line->size()))));
      case 2:
        return line->push_back(below(2) == 0 ? any_cell() : any_cell() + ':' + any_cell());
      case 3:
        return void(lines.erase(line));
      case 4:  // A lemma may now rest on a later one.
        return std::swap(*line, lines[2 + below(lines.size() - 2)]);
      case 5:
        *line = {line->front(), std::array{"pairing", "follow-up", "blocks", "defends"}[below(4)]};
        return;
      case 6:
        return alter_the_game(lines[1]);
      default:
        return alter_the_claim(lines);
    }
  }

  /// The claim, and every lemma that is about one board.
  void expect_true(const Proof& lines, const proof::Claim& claim) {
    ASSERT_EQ(result_of(referees_.score(claim.game, {claim.board, claim.to_move})), claim.result)
        << text_of(lines);
    const Words* strategy = nullptr;
    for (const Words& words : lines) {
      if (!words.empty() && words[0] == "strategy") strategy = &words;
      if (words.empty() || std::ssize(words[0]) != rules_.cells() || &words == strategy) continue;
      if (words[0].find_first_not_of(".xo") != std::string::npos) continue;
      // A pattern may have more stones than play could reach, and even a line.
      if (words[1] == "blocks" || words[1] == "defends") continue;
      const int score =
          -referees_.score(claim.game, {words[0], proof::opponent_of((*strategy)[1][0])});
      ASSERT_GE(score, (*strategy)[2] == "wins" ? 1 : 0) << words[0] << '\n' << text_of(lines);
    }
  }
};

TEST_P(Proofs, AreAcceptedAndSayWhatTheRefereeSays) {
  for (const int empty_cells : {GetParam().empty_cells, 5, 1}) {
    for (const Case& each : random_cases(rules_, 12, empty_cells)) {
      for (const Board& board : {each.board, each.board.after(each.board.moves().front())}) {
        const Proof lines = prove(solver_, board);
        const Verdict verdict = check(lines);
        ASSERT_TRUE(verdict.proved) << verdict.flaw << '\n' << text_of(lines);
        EXPECT_EQ(verdict.proved->board, referee_position(board).cells);
        expect_true(lines, *verdict.proved);
      }
    }
  }
}

TEST_P(Proofs, OnceDamagedAreRefusedOrStillTrue) {
  int refused = 0;
  for (const Case& each : random_cases(rules_, 6, GetParam().empty_cells)) {
    const Proof whole = prove(solver_, each.board);
    for (int trial = 0; trial < 150; ++trial) {
      Proof lines = whole;
      damage(lines);
      const Verdict verdict = check(lines);
      refused += verdict.proved ? 0 : 1;
      if (verdict.proved) expect_true(lines, *verdict.proved);
    }
  }
  EXPECT_GT(refused, 450);
}

INSTANTIATE_TEST_SUITE_P(Games, Proofs,
                         testing::Values(Sample{"tictactoe", 8}, Sample{"3x3,k=3,misere", 8},
                                         Sample{"4x4,k=4", 8}, Sample{"4x3,k=3", 8},
                                         Sample{"3x3x2,k=3", 8}, Sample{"4x4,k=3,gravity", 10},
                                         Sample{"5x4,k=4,gravity", 11}, Sample{"connect4", 11},
                                         Sample{"4x3,k=3,gravity,misere", 9},
                                         Sample{"4x3x2,k=4,gravity", 9}),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(Slow, Proofs,
                         testing::Values(Sample{"5x5,k=4", 10}, Sample{"6x6,k=5", 10},
                                         Sample{"5x5,k=4,gravity", 11}, Sample{"6x3,k=3,exact", 8}),
                         name_of_game);

TEST(Claims, NameGamesAndPositionsAsTheSolverDoes) {
  for (const char* game :
       {"tictactoe", "connect4", "qubic", "scorefour", "gomoku", "3x3,k=3,misere",
        "4x3x2,k=3,gravity,misere", "1x1x3,k=2", "gomoku,exact"}) {
    const Rules rules = parse_game(game);
    const Board board = Board(rules).after(Board(rules).moves().back());
    const proof::Claim claim{checker_game(rules), referee_position(board).cells, 'o', "draw"};
    EXPECT_EQ(proof::name_of(claim.game), game_name(rules));
    EXPECT_EQ(proof::position_of(claim), Notation::board_word(board));
    EXPECT_EQ(proof::Rules(claim.game).lines().size(),
              referee::lines_of(referee_game(rules)).size());
  }
}

TEST(Proof, CutOffAnywhereIsRefused) {
  Engine solver(Rules::tictactoe());
  const std::string text = text_of(prove(solver, Board(Rules::tictactoe())));
  for (std::size_t length = 0; length + 1 < text.size(); ++length) {
    EXPECT_FALSE(check(parse(text.substr(0, length))).proved) << length;
  }
}

TEST(Proof, CannotRestOnItselfOrOnAFalseSymmetry) {
  const auto flaw_in = [](const std::string& rest) {
    return check(parse("inarow-proof 1\ngame 4 1 1 2\nclaim x... o loss\n" + rest + "root\nend"))
        .flaw;
  };
  EXPECT_THAT(flaw_in("strategy x wins\nx... answers 1:2 *:1\nxox. answers\n"),
              testing::HasSubstr("earlier lemma"));
  EXPECT_THAT(flaw_in("symmetry 1 0 2 3\nstrategy x wins\n.x.. answers 0:2 *:0\n"),
              testing::HasSubstr("not a symmetry"));
  EXPECT_THAT(flaw_in("symmetry 3 2 1 0\nstrategy x wins\n.x.. answers 0:2 *:0\n"),
              testing::HasSubstr("not proved"));
  const auto upside_down = "inarow-proof 1\ngame 1 2 1 2 gravity\nclaim .. x draw\nsymmetry 1 0";
  EXPECT_THAT(check(parse(upside_down)).flaw, testing::HasSubstr("not a symmetry"));
}

TEST(Proof, OfVersion1StillHoldsAndHasNoPatterns) {
  const std::string start = "game 3 3 1 3\nclaim ...ox.... x win\nstrategy x wins\n";
  const std::string by_answers =
      "xx.ox...o answers 2:7 *:2\nx..ox.... answers 8:1 *:8\nroot 0\nend";
  EXPECT_TRUE(check(parse("inarow-proof 1\n" + start + by_answers)).proved);
  const std::string by_threats = "x..ox.... answers *:8 1\nroot 0\nend";
  EXPECT_TRUE(check(parse("inarow-proof 2\n" + start + by_threats)).proved);
  EXPECT_FALSE(check(parse("inarow-proof 1\n" + start + by_threats)).proved);
  EXPECT_THAT(
      check(parse("inarow-proof 1\ngame 3 1 1 3\nclaim ... x draw\nstrategy x holds\nx.. blocks"))
          .flaw,
      testing::HasSubstr("version 2"));
}

TEST(Proof, OfEmptyBoardsWithManyPatternsAndSequencesHolds) {
  for (const auto& [game, result] :
       {std::pair{"5,5,4", "draw"}, {"7,6,5", "draw"}, {"6,5,4", "win"}, {"9x8,k=7", "draw"}}) {
    Engine solver(parse_game(game), {.memory = 1 << 20});
    const Verdict verdict = check(prove(solver, Board(parse_game(game))));
    ASSERT_TRUE(verdict.proved) << game << ": " << verdict.flaw;
    EXPECT_EQ(verdict.proved->result, result) << game;
  }
}

// With random pairs, and plans that lead to random boards which the referee says are held.
TEST(Patterns, ThatAreAcceptedKeepTheirPromise) {
  const Rules game = parse_game("tictactoe");
  const proof::Rules rules(checker_game(game));
  std::vector<Case> cases = whole_game(game);
  std::erase_if(cases, [](const Case& each) {
    return each.board.is_finished() || each.board.to_move() != Stone::x;
  });
  std::deque<proof::Pattern> held;
  for (const Case& each : cases) {
    if (each.score <= Score{0}) held.push_back({referee_position(each.board).cells, true});
  }
  std::mt19937_64 random(1);
  int accepted = 0;
  for (const Case& each : cases) {
    proof::Lemma lemma{'o', proof::Lemma::Kind::defends, referee_position(each.board).cells};
    for (int number = 1; number <= std::ssize(held); ++number) {
      const proof::Board& next = held[number - 1].board;
      if (2 * std::ranges::count(next, 'o') != each.board.stones() + 2 || random() % 4 != 0)
        continue;
      for (int cell = 0; cell < 9; ++cell) {
        if (next[cell] == 'o' && lemma.board[cell] == '.') lemma.plans.push_back({cell, number, 0});
      }
    }
    if (random() % 2 == 0) lemma.pairs.emplace_back(random() % 9, random() % 9);
    proof::Work work;
    if (proof::flaw_in_pattern(rules, lemma, held, {}, work)) continue;
    ++accepted;
    ASSERT_LE(each.score, Score{0}) << describe(each.board);
  }
  EXPECT_GT(accepted, 100);
}

// With random groups, most of which are flawed.
TEST(PairedAnswers, MeetOnlyMovesThatDoNotWin) {
  const Rules game = parse_game("6x2,k=4");
  const proof::Rules rules(checker_game(game));
  std::mt19937_64 random(1);
  int met = 0;
  int bent = 0;
  for (const Case& each : random_cases(game, 60, 8)) {
    const auto position = referee_position(each.board);
    const proof::Needs needs = proof::Needs::of(rules, proof::opponent_of(position.to_move),
                                                {position.cells, false}, nullptr);
    for (int round = 0; round < 3000 && !needs.opponent.empty(); ++round) {
      const auto any_cell = [&] { return each.moves[random() % each.moves.size()].move.cell; };
      proof::PairedAnswer paired{any_cell(), std::vector<Cells>(1 + random() % 2)};
      for (Cells& group : paired.groups)
        std::generate_n(std::back_inserter(group), 2 + random() % 2, any_cell);
      const proof::CellSet moves = needs.avoided_by(paired);
      for (int move = 0; move < rules.size(); ++move) {
        const auto is_threat = [](const proof::CellSet& need) { return need.count() < 2; };
        if (!moves[move] || std::ranges::any_of(needs.opponent, is_threat)) continue;
        auto after = referee::Referee::play(referee::Referee::play(position, move), paired.answer);
        proof::Pairs pairs = proof::pairs_without(paired, move);
        ASSERT_FALSE(proof::flaw_in_pairing(rules, {proof::opponent_of(after.to_move), false},
                                            after.cells, pairs));
        ++met;
        bent += std::ranges::count(paired.groups[0], move) > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(met, 1000);
  EXPECT_GT(bent, 100);
}

TEST(PairedAnswers, AreWrittenForLongLinesAndRefusedOnceDamaged) {
  const Rules rules = parse_game("7,6,5");
  Engine solver(rules, {.memory = 1 << 20});
  const std::string text = text_of(prove(solver, Board(rules)));
  const std::size_t word = text.find('=');
  ASSERT_NE(word, text.npos);
  const std::size_t second_group = text.find('/', word);
  for (const auto& [damaged, flaw] : std::vector<std::pair<std::string, const char*>>{
           {std::string(text).erase(word + 1, second_group - word), "is not met"},
           {std::string(text).insert(second_group, ",0,0"), "two cells or three"},
           {std::string(text).replace(13, 1, "2"), "need version 3"}}) {
    EXPECT_THAT(check(parse(damaged)).flaw, testing::HasSubstr(flaw));
  }
}

class Witnesses : public testing::TestWithParam<const char*> {};

// The witnesses that the prover finds, and random ones, on every position of a game.
TEST_P(Witnesses, ThatAreAcceptedKeepTheirPromise) {
  const Rules game = parse_game(GetParam());
  const proof::Rules rules(checker_game(game));
  std::mt19937_64 random(1);
  int accepted = 0;
  for (const Case& each : whole_game(game)) {
    if (each.board.is_finished()) continue;
    const auto [board, opponent] = referee_position(each.board);
    proof::Cells empty;
    for (int cell = 0; cell < game.cells(); ++cell) {
      if (board[cell] == '.') empty.push_back(cell);
    }
    for (int trial = 0; trial < 6; ++trial) {
      const proof::Goal goal{proof::opponent_of(opponent), trial % 2 == 1};
      std::shuffle(empty.begin(), empty.end(), random);
      const proof::Cells claimed(empty.begin(), empty.begin() + random() % (empty.size() / 2 + 1));
      proof::Pairs pairs;
      for (std::size_t at = 1; at < empty.size(); at += 2)
        pairs.emplace_back(empty[at - 1], empty[at]);
      if (!proof::flaw_in_follow_up(rules, goal, board, claimed) ||
          !proof::flaw_in_pairing(rules, goal, board, pairs) ||
          (trial < 2 && find_witness(rules, goal, board))) {
        ++accepted;
        ASSERT_GE(-each.score.value, goal.must_win ? 1 : 0) << describe(each.board);
      }
    }
  }
  EXPECT_EQ(accepted > 0, !game.misere);
}

INSTANTIATE_TEST_SUITE_P(Games, Witnesses,
                         testing::Values("tictactoe", "3x3,k=3,misere", "4x3,k=3,gravity",
                                         "3x4,k=3,gravity", "3x5,k=3,gravity", "4x4,k=3,gravity",
                                         "1x7,k=2,gravity", "3x2x2,k=3,gravity",
                                         "3x4,k=3,gravity,misere", "5x2,k=3,exact"),
                         name_of_game);

}  // namespace
}  // namespace inarow::test
