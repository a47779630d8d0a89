#include "tests/support/printing.hpp"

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
void PrintTo(const Mismatch& mismatch, std::ostream* out) {
  *out << mismatch.quantity << ": " << mismatch.found << ", not " << mismatch.expected << "; "
       << mismatch.command;
}

}  // namespace inarow

namespace inarow::test {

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
