// A list in brackets, of cells, rows or moves, as a program prints it or its source has it.

#include "formats/position/forms.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

using Kind = Token::Kind;

/// What a list holds, without what a language puts around that.
struct List {
  std::vector<Token> items;
  std::vector<std::size_t> row_ends;  ///< In items, of each innermost list that has several.
  std::string_view first_row;         ///< The text of the first such list, or else of the only one.
};

/// Without `board:`, `const b =` or `int b[3][3] =`.
Tokens without_name(Tokens tokens) {
  int depth = 0;
  for (const Token& token : tokens) {
    depth +=
        static_cast<int>(token.kind == Kind::open) - static_cast<int>(token.kind == Kind::close);
    if (depth == 0 && token.kind == Kind::equals) return tokens.subspan(&token - tokens.data() + 1);
  }
  const auto open = std::ranges::find(tokens, Kind::open, &Token::kind);
  const bool is_named = open != tokens.begin() && (open - 1)->text.ends_with(':');
  return is_named ? Tokens(open, tokens.end()) : tokens;
}

class ListParser {
 public:
  explicit ListParser(Tokens tokens) : rest_(without_name(tokens)) {}

  List parse() {
    for (const Token* last = nullptr; !rest_.empty(); rest_ = rest_.subspan(1)) {
      const Token& token = rest_[0];
      if (token.kind == Kind::open) {
        open_.push_back({&token, list_.items.size()});
      } else if (is_function()) {
        continue;
      } else if (open_.empty() && token.kind != Kind::comma) {
        refuse("'{}' stands outside the list", printable(token.text));
      } else if (rest_.size() > 1 && rest_[1].kind == Kind::equals) {
        skip_keyword_arguments();
      } else if (token.is_word()) {
        list_.items.push_back(token);
      } else if (token.kind != Kind::comma && token.kind != Kind::close) {
        refuse("'{}' has no place in a list", token.text);
      } else if (!open_.empty()) {
        if (follows_gap(*last, token)) list_.items.push_back({Kind::word, ""});
        if (token.kind == Kind::close) close(token);
      }
      last = &token;
    }
    if (!open_.empty()) refuse("a bracket is opened and not closed");
    return std::move(list_);
  }

 private:
  struct Opening {
    const Token* token;
    std::size_t items_before;
    bool has_rows = false;
  };

  /// Such as `np.array(`, `np.int64(` or `vec![`.
  bool is_function() const {
    const Token& name = rest_[0];
    return rest_.size() > 1 && name.kind == Kind::word && name.text.size() > 1 &&
           is_letter(name.text[0]) && rest_[1].kind == Kind::open && name.touches(rest_[1]);
  }

  /// Such as `dtype=int8`. They are the last in their brackets.
  void skip_keyword_arguments() {
    for (int depth = 0; rest_.size() > 1 && (depth > 0 || rest_[1].kind != Kind::close);) {
      rest_ = rest_.subspan(1);
      if (rest_[0].kind == Kind::open) ++depth;
      if (rest_[0].kind == Kind::close) --depth;
    }
  }

  /// Java prints a space as it is, as in `[X,  ,  ]`, and a drawing has `[ ]`. Elsewhere a comma
  /// may end a list.
  static bool follows_gap(const Token& last, const Token& mark) {
    if (last.kind != Kind::open && last.kind != Kind::comma) return false;
    const auto spaces = mark.text.begin() - last.text.end();
    return mark.kind == Kind::comma || spaces >= (last.kind == Kind::open ? 1 : 2);
  }

  void close(const Token& mark) {
    const Opening opening = open_.back();
    open_.pop_back();
    const bool is_row = !opening.has_rows && list_.items.size() > opening.items_before + 1;
    if (is_row) list_.row_ends.push_back(list_.items.size());
    if (!open_.empty()) open_.back().has_rows |= is_row || opening.has_rows;
    if (list_.first_row.empty() && (is_row || open_.empty()))
      list_.first_row = {opening.token->text.begin(), mark.text.end()};
  }

  Tokens rest_;
  std::vector<Opening> open_;
  List list_;
};

/// An item is a cell, or a row such as `"x.o"`.
void add_cells_in(const Token& item, const Rules& rules, Words& cells) {
  const bool has_gaps = item.kind == Kind::quoted && item.text.size() > 1 &&
                        item.text.size() % rules.width == 0 && has_only(item.text, "xo ");
  if (!has_gaps && is_symbol(trim(item.text))) return cells.push_back(trim(item.text));
  Words characters;
  add_characters(item.text, characters);
  for (const std::string_view character : characters) {
    if (has_gaps || character != " ") cells.push_back(trim(character));
  }
}

