#include "formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace inarow {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  const auto is_separator = is_one_of(separators);
  const char* const last = text.data() + text.size();
  for (const char *begin = text.data(), *end = begin;
       (begin = std::find_if_not(end, last, is_separator)) != last;)
    pieces.emplace_back(begin, end = std::find_if(begin, last, is_separator));
  return pieces;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string letters_and_digits(std::string_view text) {
  std::string kept = lowercase(text);
  std::erase_if(kept, [](char c) { return !is_digit(c) && !is_letter(c); });
  return kept;
}

std::string replace_all(std::string_view text, std::string_view part,
                        std::string_view replacement) {
  std::string changed;
  for (std::size_t at = 0; (at = text.find(part)) != text.npos;
       text.remove_prefix(at + part.size()))
    changed.append(text.substr(0, at)).append(replacement);
  return changed.append(text);
}

std::optional<int> parse_count(std::string_view text) {
  if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';
  if (text.empty() || !std::all_of(text.begin(), text.end(), is_digit)) return std::nullopt;
  int value = std::numeric_limits<int>::max();
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::optional<int> parse_integer(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const auto size = parse_count(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
  if (!size || *size == std::numeric_limits<int>::max()) return std::nullopt;
  return is_negative ? -*size : *size;
}

int parse_count_within(std::string_view text, int least, int most) {
  const auto number = parse_count(text);
  if (number && *number >= least && *number <= most) return *number;
  refuse("'{}' is not a whole number from {} to {}", printable(text), least, most);
}

std::string printable(std::string_view text) {
  constexpr std::size_t kMaxLength = 800;
  const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
  if (text.size() <= kMaxLength && std::ranges::all_of(text, is_visible)) return std::string(text);
  std::string word;
  for (const std::string_view piece : split(text)) {
    if (!word.empty() && word.back() != ',' && piece.front() != ',') word += ',';
    for (const char c : piece) {
      if (word.size() >= kMaxLength) return word + "...";
      if (is_visible(c)) {
        word += c;
      } else {
        word += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
      }
    }
  }
  return word;
}

std::string without_formulas(std::string_view line) {
  std::string text;
  for (const char c : line) {
    const bool begins_cell =
        text.empty() || std::string_view(",;\"").find(text.back()) != text.npos;
    const bool is_sign = std::string_view("=+-@").find(c) != text.npos;
    text += begins_cell && is_sign ? fmt::format("\\x{:02x}", int{c}) : std::string(1, c);
  }
  return text;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  constexpr std::array<std::string_view, 4> kUnits{"s", "ms", "us", "ns"};
  std::size_t unit = 0;
  for (; seconds < 1 && unit + 1 < kUnits.size(); ++unit) seconds *= 1000;
  const int decimals = static_cast<int>(seconds < 10) + static_cast<int>(seconds < 100);
  return fmt::format("{:.{}f} {}", seconds, decimals, kUnits[unit]);
}

}  // namespace inarow
