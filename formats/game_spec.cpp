#include "formats/game_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "formats/text.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

constexpr std::array<std::pair<std::string_view, Rules>, 5> kNamedGames{
    {{"tictactoe", Rules::tictactoe()},
     {"connect4", Rules::connect4()},
     {"qubic", Rules::qubic()},
     {"gomoku", Rules::gomoku()},
     {"scorefour", Rules::scorefour()}}};

[[noreturn]] void refuse_spec(std::string_view cause) {
  refuse(
      "{}; games are tictactoe, connect4, qubic, gomoku, scorefour, "
      "WxH[xD],k=K[,gravity][,misere][,exact] or W,H,K",
      cause);
}

int number_in(std::string_view text) {
  const auto number = parse_count(text);
  if (!number) refuse_spec(fmt::format("'{}' is not a number", printable(text)));
  return *number;
}

/// Reads the size and k, and returns the parts that are left.
std::span<const std::string_view> read_shape(std::span<const std::string_view> parts,
                                             Rules& rules) {
  if (parts.empty()) refuse_spec("no game is named");
  for (const auto& [name, named_rules] : kNamedGames) {
    if (parts[0] != name) continue;
    rules = named_rules;
    return parts.subspan(1);
  }
  if (!is_digit(parts[0].front())) refuse_spec("unknown game");
  if (parts.size() >= 3 && parse_count(parts[0])) {
    rules = {.width = number_in(parts[0]), .height = number_in(parts[1]), .k = number_in(parts[2])};
    return parts.subspan(3);
  }
  const auto sides = split(parts[0], "x");
  const auto crosses = std::count(parts[0].begin(), parts[0].end(), 'x');
  if (std::ssize(sides) != crosses + 1 || crosses < 1 || crosses > 2) {
    refuse_spec("a board has two or three sides");
  }
  if (parts.size() < 2 || !parts[1].starts_with("k=")) refuse_spec("k=K must follow the size");
  rules = {.width = number_in(sides[0]),
           .height = number_in(sides[1]),
           .depth = sides.size() == 3 ? number_in(sides[2]) : 1,
           .k = number_in(parts[1].substr(2))};
  return parts.subspan(2);
}

}  // namespace

void refuse_rule(std::string_view rule) {
  refuse(
      "the rule '{}' is not supported: here a line has K or more, or under exact just K, and no "
      "move is forbidden",
      printable(rule));
}

Rules parse_game(std::string_view spec) {
  const std::string name = letters_and_digits(spec);
  if (is_among(name, {"connect4", "connectfour", "connectx", "fourinarow"}))
    return Rules::connect4();
  if (is_among(name, {"tictactoe", "noughtsandcrosses"})) return Rules::tictactoe();
  if (is_among(name, {"scorefour", "score4"})) return Rules::scorefour();
  try {
    for (const char* rule : {"renju", "caro"}) {
      if (contains(name, rule)) refuse_rule(rule);
    }
    if (contains(name, "standard")) refuse("standard Gomoku is written gomoku,exact");
    const std::string lower = lowercase(spec);
    const auto parts = split(lower, ", \t");
    Rules rules;
    for (const std::string_view flag : read_shape(parts, rules)) {
      if (!is_among(flag, {"gravity", "misere", "exact"})) {
        refuse_spec(fmt::format("unknown part '{}'", printable(flag)));
      }
      (flag == "gravity" ? rules.gravity : flag == "misere" ? rules.misere : rules.exact) = true;
    }
    rules.validate();
    return rules;
  } catch (const InputError& error) {
    refuse("game '{}': {}", printable(spec), error.what());
  }
}

std::optional<Rules> try_parse_game(std::string_view spec) {
  return unless_refused([&] { return parse_game(spec); });
}

bool mentions_a_larger_game(std::string_view text) {
  const std::string letters = letters_and_digits(text);
  const auto is_mentioned = [&](std::string_view name) { return contains(letters, name); };
  const Words names = split(
      "connect4 connect5 connect6 connectx connectfour connectfive fourinarow fiveinarow gomoku "
      "renju qubic scorefour");
  // As a word of a title, and not as a column's name.
  const std::string lower = lowercase(text);
  return std::ranges::any_of(names, is_mentioned) || contains(lower, "misere ") ||
         contains(lower, "misère ");
}

bool speaks_against(std::string_view text, const Rules& rules) {
  const std::string plain =
      replace_all(replace_all(replace_all(text, "×", "x"), " x ", "x"), "è", "e");
  const Words words = split(plain, " \t#,;:=()[]\"'.-_");
  for (auto word = words.begin(); word != words.end(); ++word) {
    const Words sides = split(*word, "x");
    const auto number = parse_count(*word);
    const std::string_view next = word + 1 != words.end() ? word[1] : "";
    const bool is_size = sides.size() > 1 && std::ranges::all_of(sides, [](auto side) {
                           return parse_count(side).has_value();
                         });
    if (is_size && std::minmax({*parse_count(sides[0]), *parse_count(sides[1])}) !=
                       std::minmax({rules.width, rules.height}))
      return true;
    if (*word == "size" && parse_count(next).value_or(rules.width) != rules.width) return true;
    if (number && next == "in" && contains(plain, "row") && number != rules.k) return true;
    if (is_among(*word, {"renju", "caro"}) || (*word == "misere" && !rules.misere)) return true;
    const bool names_exactly_five =
        (*word == "standard" && (next == "gomoku" || contains(plain, "rule"))) ||
        (*word == "exactly" && is_among(next, {"five", "5"}));
    if (names_exactly_five && is_five_in_a_row(rules) && !rules.exact) return true;
    if ((*word == "freestyle" || (*word == "free" && next == "style")) && rules.exact) return true;
  }
  return false;
}

std::string game_name(const Rules& rules) {
  for (const auto& [name, named_rules] : kNamedGames) {
    if (rules == named_rules) return std::string(name);
  }
  return spec_of(rules);
}

}  // namespace inarow
