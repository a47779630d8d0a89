#include "engine/cluster/proof_top.hpp"

#include <gtest/gtest.h>

#include <map>

#include "formats/game_spec.hpp"
#include "tests/support/samples.hpp"

namespace inarow::test {
namespace {

using cluster::ProofTop;

/// Three workers, who answer in any order, split subproblems or get the answers from the referee.
TEST(ProofTop, SettlesEveryQuestionAsTheRefereeDoes) {
  for (const char* game : {"tictactoe", "3x3,k=3,gravity,misere"}) {
    const Rules rules = parse_game(game);
    referee::Referee judge(referee_game(rules));
    const auto reaches = [&](const ProofTop::Subproblem& subproblem) {
      return judge.score(referee_position(subproblem.board)) >= subproblem.target.value;
    };
    std::map<int, ProofTop::Subproblem*> jobs;
    ProofTop top(rules, {[&](const ProofTop::Subproblem& subproblem, bool reached) {
                           EXPECT_EQ(reached, reaches(subproblem)) << describe(subproblem.board);
                         },
                         [&](int worker) { EXPECT_EQ(jobs.erase(worker), 1); }});
    const auto under_way = [&] {
      std::vector<ProofTop::Subproblem*> subproblems;
      subproblems.reserve(jobs.size());
      for (const auto& [worker, subproblem] : jobs) subproblems.push_back(subproblem);
      return subproblems;
    };
    std::mt19937_64 random(1);
    for (const auto& [board, score] : unfinished_positions(rules, 0)) {
      for (const Score target : {score, score.next()}) top.add_root(board, target);
      while (top.roots() > 0 && !HasFailure()) {
        const int worker = 1 + static_cast<int>(random() % 3);
        if (const auto job = jobs.extract(worker)) {
          ProofTop::Subproblem& subproblem = *job.mapped();
          subproblem.worker = 0;
          if (subproblem.board.is_finished() || random() % 2 == 0) {
            top.settle(subproblem, reaches(subproblem));
          } else {
            std::vector<std::pair<Move, Estimate>> moves;
            const auto guess = [&] { return static_cast<float>(random() % 9) - 4; };
            for (const Move move : subproblem.board.moves())
              moves.emplace_back(move, Estimate{guess(), guess(), guess()});
            top.split(subproblem, moves);
          }
        } else if (ProofTop::Subproblem* const subproblem = top.most_needed(under_way())) {
          subproblem->worker = worker;
          jobs[worker] = subproblem;
        } else {
          ASSERT_FALSE(jobs.empty()) << "nothing to do, and nothing to wait for";
        }
      }
      ASSERT_TRUE(jobs.empty());
    }
  }
}

TEST(ProofTop, LeavesAMoveOnceAnotherLooksCheaper) {
  const Board start(Rules::connect4());
  const std::vector<Move> moves = start.moves();
  ProofTop top(start.rules(), {});
  top.split(top.add_root(start, Score{1}),
            {{{moves[0], Estimate{0, 10, 10}}, {moves[1], Estimate{0, 12, 12}}}});
  ProofTop::Subproblem& first = *top.most_needed({});
  EXPECT_EQ(first.board, start.after(moves[0]));

  top.split(first, {{{first.board.moves()[0], Estimate{0, 20, 20}}}});
  EXPECT_EQ(top.most_needed({})->board, start.after(moves[1]));
}

}  // namespace
}  // namespace inarow::test
