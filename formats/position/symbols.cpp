#include "formats/position/symbols.hpp"

#include <unordered_set>

namespace inarow {
namespace {

struct Alphabet {
  Words x, o;
  Words blanks;  ///< Beyond the usual ones. Each means something else in another alphabet.
};

/// A board is read by the first that has all its symbols.
const std::array<Alphabet, 7> kAlphabets{{
    {{"x", "❌", "✖", "×"}, {"o", "⭕"}, {"b", "0", "#"}},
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
  return is_among(symbol, kBlanks) || is_among(symbol, alphabet.blanks) ? '.' : '?';
}

const std::unordered_set<std::string_view>& all_symbols() {
  static const auto symbols = [] {
    std::unordered_set<std::string_view> all(kBlanks.begin(), kBlanks.end());
    for (const Alphabet& alphabet : kAlphabets) {
      for (const Words& some : {alphabet.x, alphabet.o, alphabet.blanks})
        all.insert(some.begin(), some.end());
    }
    return all;
  }();
  return symbols;
}

/// A board has one blank, since a second could as well be a stone. But dots and dashes are never
/// stones, a drawing may underline some of its gaps, and a large one may mark its star points.
bool are_one_blank(const Words& blanks, const Rules& rules, bool is_drawn) {
  constexpr int kLeastWidthWithStars = 9;
  const auto are = [&](std::string_view one, std::string_view other) {
    return is_drawn && blanks.size() == 2 && is_among(one, blanks) && is_among(other, blanks);
  };
  const auto is_dot_or_dash = [](std::string_view blank) {
    return is_among(blank, {".", "-", "_"});
  };
  return blanks.size() <= 1 || std::ranges::all_of(blanks, is_dot_or_dash) || are("", "_") ||
         (rules.width >= kLeastWidthWithStars && (are("+", ".") || are("+", "·")));
}

/// The letter for each of the different symbols of a board, if an alphabet has them all.
std::optional<std::string> meanings_of(const Words& symbols, const Rules& rules, bool is_drawn) {
  for (const Alphabet& alphabet : kAlphabets) {
    std::string letters;
    Words blanks;
    for (const std::string_view symbol : symbols) {
      letters += letter_in(alphabet, symbol);
      if (letters.back() == '.') blanks.push_back(symbol);
    }
    if (!contains(letters, '?') && are_one_blank(blanks, rules, is_drawn)) return letters;
  }
  return std::nullopt;
}

/// Among x and o, a number in each cell that can be played is its name, or that move's score.
bool are_numbered(const Words& cells, const Rules& rules, bool is_drawn) {
  const auto is_stone = [&](int cell) { return is_among(cells[cell], {"x", "o"}); };
  // Numbers alone may be stones that no alphabet has, or in one row a heading.
  const bool has_stones = is_among("x", cells) || is_among("o", cells);
  if (!has_stones && rules.cells() == rules.width) return false;
  const auto count_from = [&](int first) {
    for (int cell = 0; cell < rules.cells(); ++cell) {
      const std::string_view word = cells[cell];
      const bool floats =
          rules.gravity && rules.point_of(cell).row > 0 && !is_stone(cell + rules.width);
      const bool is_score = is_drawn && has_stones && (is_whole_number(word) || word == "?");
      const bool is_blank = floats ? word == "." : parse_count(word) == first + cell || is_score;
      if (!is_stone(cell) && !is_blank) return false;
    }
    return true;
  };
  return count_from(0) || count_from(1);
}

[[noreturn]] void refuse_symbols(const Words& symbols) {
  std::string names;
  for (const std::string_view symbol : symbols)
    names.append(symbol.empty() ? "(gap)" : symbol) += ' ';
  refuse("the cells hold '{}', but a board has two stones and one blank, such as x, o and .",
         printable(names));
}

}  // namespace

bool is_whole_number(std::string_view word) {
  constexpr std::size_t kMostDigits = 9;
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::size_t digits = std::ranges::find_if_not(word, is_digit) - word.begin();
  if (digits == 0 || digits > kMostDigits) return false;
  word.remove_prefix(digits);
  if (word.ends_with("e+00") && word.starts_with('.')) word.remove_suffix(4);
  return word.empty() || (word.front() == '.' && has_only(word.substr(1), "0"));
}

bool is_symbol(std::string_view word) { return all_symbols().contains(without_decimals(word)); }

bool are_symbols(const Words& all) { return !all.empty() && std::ranges::all_of(all, is_symbol); }

std::optional<Stone> side_of(std::string_view symbol, std::string_view board) {
  symbol = without_decimals(symbol);
  if (is_among(symbol, {"b", "black"})) {
    const auto has_red = [](std::string_view word) {
      return word == "red" || (contains(word, 'r') && has_only(word, "rbo0_"));
    };
    if (std::ranges::any_of(split(board, " \t\n,;.-*/|'\"[]()"), has_red)) return Stone::o;
  }
  for (const Alphabet& alphabet : kAlphabets) {
    if (is_among(symbol, alphabet.x)) return Stone::x;
    if (is_among(symbol, alphabet.o)) return Stone::o;
  }
  return std::nullopt;
}

Stone parse_side(std::string_view word) {
  if (const auto side = side_of(lowercase(word))) return *side;
  refuse("'{}' is not x or o", printable(word));
}

std::string letters_of(const Words& cells, const Rules& rules, bool is_drawn) {
  if (std::ssize(cells) != rules.cells())
    refuse("the board has {} cells, and the game has {}", cells.size(), rules.cells());
  Words symbols;
  symbols.reserve(4);
  std::vector<std::size_t> indices;
  indices.reserve(cells.size());
  for (const std::string_view cell : cells) {
    const std::string_view symbol = without_decimals(cell);
    indices.push_back(std::ranges::find(symbols, symbol) - symbols.begin());
    if (indices.back() == symbols.size()) symbols.push_back(symbol);
  }
  std::string letters;
  if (const auto meanings = meanings_of(symbols, rules, is_drawn)) {
    for (const std::size_t index : indices) letters += (*meanings)[index];
    return letters;
  }
  if (!are_numbered(cells, rules, is_drawn)) refuse_symbols(symbols);
  for (const std::string_view cell : cells) letters += cell == "x" || cell == "o" ? cell[0] : '.';
  return letters;
}

}  // namespace inarow
