#include "verify/judge/questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "core/search/job.hpp"
#include "formats/notation.hpp"
#include "verify/cases.hpp"

namespace inarow {
namespace {

std::optional<std::vector<Question>> every_question(const Rules& rules, Job& job) {
  std::vector<Question> questions{{Board(rules), std::vector<Move>()}};
  std::unordered_set<std::string> seen;
  for (std::size_t next = 0; next < questions.size(); ++next) {
    if (questions.size() > kMostQuestions) return std::nullopt;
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
std::vector<Question> sample_questions(const Rules& rules, int count, std::optional<int> first_ply,
                                       std::uint64_t seed, Job& job) {
  constexpr int kMaxRepeats = 1000;
  constexpr int kMostShortGames = 10;
  std::mt19937_64 random(seed);
  std::vector<Question> questions;
  std::unordered_set<std::string> seen;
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
  std::stable_sort(questions.begin(), questions.end(), [](const Question& a, const Question& b) {
    return a.board.stones() < b.board.stones();
  });
  return questions;
}

}  // namespace

int first_easy_ply(const Rules& rules) {
  const bool is_tuned = rules.has_column_moves() && !rules.misere;
  const int empty_cells = is_tuned ? (rules.width <= 7 ? 32 : 26) : rules.gravity ? 20 : 14;
  return std::max(0, rules.cells() - empty_cells);
}

Syllabus choose_questions(const Rules& rules, std::optional<int> count,
                          std::optional<int> first_ply, std::uint64_t seed,
                          const std::atomic<bool>* interrupt) {
  constexpr int kUsualCount = 200;
  if (first_ply >= rules.cells()) {
    throw InputError(fmt::format("ply {} is past the game's last unfinished position, on ply {}",
                                 *first_ply, rules.cells() - 1));
  }
  Job job({std::nullopt, interrupt});
  if (auto all = count || first_ply ? std::nullopt : every_question(rules, job)) {
    return {std::move(*all), true};
  }
  auto sample = sample_questions(rules, count.value_or(kUsualCount), first_ply, seed, job);
  if (sample.empty()) throw InputError("no unfinished position was found from that ply on");
  return {std::move(sample)};
}

}  // namespace inarow