Words cells_of(const List& list, const Rules& rules) {
  const bool are_cells = std::ssize(list.items) == rules.cells();
  Words cells;
  std::size_t in_whole_rows = 0;
  auto row_end = list.row_ends.begin();
  for (const Token& item : list.items) {
    if (are_cells) {
      cells.push_back(trim(item.text));
    } else {
      add_cells_in(item, rules, cells);
    }
    const auto items = static_cast<std::size_t>(&item - list.items.data()) + 1;
    const bool ends_list = row_end != list.row_ends.end() && *row_end == items;
    const bool is_row = !are_cells && !is_symbol(trim(item.text));
    if (ends_list) ++row_end;
    if (!is_row && (!ends_list || list.row_ends.size() == 1)) continue;
    if (cells.size() % rules.width != 0) {
      refuse("row {} has {} cells, not {}", in_whole_rows / rules.width + 1,
             cells.size() - in_whole_rows, rules.width);
    }
    in_whole_rows = cells.size();
  }
  return cells;
}

bool are_pairs(const List& list, const Rules& rules) {
  const auto is_number = [](const Token& item) { return parse_integer(item.text).has_value(); };
  return (list.row_ends.size() > 1 || list.first_row.starts_with('(')) && !list.items.empty() &&
         list.items.size() == 2 * list.row_ends.size() && rules.width != 2 &&
         std::ranges::all_of(list.items, is_number);
}

/// The text of a list in square brackets that holds all the items, and no other list.
std::optional<std::string_view> flat_text_of(const List& list) {
  const std::string_view text = list.first_row;
  const auto is_inside = [&](const Token& item) {
    return item.text.empty() || (item.text.begin() > text.begin() && item.text.end() < text.end());
  };
  return text.starts_with('[') && std::ranges::all_of(list.items, is_inside) ? std::optional(text)
                                                                             : std::nullopt;
}

/// For a flat list. One that is no legal game is still taken for moves if it looks like them, so
/// that the error names the move.
bool are_moves(const List& list, std::string_view text, const Rules& rules) {
  constexpr int kLeastCellsOfABoard = 8;
  Words words;
  for (const Token& item : list.items) words.push_back(item.text);
  const bool has_all_cells = std::ssize(words) == rules.cells();
  if (has_all_cells && are_symbols(words) && !may_fill_with_three_moves(rules)) return false;
  if (words.empty() || is_game(rules, text)) return true;

  const bool may_be_cells =
      has_all_cells || (std::ssize(words) >= kLeastCellsOfABoard && are_symbols(words));
  const bool may_be_rows = std::ssize(words) == rules.height && std::ssize(words[0]) == rules.width;
  const auto may_be_move = [](std::string_view word) {
    return (parse_count(word) && word.size() <= 3) || is_cell_name(word) ||
           word.starts_with("x(") || word.starts_with("o(");
  };
  return !may_be_cells && !may_be_rows && std::ranges::all_of(words, may_be_move);
}

}  // namespace

Words cells_in_list(Tokens tokens, const Rules& rules) {
  return cells_of(ListParser(tokens).parse(), rules);
}

bool has_shape_of_list(const WrittenPosition& in) {
  if (!has_kind(in.tokens, Kind::open)) return false;
  const Tokens value = without_name(in.tokens);
  if (value.empty()) return false;
  const bool is_call = value.size() > 1 && value[0].text.size() > 1 && value[0].touches(value[1]);
  return value[is_call ? 1 : 0].kind == Kind::open;
}

Reading read_list(const WrittenPosition& in) {
  const Rules& rules = in.notation.rules;
  if (in.text.starts_with("[x(")) return in.notation.read_moves(in.text, Board(rules));
  const List list = ListParser(in.tokens).parse();
  if (are_pairs(list, rules)) {
    refuse("a pair may be x and y or a row and a column, from 0 or from 1; write cells such as b2");
  }
  if (const auto text = flat_text_of(list); text && are_moves(list, *text, rules))
    return in.notation.read_moves(*text, Board(rules));
  return board_of_letters(letters_of(cells_of(list, rules), rules), rules, in.side);
}

}  // namespace inarow
