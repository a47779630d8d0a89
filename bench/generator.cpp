#include <fmt/format.h>

#include <set>

#include "bench/settings.hpp"
#include "formats/game_spec.hpp"
#include "verify/cases.hpp"

namespace inarow::bench {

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
  Engine solver(rules);
  for (const std::string& word : words) {
    fmt::print("{} {}\n", word,
               solver.solve(notation.parse(word), {.detail = Detail::score}).bounds.lower.value);
  }
}

}  // namespace inarow::bench
