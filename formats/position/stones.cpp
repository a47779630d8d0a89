// The cells of each side's stones, in no order: under their colours, or as renju-note's quintet
// writes them, Black's and White's with a slash between.

#include "formats/position/forms.hpp"

namespace inarow {
namespace {

using Kind = Token::Kind;

std::optional<Stone> colour_named(std::string_view word) {
  if (is_among(word, {"black", "blacks", "black_stones", "b", "x", "red"})) return Stone::x;
  if (is_among(word, {"white", "whites", "white_stones", "w", "o", "yellow"})) return Stone::o;
  return std::nullopt;
}

/// How many tokens a colour's name takes, as in `black stones =`, or 0.
std::size_t length_of_colour(Tokens tokens) {
  if (tokens.empty() || !colour_named(trim(tokens[0].text, ":"))) return 0;
  std::size_t length = tokens.size() > 1 && trim(tokens[1].text, ":") == "stones" ? 2 : 1;
  if (tokens[length - 1].text.ends_with(':')) return length;
  if (length < tokens.size() && is_among(tokens[length].text, {":", "="})) return length + 1;
  return tokens[0].text.size() > 1 && length < tokens.size() && is_cell_name(tokens[length].text)
             ? length
             : 0;
}

void place(std::string_view name, Stone side, const Rules& rules, std::string& letters) {
  if (!is_cell_name(name)) {
    refuse("'{}' among the stones is not a cell such as b2{}", printable(name),
           parse_count(name) ? "; numbers may be x and y or a row and a column" : "");
  }
  Rules without_gravity = rules;
  without_gravity.gravity = false;
  const auto move = unless_refused(
      [&] { return Notation{without_gravity}.parse_move(Board(without_gravity), name); });
  if (!move) refuse("the stone {} is off the board", name);
  if (letters[move->cell] != '.') refuse("{} has two stones", name);
  letters[move->cell] = letter_of(side);
}

}  // namespace

std::optional<Stone> colour_at(Tokens tokens) {
  return length_of_colour(tokens) > 0 ? colour_named(trim(tokens[0].text, ":")) : std::nullopt;
}

bool has_shape_of_stones(const WrittenPosition& in) {
  const auto is_name = [](const Token& token) { return is_cell_name(token.text); };
  if (colour_at(in.tokens)) {
    // `b = [` may as well name a board.
    for (Tokens rest = in.tokens.subspan(1); !rest.empty(); rest = rest.subspan(1)) {
      if (colour_at(rest) || is_name(rest[0])) return true;
    }
    return false;
  }
  return std::ranges::count(in.tokens, Kind::slash, &Token::kind) == 1 && in.tokens.size() > 1 &&
         std::ranges::all_of(in.tokens, [&](const Token& token) {
           return is_name(token) || token.kind == Kind::slash || token.kind == Kind::comma;
         });
}

Reading read_stones(const WrittenPosition& in) {
  const Rules& rules = in.notation.rules;
  std::string letters(rules.cells(), '.');
  std::string named;
  Stone side = Stone::x;
  for (Tokens rest = in.tokens; !rest.empty();) {
    const auto colour = colour_at(rest);
    if (colour) {
      side = *colour;
      if (contains(named, letter_of(side))) refuse("one side has two lists of stones");
      named += letter_of(side);
    } else if (rest[0].kind == Kind::slash && named.empty()) {
      side = Stone::o;
    } else if (rest[0].is_word()) {
      place(rest[0].text, side, rules, letters);
    }
    rest = rest.subspan(colour ? length_of_colour(rest) : 1);
  }
  if (named.size() == 1) refuse("only one side's stones are listed");
  return board_of_letters(letters, rules, in.side);
}

}  // namespace inarow
