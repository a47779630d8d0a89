#include "bench/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/solver.hpp"
#include "formats/game_spec.hpp"
#include "formats/notation.hpp"

namespace inarow::bench {
namespace {

bool is_careful(const Board& board, Move move) {
  const Board next = board.after(move);
  const std::vector<Move> replies = next.moves();
  return !replies.empty() && std::none_of(replies.begin(), replies.end(), [&](Move reply) {
    return next.after(reply).final_score().value_or(Score{0}) < Score{0};
  });
}

}  // namespace

std::vector<Move> careful_random_play(const Rules& rules, int plies, std::mt19937_64& random) {
  std::vector<Move> played;
  Board board(rules);
  std::vector<Move> untried = board.moves();
  while (board.stones() < plies && !untried.empty()) {
    // The standard's distributions differ between libraries; its engines do not.
    std::swap(untried[random() % untried.size()], untried.back());
    const Move move = untried.back();
    untried.pop_back();
    if (!is_careful(board, move)) continue;
    played.push_back(move);
    board.play(move);
    untried = board.moves();
  }
  return played;
}

void print_suite(const Rules& rules, int plies, int count, int seed) {
  constexpr int kMaxFailures = 10'000;
  const Notation notation{rules};
  std::mt19937_64 random(seed);
  std::set<std::string> boards;
  std::vector<std::string> words;
  for (int failures = 0; std::ssize(words) < count; ++failures) {
    if (failures > kMaxFailures) {
      throw InputError(fmt::format("found only {} positions of {} plies", words.size(), plies));
    }
    const std::vector<Move> moves = careful_random_play(rules, plies, random);
    const std::string word = moves.empty() ? "start" : notation.move_numbers(moves);
    if (std::ssize(moves) == plies &&
        boards.insert(Notation::board_word(notation.parse(word))).second) {
      words.push_back(word);
      failures = 0;
    }
  }
  fmt::print("# game {0}\n# inarow-bench generate --game {0} --plies {1} --count {2} --seed {3}\n",
             game_name(rules), plies, count, seed);
  Solver solver(rules);
  for (const std::string& word : words) {
    fmt::print("{} {}\n", word,
               solver.solve(notation.parse(word), {.detail = Detail::score}).bounds.lower.value);
  }
}

}  // namespace inarow::bench
