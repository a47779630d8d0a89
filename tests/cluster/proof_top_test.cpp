#include "cluster/proof_top.hpp"

#include <gtest/gtest.h>

#include <map>

#include "formats/game_spec.hpp"
#include "tests/support/grounds.hpp"

namespace inarow::test {
namespace {

using cluster::ProofTop;

/// Three workers, who answer in any order, split questions or get the answers from the referee.
TEST(ProofTop, SettlesEveryQuestionAsTheRefereeDoes) {
  for (const char* game : {"tictactoe", "3x3,k=3,gravity,misere"}) {
    const Rules rules = parse_game(game);
    referee::Referee judge(referee_game(rules));
    const auto reaches = [&](const ProofTop::Question& question) {
      return judge.score(referee_position(question.board)) >= question.target.value;
    };
    std::map<int, ProofTop::Question*> jobs;
    ProofTop top(rules, {[&](const ProofTop::Question& question, bool reached) {
                           EXPECT_EQ(reached, reaches(question)) << describe(question.board);
                         },
                         [&](int worker) { EXPECT_EQ(jobs.erase(worker), 1); }});
    std::mt19937_64 random(1);
    for (const auto& [board, score] : unfinished_positions(rules, 0)) {
      for (const Score target : {score, score.next()}) top.add_root(board, target);
      while (top.roots() > 0 && !HasFailure()) {
        const int worker = 1 + static_cast<int>(random() % 3);
        if (const auto job = jobs.extract(worker)) {
          ProofTop::Question& question = *job.mapped();
          question.worker = 0;
          if (question.board.is_finished() || random() % 2 == 0) {
            top.settle(question, reaches(question));
          } else {
            top.split(question, question.board.moves());
          }
        } else if (ProofTop::Question* const question = top.most_needed()) {
          question->worker = worker;
          jobs[worker] = question;
        } else {
          ASSERT_FALSE(jobs.empty()) << "nothing to do, and nothing to wait for";
        }
      }
      ASSERT_TRUE(jobs.empty());
    }
  }
}

}  // namespace
}  // namespace inarow::test
