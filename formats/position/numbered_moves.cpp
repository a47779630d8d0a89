// Moves with their numbers, as in chess: one or two to a number, and perhaps the result at the end.

#include <utility>

#include "formats/position/forms.hpp"

namespace inarow {
namespace {

std::string_view without_result(std::string_view text) {
  for (const std::string_view result :
       {" 1-0", " 0-1", " 1/2-1/2", " 0.5-0.5", " *", " resign", " resigns"}) {
    if (text.ends_with(result)) return text.substr(0, text.size() - result.size());
  }
  return text;
}

[[noreturn]] void refuse_pairs() {
  refuse("two numbers may be two moves, or a row and a column: write cells such as b2");
}

/// The moves under each number.
std::vector<Words> turns_in(Tokens tokens, const Notation& notation) {
  std::vector<Words> turns;
  for (bool follows_comma = false; !tokens.empty(); tokens = tokens.subspan(1)) {
    const bool is_joined = std::exchange(follows_comma, tokens[0].kind == Token::Kind::comma);
    if (follows_comma) continue;
    std::string_view word = tokens[0].text;
    if (const auto number = move_number_at(tokens)) {
      if (*number != std::ssize(turns) + 1)
        refuse("the number {} comes where {} is due", *number, turns.size() + 1);
      turns.emplace_back();
      const std::size_t mark = word.find_first_of(".:");
      word = mark == word.npos ? "" : word.substr(mark + 1);
      if (mark == word.npos) tokens = tokens.subspan(1);
    }
    Words& turn = turns.back();
    const std::size_t before = turn.size();
    add_moves_in(word, notation, turn);
    // `1. 44` and `2. 45` may as well be two positions in a numbered list.
    if (turn.size() > before + 1 && !has_any_of(word, "-_"))
      refuse("'{}' after the number {} is not one move", printable(word), turns.size());
    if (turn.size() == 2 && parse_count(turn[0]) && (is_joined || before == 0)) refuse_pairs();
  }
  return turns;
}

/// Whether cells' numbers are all so small that each two could be a point.
bool may_be_points(const std::vector<Words>& turns, const Rules& rules) {
  const auto is_small = [&](std::string_view word) {
    return parse_count(word).value_or(Rules::kMaxCells) <= std::max(rules.width, rules.height);
  };
  return !rules.has_column_moves() && turns.size() > 1 &&
         std::ranges::all_of(turns, [&](const Words& turn) {
           return turn.size() == 2 && std::ranges::all_of(turn, is_small);
         });
}

}  // namespace

std::optional<int> move_number_at(Tokens tokens) {
  if (tokens.empty() || tokens[0].kind != Token::Kind::word) return std::nullopt;
  const std::string_view word = tokens[0].text;
  if (has_any_of(word, ".:")) return parse_count(word.substr(0, word.find_first_of(".:")));
  return tokens.size() > 1 && tokens[1].text == ")" ? parse_count(word) : std::nullopt;
}

bool has_shape_of_numbered_moves(const WrittenPosition& in) {
  if (move_number_at(in.tokens) != 1) return false;
  // Neither `1.0 0.0` nor `1..2` has a move after its first number.
  const Words words = split(in.text.substr(2), ", \t");
  if (words.empty()) return false;
  const std::string_view move = words[0].substr(0, words[0].find_first_of("-_"));
  const bool is_apart = is_one_of(" \t")(in.text[2]);
  return is_cell_name(move) ||
         (is_apart && (parse_count(move) || (move.size() == 1 && is_letter(move[0]))));
}

Reading read_numbered_moves(const WrittenPosition& in) {
  const std::vector<Words> turns = turns_in(tokens_of(without_result(in.text)), in.notation);
  if (may_be_points(turns, in.notation.rules)) refuse_pairs();
  Words moves;
  for (const Words& turn : turns) {
    const std::size_t due = std::clamp<std::size_t>(turns[0].size(), 1, 2);
    if (turn.size() > due || (turn.size() < due && &turn != &turns.back())) {
      refuse("the number {} has {}, where {} due", &turn - turns.data() + 1,
             counted(turn.size(), "move"), due == 1 ? "one is" : "two are");
    }
    moves.insert(moves.end(), turn.begin(), turn.end());
  }
  return play_words(in.notation, Board(in.notation.rules), moves);
}

}  // namespace inarow
