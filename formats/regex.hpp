#pragma once

#include "formats/text.hpp"

struct pcre2_real_code_8;

// Regular expressions as Perl writes them. A `.` is any byte, and `$` is the very end.
namespace inarow {

using Regex = const pcre2_real_code_8*;

Regex compile_regex(const char* expression);

template <std::size_t kSize>
struct RegexLiteral {
  constexpr RegexLiteral(const char (&literal)[kSize]) { std::ranges::copy(literal, text); }
  char text[kSize]{};
};

/// Each is compiled once, when it is first used.
template <RegexLiteral kExpression>
Regex operator""_re() {
  static const Regex pattern = compile_regex(kExpression.text);
  return pattern;
}

/// Whether the pattern is found anywhere in the text.
bool matches(std::string_view text, Regex pattern);

/// The first match, which is empty if there is none.
std::string_view find_first(std::string_view text, Regex pattern);

/// What each group holds in the first match. Nothing if there is no match.
Words groups(std::string_view text, Regex pattern);

/// Requires, as `replace_all` does: no match is empty.
Words find_all(std::string_view text, Regex pattern);

std::string replace_all(std::string_view text, Regex pattern, std::string_view replacement);

}  // namespace inarow
