#include "tests/support/with_referee.hpp"

#include <algorithm>
#include <cctype>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"

namespace inarow {

void PrintTo(Score score, std::ostream* out) { *out << score.value; }
void PrintTo(Bounds bounds, std::ostream* out) {
  *out << bounds.lower.value << " to " << bounds.upper.value;
}
void PrintTo(Move move, std::ostream* out) { *out << "cell " << move.cell; }

}  // namespace inarow

namespace inarow::test {
namespace {

Case judged(const Rules& rules, referee::Referee& judge, const referee::Position& position) {
  Case result{board_of(rules, position), {judge.score(position)}, {}};
  for (const int cell : judge.moves(position)) {
    if (-judge.score(referee::Referee::play(position, cell)) == result.score.value) {
      result.best_moves.push_back({cell});
    }
  }
  return result;
}

}  // namespace

referee::Referee referee_for(const Rules& rules) {
  return referee::Referee(
      {rules.width, rules.height, rules.depth, rules.k, rules.gravity, rules.misere});
}

Board board_of(const Rules& rules, const referee::Position& position) {
  return Notation{rules, false, position.to_move == 'x' ? Stone::x : Stone::o}.parse(
      position.cells);
}

std::vector<Case> whole_game(const Rules& rules, char first) {
  referee::Referee judge = referee_for(rules);
  std::vector<Case> cases;
  for (const auto& position : judge.all_positions(judge.start(first))) {
    cases.push_back(judged(rules, judge, position));
  }
  return cases;
}

std::vector<Case> random_cases(const Rules& rules, int count, int empty_cells) {
  std::vector<Case> cases;
  for (int seed = 0; seed < count; ++seed) {
    referee::Referee judge = referee_for(rules);
    const auto position = judge.random_position(empty_cells, seed, seed % 2 == 0 ? 'x' : 'o');
    cases.push_back(judged(rules, judge, position));
  }
  return cases;
}

std::string describe(const Board& board) {
  return "--game " + game_name(board.rules()) + " '" + Notation::board_word(board) +
         "' --to-move " + letter_of(board.to_move());
}

std::string identifier(std::string_view spec) {
  std::string name(spec);
  std::erase(name, '=');
  std::replace_if(
      name.begin(), name.end(), [](char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

}  // namespace inarow::test
