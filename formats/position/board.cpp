// A board on one line: a character or a word to a cell, with or without marks between the rows.

#include "formats/position/forms.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

using Kind = Token::Kind;

/// Where cells are padded with spaces, two bars with none between them are one border.
bool has_doubled_bars(Tokens tokens) {
  if (tokens.empty()) return false;
  const std::string_view text(tokens.front().text.begin(), tokens.back().text.end());
  return contains(text, "|| ") || contains(text, " ||");
}

/// With a separator after every cell, a gap is a cell too.
std::optional<Words> fields_between(Kind separator, Tokens tokens, const Rules& rules) {
  if (std::ranges::count(tokens, separator, &Token::kind) < std::max(1, rules.cells() - 1))
    return std::nullopt;
  Words fields(1);
  for (const Token& token : tokens) {
    if (token.kind == separator) {
      fields.emplace_back();
    } else if (token.is_word() && fields.back().empty()) {
      fields.back() = trim(token.text);
    } else {
      return std::nullopt;
    }
  }
  if (separator == Kind::bar && std::ssize(fields) == rules.cells() + 2 && fields[0].empty())
    fields.erase(fields.begin());
  while (std::ssize(fields) > rules.cells() && fields.back().empty()) fields.pop_back();
  return fields;
}

/// Whether each word is a cell, as in `1 0 -1`, and not several, as in `102 010 000`.
bool has_a_word_to_a_cell(Tokens tokens, const Rules& rules) {
  const auto words = std::ranges::count_if(tokens, &Token::is_word);
  return words == rules.cells() ||
         (words > 1 && std::ranges::all_of(tokens, [](const Token& token) {
            return !token.is_word() || is_symbol(token.text);
          }));
}

Words split_cells(Tokens tokens, const Rules& rules, const auto& on_row_end) {
  for (const Kind separator : {Kind::bar, Kind::comma}) {
    if (separator == Kind::bar && has_doubled_bars(tokens)) continue;
    if (auto fields = fields_between(separator, tokens, rules)) return std::move(*fields);
  }
  const bool is_by_words = has_a_word_to_a_cell(tokens, rules);
  Words cells;
  cells.reserve(rules.cells());
  for (const Token& token : tokens) {
    if (token.kind == Kind::slash || token.kind == Kind::bar) {
      on_row_end(token, cells.size());
    } else if (is_by_words && token.is_word()) {
      cells.push_back(trim(token.text));
    } else if (token.kind != Kind::comma) {
      add_characters(token.text, cells);
    }
  }
  // In quotes, a space may be a cell.
  if (std::ssize(cells) != rules.cells()) std::erase(cells, " ");
  std::ranges::replace(cells, " ", "");
  return cells;
}

bool is_one_word(std::string_view text, const Rules& rules) {
  const auto is_letter_of_cell = is_one_of("xo.-_b");
  return has_only(text, "xo.-_b/| \t") &&
         std::ranges::count_if(text, is_letter_of_cell) == rules.cells() &&
         !(contains(text, '|') && has_any_of(text, " \t")) && !contains(text, "||");
}

std::string letters_in_word(std::string_view word) {
  std::string letters(word);
  std::erase_if(letters, is_one_of("/|"));
  return letters;
}

Board board_from(std::string_view letters, const Rules& rules, Stone side) {
  std::vector<Stone> cells(letters.size());
  std::ranges::transform(letters, cells.begin(), [](char letter) {
    return letter == 'x' ? Stone::x : letter == 'o' ? Stone::o : Stone::none;
  });
  return Board::from_cells(rules, cells, side);
}

}  // namespace

Words cells_in_line(Tokens tokens, const Rules& rules) {
  std::size_t in_whole_rows = 0;
  return split_cells(tokens, rules, [&](const Token& mark, std::size_t cells) {
    if (cells % rules.width != 0) {
      refuse("the '{}' at character {} ends a row of {} cells, not {}", mark.text,
             mark.text.end() - tokens[0].text.begin(), cells - in_whole_rows, rules.width);
    }
    in_whole_rows = cells;
  });
}

bool has_shape_of_board_word(const WrittenPosition& in) {
  if (!has_only(in.text, "xo./|")) return false;
  const std::string letters = letters_in_word(in.text);
  const Rules& rules = in.notation.rules;
  return std::ssize(letters) == rules.cells() &&
         (letters == in.text || Notation::board_word(rules, letters) == in.text);
}

Reading read_board_word(const WrittenPosition& in) {
  return {board_from(letters_in_word(in.text), in.notation.rules, in.side), "", {}};
}

bool has_shape_of_board(const WrittenPosition& in) {
  const Rules& rules = in.notation.rules;

  const bool are_digits = has_only(in.text, "0123456789, ");
  if (are_digits && has_any_of(in.text, "3456789")) return false;
  const Words cells = split_cells(in.tokens, rules, [](const Token&, std::size_t) {});
  // One strange symbol leaves it a board, but a date or a path is none.
  if (has_kind(in.tokens, Kind::slash))
    return std::ssize(cells) == rules.cells() ||
           std::ranges::count_if(cells, is_symbol) * 4 >= std::ssize(cells) * 3;
  const bool has_stones = is_among("x", cells) || is_among("o", cells);
  if (std::ssize(cells) == rules.cells()) {
    const bool may_be_game =
        may_fill_with_three_moves(rules) || (has_stones && rules.has_column_moves());
    if (may_be_game && is_game(rules, in.text)) return false;
    return are_symbols(cells) || has_stones;
  }
  return are_symbols(cells) && !has_shape_of_moves(in);
}

Reading read_board(const WrittenPosition& in) {
  const Rules& rules = in.notation.rules;
  Reading board =
      board_of_letters(letters_of(cells_in_line(in.tokens, rules), rules), rules, in.side);
  // It is echoed as it was written, if that can be done in one word.
  if (is_one_word(in.text, rules)) board.word.clear();
  return board;
}

Reading board_of_letters(std::string_view letters, const Rules& rules, Stone side) {
  return {board_from(letters, rules, side), Notation::board_word(rules, letters), {}};
}

}  // namespace inarow
