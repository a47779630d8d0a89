#pragma once

#include <span>

#include "formats/text.hpp"

namespace inarow {

/// Without colour codes, and with ASCII for the borders, spaces and signs that look like it.
std::string plain(std::string text);

struct Token {
  enum class Kind { word, quoted, open, close, comma, bar, slash, equals };

  Kind kind;
  std::string_view text;  ///< A part of the whole. Of a quoted one, what is between the quotes.

  bool is_word() const { return kind == Kind::word || kind == Kind::quoted; }
  bool touches(const Token& next) const { return text.end() == next.text.begin(); }
};

using Tokens = std::span<const Token>;

/// Any bracket opens or closes, and a semicolon is a comma. An apostrophe that is not closed is a
/// spreadsheet's mark for text, and is left out. A double quote that is not closed stays in a word.
std::vector<Token> tokens_of(std::string_view text);

inline bool has_kind(Tokens tokens, Token::Kind kind) {
  return std::ranges::find(tokens, kind, &Token::kind) != tokens.end();
}

/// Adds each character of UTF-8 as a word.
void add_characters(std::string_view text, Words& words);

}  // namespace inarow
