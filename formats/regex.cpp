#include "formats/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <memory>
#include <span>

namespace inarow {
namespace {

constexpr std::uint32_t kMaxGroups = 7;

/// Where the first match from `start` on begins and ends, and then each group. Empty for no match.
std::span<const std::size_t> search(std::string_view text, Regex pattern, std::size_t start = 0) {
  thread_local const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> found(
      pcre2_match_data_create(kMaxGroups + 1, nullptr), pcre2_match_data_free);
  if (!found) throw std::bad_alloc();
  const auto* const bytes = reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
  int count = pcre2_jit_match(pattern, bytes, text.size(), start, 0, found.get(), nullptr);
  // The interpreter serves where there is no machine code, or that runs out of its small stack.
  if (count < PCRE2_ERROR_NOMATCH)
    count = pcre2_match(pattern, bytes, text.size(), start, PCRE2_NO_JIT, found.get(), nullptr);
  if (count == PCRE2_ERROR_NOMATCH) return {};
  if (count == PCRE2_ERROR_NOMEMORY) throw std::bad_alloc();
  if (count <= 0) refuse("it is too long to read");
  return {pcre2_get_ovector_pointer(found.get()), 2 * static_cast<std::size_t>(count)};
}

}  // namespace

Regex compile_regex(const char* expression) {
  int error = 0;
  std::size_t at = 0;
  pcre2_code* const pattern =
      pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression), PCRE2_ZERO_TERMINATED,
                    PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY, &error, &at, nullptr);
  if (error == PCRE2_ERROR_HEAP_FAILED) throw std::bad_alloc();
  if (!pattern) throw std::logic_error(fmt::format("{} is broken at {}", expression, at));
  pcre2_jit_compile(pattern, PCRE2_JIT_COMPLETE);
  return pattern;
}

bool matches(std::string_view text, Regex pattern) { return !search(text, pattern).empty(); }

std::string_view find_first(std::string_view text, Regex pattern) {
  const auto ends = search(text, pattern);
  return ends.empty() ? "" : text.substr(ends[0], ends[1] - ends[0]);
}

Words groups(std::string_view text, Regex pattern) {
  const auto ends = search(text, pattern);
  std::uint32_t count = 0;
  pcre2_pattern_info(pattern, PCRE2_INFO_CAPTURECOUNT, &count);
  Words parts(ends.empty() ? 0 : count);
  for (std::size_t at = 2; at < ends.size(); at += 2) {
    if (ends[at] != PCRE2_UNSET) parts[at / 2 - 1] = text.substr(ends[at], ends[at + 1] - ends[at]);
  }
  return parts;
}

Words find_all(std::string_view text, Regex pattern) {
  Words parts;
  for (auto ends = search(text, pattern); !ends.empty(); ends = search(text, pattern, ends[1])) {
    if (parts.empty()) parts.reserve(std::min<std::size_t>(text.size(), 64));
    parts.push_back(text.substr(ends[0], ends[1] - ends[0]));
    if (ends[1] == text.size()) break;
  }
  return parts;
}

std::string replace_all(std::string_view text, Regex pattern, std::string_view replacement) {
  std::string result;
  const char* rest = text.begin();
  for (const std::string_view part : find_all(text, pattern)) {
    result.append(rest, part.begin()).append(replacement);
    rest = part.end();
  }
  return result.append(rest, text.end());
}

}  // namespace inarow
