#include "formats/symbols.hpp"

#include <map>

namespace inarow {
namespace {

struct Alphabet {
  Words x, o;
  Words blanks;  ///< Beyond the usual ones. Each means something else in another alphabet.
};

/// A board is read by the first that has all its symbols.
const std::array<Alphabet, 7> kAlphabets{{
    {{"x", "❌", "✖", "×"}, {"o", "⭕"}, {"b", "0"}},
    {{"1"}, {"2"}, {"0"}},
    {{"1"}, {"-1"}, {"0"}},
    {{"r", "red"}, {"y", "yellow"}, {"0", "o"}},
    {{"🔴", "🟥"}, {"🟡", "🟨", "🔵", "🟦"}, {"⚪", "⚫"}},
    {{"b", "black", "●", "⚫"}, {"w", "white", "○", "⚪"}, {"0"}},
    {{"r", "red"}, {"b", "blue", "black"}, {"0", "o"}},
}};
const Words kBlanks{".",     "",     "-",    "_",   "*", "+", "~", "·", "e",
                    "empty", "none", "null", "nan", "⬜", "⬛", "□", "◻", "▫"};

std::string_view without_decimals(std::string_view word) {
  if (word.size() > 1 && is_whole_number(word)) word = word.substr(0, word.find('.'));
  return word == "-0" ? "0" : word;
}

/// `x`, `o` or `.`, and `?` for a symbol that the alphabet lacks.
char letter_in(const Alphabet& alphabet, std::string_view symbol) {
  if (is_among(symbol, alphabet.x)) return 'x';
  if (is_among(symbol, alphabet.o)) return 'o';
  return is_among(symbol, alphabet.blanks) || is_among(symbol, kBlanks) ? '.' : '?';
}

/// Among x and o, a number in each cell that can be played is its name, or that move's score.
bool are_numbered(const Words& cells, const Rules& rules, bool may_be_scores) {
  const auto is_stone = [&](int cell) { return is_among(cells[cell], {"x", "o"}); };
  for (int cell = 0; cell < rules.cells(); ++cell) {
    const auto word = cells[cell];
    const bool floats = rules.gravity && rules.point_of(cell).row && !is_stone(cell + rules.width);
    const bool is_name = parse_count(word) == cell || parse_count(word) == cell + 1;
    const bool is_score = may_be_scores && (is_whole_number(word) || word == "?");
    if (!is_stone(cell) && !(floats ? word == "." : is_name || is_score)) return false;
  }
  return true;
}

}  // namespace

std::string plain(std::string text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
  text = replace_all(replace_all(text, "−|–|─|━|═"_re, "-"), "│|┃|║"_re, "|");
  text = replace_all(text, "┌|┬|┐|├|┼|┤|└|┴|┘|╔|╦|╗|╠|╬|╣|╚|╩|╝|╭|╮|╰|╯"_re, "+");
  text = replace_all(text, "‘|’"_re, "'");
  // A space that does not break; a byte-order mark, and what makes an emoji or a key of a sign.
  return replace_all(replace_all(text, "\u00A0"_re, " "), "\uFEFF|\uFE0F|\u20E3"_re, "");
}

bool is_whole_number(std::string_view word) {
  return matches(word, R"(^[+-]?\d{1,9}(\.0*(e\+00)?)?$)"_re);
}

bool is_symbol(std::string_view word) {
  word = without_decimals(word);
  return std::ranges::any_of(kAlphabets, [&](auto& each) { return letter_in(each, word) != '?'; });
}

bool are_symbols(const Words& all) { return !all.empty() && std::ranges::all_of(all, is_symbol); }

Stone parse_side(std::string_view word, std::string_view board) {
  const std::string symbol = lowercase(without_decimals(word));
  if (is_among(symbol, {"b", "black"}) && matches(board, R"((?i)\b(red|[bo0_]*+r[rbo0_]*+)\b)"_re))
    return Stone::o;
  for (const Alphabet& alphabet : kAlphabets) {
    if (is_among(symbol, alphabet.x)) return Stone::x;
    if (is_among(symbol, alphabet.o)) return Stone::o;
  }
  refuse("'{}' is not x or o", printable(word));
}

std::string side_in_words(std::string_view line) {
  if (matches(line, "^[xo] to move:"_re)) return {line[0]};  // We print a verdict after it.
  Words words = split(line, " \t:=.,'!_*()/");
  const auto drop = [&](Regex these) {
    return std::erase_if(words, [&](auto word) { return matches(word, these); }) > 0;
  };
  const bool has_turn = drop("^(to|turn|next|current|enter|waiting)$"_re);
  const bool has_player = drop("^(player|side)$"_re);
  const bool has_move = drop("^(move[sd]?|first|starts)$"_re) || has_turn || has_player;
  drop("^(play|s|it|is|board|your|for)$"_re);
  const auto is_side = [&](std::string_view word) {
    if (is_digit(word[0]) && !has_player && !contains(line, "turn:")) return false;
    return (is_symbol(word) && !is_among(word, kBlanks)) || matches(word, "nought|cross"_re);
  };
  if (!has_move || matches(line, "wins|won"_re) || std::ranges::none_of(words, is_side)) return "";
  const bool is_plain = words.size() == 1 && (has_player || !is_digit(words[0][0]));
  return std::string(has_turn && is_plain ? words[0] : line);
}

std::string letters_of(const Words& cells, const Rules& rules, bool is_drawn) {
  if (std::ssize(cells) != rules.cells())
    refuse("the board has {} cells, and the game has {}", cells.size(), rules.cells());
  std::map<std::string_view, char> meanings;
  for (const std::string_view cell : cells) meanings[without_decimals(cell)] = '?';
  std::string letters;
  for (const Alphabet& alphabet : kAlphabets) {
    int blanks = 0;
    for (auto& [symbol, letter] : meanings) blanks += (letter = letter_in(alphabet, symbol)) == '.';
    // Beside another blank, a 0, a b or a gap could as well be a stone, or a stone left out. But
    // drawings of x and o do mix gaps with `_`.
    const auto is_clear = [&](const auto& meaning) {
      const auto& [symbol, letter] = meaning;
      if (letter != '.' || blanks == 1) return letter != '?';
      if (symbol == "b") return meanings.contains("x") || meanings.contains("o");
      return symbol.empty() ? is_drawn && alphabet.x[0] == "x" : is_among(symbol, kBlanks);
    };
    if (!std::ranges::all_of(meanings, is_clear)) continue;
    for (const std::string_view cell : cells) letters += meanings[without_decimals(cell)];
    return letters;
  }
  std::string symbols;
  for (const auto& [symbol, letter] : meanings)
    symbols.append(symbol.empty() ? "(gap)" : symbol) += ' ';
  // Numbers alone may be stones that no alphabet has.
  if (!are_numbered(cells, rules, is_drawn && !std::ranges::all_of(cells, is_whole_number)))
    refuse("the cells hold '{}', but a board has two stones and a blank, such as x, o and .",
           printable(symbols));
  for (const std::string_view cell : cells) letters += cell == "x" || cell == "o" ? cell[0] : '.';
  return letters;
}

}  // namespace inarow
