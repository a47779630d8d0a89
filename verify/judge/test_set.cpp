#include "verify/judge/test_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/search/job.hpp"
#include "formats/notation.hpp"
#include "verify/sampling/decisive.hpp"

namespace inarow {
namespace {

std::optional<std::vector<TestPosition>> every_test_position(const Rules& rules, Job& job) {
  // Each position but the first is one move from an unfinished one.
  if (has_over(kMostTestPositions * (rules.cells() + 1.0), rules, rules.cells(), job))
    return std::nullopt;
  std::vector<TestPosition> questions{{Board(rules), std::vector<Move>()}};
  std::unordered_set<std::string> seen;
  for (std::size_t next = 0; next < questions.size(); ++next) {
    if (questions.size() > kMostTestPositions) return std::nullopt;
    job.check();
    for (const Move move : questions[next].board.moves()) {
      const Board board = questions[next].board.after(move);
      if (board.is_finished() || !seen.insert(Notation::board_word(board)).second) continue;
      std::vector<Move> moves = *questions[next].moves;
      moves.push_back(move);
      questions.push_back({board, std::move(moves)});
    }
  }
  return questions;
}

/// A game too short for a `first_ply` that was asked for is passed over. In some games all careful
/// play is, so after a run of those it is carried on carelessly.
void add_random_positions(std::vector<TestPosition>& questions, const Rules& rules, int count,
                          std::optional<int> first_ply, std::uint64_t seed, Job& job) {
  constexpr int kMaxRepeats = 1000;
  constexpr int kMostShortGames = 10;
  std::mt19937_64 random(seed);
  std::unordered_set<std::string> seen;
  for (const TestPosition& question : questions) seen.insert(Notation::board_word(question.board));
  for (int repeats = 0; std::ssize(questions) < count && repeats < kMaxRepeats; ++repeats) {
    job.check();
    std::vector<Move> moves = careful_random_play(rules, rules.cells(), random);
    if (std::ssize(moves) < first_ply.value_or(0) &&
        (repeats < kMostShortGames || !play_on_carelessly(rules, moves, *first_ply, random))) {
      continue;
    }
    const auto earliest =
        std::min<std::size_t>(first_ply.value_or(first_easy_ply(rules)), moves.size());
    moves.resize(earliest + random() % (moves.size() - earliest + 1));
    Board board = board_after(rules, moves);
    // Careful play never leaves a win to be taken, so some positions end with a careless move.
    if (const std::vector<Move> legal = board.moves(); random() % 8 == 0) {
      moves.push_back(legal[random() % legal.size()]);
      board.play(moves.back());
    }
    if (board.is_finished() || !seen.insert(Notation::board_word(board)).second) continue;
    questions.push_back({board, std::move(moves)});
    repeats = 0;
  }
}

}  // namespace

int first_easy_ply(const Rules& rules) {
  const bool is_tuned = rules.has_column_moves() && !rules.misere;
  const int empty_cells = is_tuned ? (rules.width <= 7 ? 32 : 26) : rules.gravity ? 20 : 14;
  return std::max(0, rules.cells() - empty_cells);
}

TestSet choose_test_set(Engine& solver, const SampleChoice& choice, std::uint64_t seed,
                        const Request& request, const std::function<void(std::size_t)>& on_drawn) {
  constexpr int kUsualCount = 200;
  const Rules& rules = solver.rules();
  const auto& [is_decisive, positions, from_ply, prefers_decisive] = choice;
  if (from_ply >= rules.cells()) {
    throw InputError(fmt::format("ply {} is past the game's last unfinished position, on ply {}",
                                 *from_ply, rules.cells() - 1));
  }
  Job job({std::nullopt, request.interrupt});
  if (!is_decisive.has_value() && !positions && !from_ply) {
    if (auto all = every_test_position(rules, job)) return {std::move(*all), true};
  }

  TestSet test_set;
  std::vector<TestPosition>& questions = test_set.questions;
  const int count = positions.value_or(kUsualCount);
  if (is_decisive.value_or(prefers_decisive)) {
    test_set.decisive = draw_decisive(
        solver, {{rules, from_ply.value_or(0)}, static_cast<std::size_t>(count), seed, !from_ply},
        request, [&](const Case& solved, const std::vector<Move>& moves) {
          questions.push_back({solved.board, moves, solved});
          if (on_drawn) on_drawn(questions.size());
        });
  }
  if (is_decisive != true) add_random_positions(questions, rules, count, from_ply, seed, job);
  if (questions.empty()) {
    throw InputError(fmt::format("no {} position was found from that ply on",
                                 is_decisive == true ? "decisive" : "unfinished"));
  }
  std::multimap<int, TestPosition> by_ply;
  for (TestPosition& each : questions) by_ply.emplace(each.board.stones(), std::move(each));
  questions.clear();
  for (auto& [ply, each] : by_ply) questions.push_back(std::move(each));
  return test_set;
}

std::optional<Case> truth_about(Engine& solver, const Board& board, const Request& request) {
  const Solution analysis = solver.analyze(board, request);
  if (analysis.stopped) return std::nullopt;
  return Case{board, analysis.bounds.lower, analysis.moves};
}

}  // namespace inarow
