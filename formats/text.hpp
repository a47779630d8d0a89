#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/refusal.hpp"

namespace inarow {

inline constexpr std::string_view kSpaces = " \t\n\r\f\v";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

using Words = std::vector<std::string_view>;

constexpr bool contains(std::string_view text, auto part) { return text.find(part) != text.npos; }

constexpr auto count_of(char c, std::string_view text) { return std::ranges::count(text, c); }

/// A test for any of these. `find_first_of` would search them anew for each character of a text,
/// and where this is inlined the set is a constant.
[[gnu::always_inline]] constexpr auto is_one_of(std::string_view characters) {
  std::array<std::uint64_t, 4> set{};
  for (const unsigned char c : characters) set[c / 64] |= std::uint64_t{1} << c % 64;
  return [set](unsigned char c) { return (set[c / 64] >> c % 64 & 1) != 0; };
}
[[gnu::always_inline]] constexpr bool has_any_of(std::string_view text,
                                                 std::string_view characters) {
  return std::ranges::any_of(text, is_one_of(characters));
}
[[gnu::always_inline]] constexpr bool has_only(std::string_view text, std::string_view characters) {
  return std::ranges::all_of(text, is_one_of(characters));
}

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kSpaces);

std::string lowercase(std::string_view text);

/// Those of ASCII, in lower case.
std::string letters_and_digits(std::string_view text);

std::string replace_all(std::string_view text, std::string_view part, std::string_view replacement);

[[gnu::always_inline]] constexpr std::string_view trim(std::string_view text,
                                                       std::string_view unwanted = kSpaces) {
  const auto is_unwanted = is_one_of(unwanted);
  while (!text.empty() && is_unwanted(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_unwanted(text.back())) text.remove_suffix(1);
  return text;
}

template <class Choices = std::initializer_list<std::string_view>>
bool is_among(const auto& value, const Choices& choices) {
  return std::find(choices.begin(), choices.end(), value) != choices.end();
}

/// A number of digits alone. One too large for an int is read as the largest int.
std::optional<int> parse_count(std::string_view text);

/// A whole number with or without a sign, or nothing if it is not one or is too large.
std::optional<int> parse_integer(std::string_view text);

/// Throws InputError unless the text is a whole number in this range.
int parse_count_within(std::string_view text, int least, int most);

/// Users' text made safe to print as one short word: commas for spaces, and `\xNN` for every byte
/// that is not printable ASCII.
std::string printable(std::string_view text);

/// The `name` of each, with commas between them.
std::string names_of(const auto& choices) {
  std::string names;
  for (const auto& choice : choices) names.append(names.empty() ? "" : ", ").append(choice.name);
  return names;
}

/// The `name` of one of them. Throws InputError.
std::string_view parse_choice(std::string_view text, const auto& choices) {
  for (const auto& choice : choices) {
    if (choice.name == text) return choice.name;
  }
  throw InputError("'" + printable(text) + "' is not one of " + names_of(choices));
}

/// A line that holds printable text, with `\xNN` for each sign that a spreadsheet would take for
/// the start of a formula.
std::string without_formulas(std::string_view line);

/// Such as `549,946`.
std::string with_commas(std::uint64_t number);

/// Such as `1 node` or `5,478 nodes`.
std::string counted(std::uint64_t number, std::string_view noun);

/// Three digits and a unit, such as `4.21 ms`.
std::string duration_text(double seconds);

}  // namespace inarow
