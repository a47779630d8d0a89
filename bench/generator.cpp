#include <fmt/format.h>

#include <set>

#include "bench/settings.hpp"
#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow::bench {

void print_suite(const SuitePlan& plan) {
  const auto& [rules, plies, count, seed, reach, weak, time_limit] = plan;
  constexpr int kMaxFailures = 10'000;
  const Notation notation{rules};
  std::mt19937_64 random(seed);
  std::set<std::string> boards;
  std::vector<std::string> words;
  for (int failures = 0; std::ssize(words) < count; ++failures) {
    if (failures > kMaxFailures) {
      throw InputError(fmt::format("found only {} positions of {} plies", words.size(), plies));
    }
    const std::vector<Move> moves = careful_random_play(rules, plies, random, reach);
    const std::string word = moves.empty() ? "start" : notation.move_numbers(moves);
    if (std::ssize(moves) == plies &&
        boards.insert(Notation::board_word(notation.parse(word))).second) {
      words.push_back(word);
      failures = 0;
    }
  }
  fmt::print("# game {0}\n# inarow-bench generate --game {0} --plies {1} --count {2} --seed {3}",
             game_name(rules), plies, count, seed);
  fmt::print("{}{}{}\n", reach > 0 ? fmt::format(" --reach {}", reach) : "", weak ? " --weak" : "",
             time_limit ? fmt::format(" --time-limit {}", *time_limit) : "");
  Engine solver(rules, {.threads = time_limit ? 1 : 0});
  for (const std::string& word : words) {
    const Solution solution = solver.solve(
        notation.parse(word), {.weak = weak, .detail = Detail::score, .time_limit = time_limit});
    fmt::print("{} {}\n", word,
               weak ? std::string(result_name(solution.bounds)) : score_word(solution.bounds));
  }
}

}  // namespace inarow::bench
