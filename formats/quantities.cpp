#include "formats/quantities.hpp"

#include <charconv>
#include <cmath>

#include "formats/text.hpp"

namespace inarow {

double parse_amount(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc() && end == text.end() && std::isfinite(number) && number >= 0)
    return number;
  refuse("'{}' is not a number of 0 or more", printable(text));
}

std::size_t parse_size(std::string_view text) {
  const std::string lower = lowercase(text);
  double number = 0;
  const auto [end, error] =
      std::from_chars(lower.data(), lower.data() + lower.size(), number, std::chars_format::fixed);
  std::string_view unit(end);
  const std::size_t prefix = unit.empty() ? unit.npos : std::string_view("kmgt").find(unit.front());
  if (prefix != unit.npos) {
    number = std::ldexp(number, 10 * (static_cast<int>(prefix) + 1));
    unit.remove_prefix(unit.substr(1) == "ib" ? 2 : 1);
  }
  if (error != std::errc() || !is_digit(lower.front()) || !(unit.empty() || unit == "b"))
    refuse("'{}' is not a size such as 64M or 8G", printable(text));
  return static_cast<std::size_t>(std::min(number, 0x1p62));
}

}  // namespace inarow
