#include "formats/position/tokens.hpp"

namespace inarow {
namespace {

constexpr char kEscape = '\x1b';

/// The length of the code that a text begins with, or 0. It sets a colour, or clears the screen or
/// a line. One that moves the cursor could change the board, and does not count.
std::size_t colour_code_in(std::string_view text) {
  if (text.starts_with("\x1b(B") || text.starts_with("\x1b[H")) return 3;
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end != text.npos && is_one_of("mJK")(text[end]) ? end + 1 : 0;
}

/// Spaces on a coloured background may be a stone, so their code is kept, to be refused.
bool paints_spaces(std::string_view code, std::string_view rest) {
  const auto sets_background = [](std::string_view setting) {
    const int number = parse_count(setting).value_or(0);
    return number == 7 || (number >= 40 && number <= 48) || (number >= 100 && number <= 107);
  };
  const std::string_view painted = rest.substr(0, rest.find(kEscape));
  return !painted.empty() && has_only(painted, " ") &&
         std::ranges::any_of(split(code, "\x1b[;m"), sets_background);
}

std::string without_colours(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t code = colour_code_in(text);
    const bool is_dropped = code > 0 && !paints_spaces(text.substr(0, code), text.substr(code));
    if (!is_dropped) kept += text.front();
    text.remove_prefix(is_dropped ? code : 1);
  }
  return kept;
}

struct LookAlikes {
  std::string_view ascii;
  std::string_view characters;
};

constexpr std::array kLookAlikes{LookAlikes{"-", "−–—─━═"}, LookAlikes{"|", "│┃║"},
                                 LookAlikes{"+", "┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝╭╮╰╯┏┳┓┣╋┫┗┻┛"},
                                 LookAlikes{"'", "‘’"}, LookAlikes{"\"", "“”"},
                                 LookAlikes{">", "→"}, LookAlikes{" ", "\u00A0"},
                                 // A byte-order mark, and what makes an emoji or a key of a sign.
                                 LookAlikes{"", "\uFEFF\uFE0F\u20E3"}};

std::string_view as_ascii(std::string_view character) {
  constexpr unsigned char kLeastFirstOfThree = 0xE0;
  const unsigned char first = character.front();
  const bool is_whole = first >= 0xC0 && character.size() == (first < kLeastFirstOfThree ? 2U : 3U);
  for (const auto& [ascii, characters] : kLookAlikes) {
    if (is_whole && contains(characters, character)) return ascii;
  }
  return character;
}

std::optional<Token::Kind> kind_of_mark(char mark) {
  using enum Token::Kind;
  if (is_one_of("[({")(mark)) return open;
  if (is_one_of("])}")(mark)) return close;
  if (is_one_of(",;")(mark)) return comma;
  if (mark == '|') return bar;
  if (mark == '/') return slash;
  if (mark == '=') return equals;
  return std::nullopt;
}

}  // namespace

std::string plain(std::string text) {
  if (contains(text, kEscape)) text = without_colours(text);
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
  Words characters;
  add_characters(text, characters);
  std::string ascii;
  for (const std::string_view character : characters) ascii += as_ascii(character);
  return ascii;
}

std::vector<Token> tokens_of(std::string_view text) {
  constexpr auto kEndsWord = is_one_of("[](){},;|/=' \t\n\r\f\v");
  std::vector<Token> tokens;
  tokens.reserve(std::min<std::size_t>(text.size(), 32));
  while (!(text = trim(text)).empty()) {
    const char first = text.front();
    const std::size_t last_quote = is_one_of("'\"")(first) ? text.find(first, 1) : text.npos;
    std::size_t size = 1;
    if (last_quote != text.npos) {
      tokens.push_back({Token::Kind::quoted, text.substr(1, last_quote - 1)});
      size = last_quote + 1;
    } else if (const auto kind = kind_of_mark(first)) {
      tokens.push_back({*kind, text.substr(0, 1)});
    } else if (first != '\'') {
      size = std::ranges::find_if(text, kEndsWord) - text.begin();
      tokens.push_back({Token::Kind::word, text.substr(0, size)});
    }
    text.remove_prefix(size);
  }
  return tokens;
}

void add_characters(std::string_view text, Words& words) {
  const auto continues = [](unsigned char byte) { return (byte & 0xC0) == 0x80; };
  while (!text.empty()) {
    const std::size_t size =
        std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin();
    words.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
}

}  // namespace inarow
