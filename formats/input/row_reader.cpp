#include "formats/input/row_reader.hpp"

#include "formats/position/forms.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {

RowReader::RowReader(Fields names, const Fields& first_row, Source& source, Of kind)
    : names_(std::move(names)), source_(&source), is_object_(kind == Of::object) {
  const NotationChoice choice = source.choice;
  position_ = choose_position(first_row);
  if (position_.empty()) moves_ = move_columns(names_);
  if (const auto game = GameColumns(names_, {}, choice).game_named_in(first_row))
    source.imply_game(*game);
  if (!position_.empty()) {
    source.imply_game_of(lowercase(first_row[position_[0]]));
    source.imply_game_of(lowercase(cells_beside(first_row)));
  } else if (moves_.empty()) {
    find_cells(first_row);
  }
  find_labels();

  Columns used;
  for (const Columns& part : {position_, moves_, stones_, cells_})
    used.insert(used.end(), part.begin(), part.end());
  game_.emplace(names_, used, choice);
  sides_.emplace(names_, used, choice);
  if (!source.has_game()) game_->check(first_row, source.notation);
  if (!choice.column.empty()) return;
  for (const Role role : {Role::position, Role::board_or_moves, Role::grid}) {
    for (const std::size_t column : columns_with(role, names_)) {
      if (!is_among(column, used)) other_boards_.push_back(column);
    }
  }
  plies_ = columns_with(Role::ply, names_);
}

Columns RowReader::choose_position(const Fields& row) const {
  Columns found = position_columns(names_, source_->choice);
  if (!source_->choice.column.empty() || found.empty()) return found;
  // An object may have its moves beside its board, but a number is no board.
  const auto board =
      std::ranges::find(found, "board", [&](std::size_t column) { return names_[column]; });
  if (is_object_ && board != found.end() && !parse_count(row[*board])) found = {*board};
  if (found.size() > 1) {
    refuse("the columns {} and {} may both hold positions; --column names one",
           printable(names_[found[0]]), printable(names_[found[1]]));
  }
  const std::string value = lowercase(row[found[0]]);
  const bool may_be_bits = names_[found[0]] != "moves" && !has_any_of(value, "xo/[") &&
                           !std::ranges::any_of(value, is_letter);
  if (const auto bits = std::ranges::find_if(names_, may_hold_bits);
      may_be_bits && bits != names_.end())
    refuse("the column {} looks like a bitboard; --column names the position", printable(*bits));
  return found;
}

void RowReader::find_cells(Fields row) {
  const Columns black = columns_with(Role::black, names_),
                white = columns_with(Role::white, names_);
  if (is_object_ && black.size() == 1 && white.size() == 1) {
    stones_ = {black[0], white[0]};
    return;
  }
  if (is_object_) refuse(R"(it has no "board" or "position"; --column names another key)");
  for (const Role role : {Role::to_move, Role::side, Role::first_player}) {
    for (const std::size_t column : columns_with(role, names_)) row[column] = "a side";
  }
  cells_ = cell_columns(names_, row, *source_);
}

void RowReader::find_labels() {
  scores_ = columns_with(Role::score, names_);
  if (is_object_) {
    move_scores_ = columns_with(Role::move_scores, names_);
    return;
  }
  if (scores_.empty()) outcomes_ = columns_with(Role::outcome, names_);
  // UCI's label is the one column after the cells, whatever its name.
  const bool has_one_more = !cells_.empty() && std::ranges::max(cells_) + 2 == names_.size();
  if (has_one_more && scores_.empty() && outcomes_.empty() &&
      role_by_name(names_.back()) == Role::none)
    outcomes_ = {names_.size() - 1};
  if (columns_with(Role::export_version, names_).empty()) return;
  const char* const stem = is_among("score", names_) ? "score_" : "value_";
  for (std::size_t column = 0; column < names_.size(); ++column) {
    if (names_[column].starts_with(stem)) move_scores_.push_back(column);
  }
}

/// Nine numbers may be the scores of moves, but a larger board's are not.
std::string RowReader::cells_beside(const Fields& row) const {
  const NotationChoice& choice = source_->choice;
  if (!choice.column.empty() || row.size() <= 9) return "";
  const std::string letters = board_among(row, choice);
  return letters.empty() && row.size() > 42 ? board_among(row, choice, true) : letters;
}

void RowReader::read(const Fields& row, PositionRecord& record) {
  game_->check(row, source_->notation);
  const std::string position = position_in(row);
  read_side(row, position, record);
  check_other_boards(row, position, *record.board);
  read_labels(row, record);
}

std::string RowReader::position_in(const Fields& row) const {
  const Rules& rules = source_->rules();
  if (!moves_.empty()) return moves_in(row);
  if (!stones_.empty()) return fmt::format("black: {} white: {}", row[stones_[0]], row[stones_[1]]);
  if (!cells_.empty()) {
    Fields cells;
    for (const std::size_t column : cells_) cells.push_back(lowercase(row[column]));
    return Notation::board_word(rules, letters_of(Words(cells.begin(), cells.end()), rules));
  }
  const std::string& text = row[position_[0]];
  if (text.empty() && !is_object_) refuse("the position is blank; the empty board is `start`");
  // A string keeps its spaces, and so they can be cells.
  if (is_object_ && std::ssize(text) == rules.cells() && has_only(text, "xoXO "))
    return replace_all(text, " ", ".");
  if (!text.starts_with('[') || names_[position_[0]] != "board") return text;
  const std::string lower = lowercase(text);
  return Notation::board_word(rules, letters_of(cells_in_list(tokens_of(lower), rules), rules));
}

std::string RowReader::moves_in(const Fields& row) const {
  Fields words;
  for (const std::size_t column : moves_) words.push_back(lowercase(row[column]));
  while (!words.empty() &&
         is_among(words.back(), {"", "?", "-", "-1", "na", "nan", "none", "null"}))
    words.pop_back();
  std::string moves;
  for (std::string_view move : words) {
    if (is_whole_number(move)) move = move.substr(0, move.find('.'));
    if (move.empty() || parse_count(move) > source_->notation.last_number() ||
        has_any_of(move, ", "))
      refuse("'{}' among the moves is not a move", printable(move));
    moves.append(move) += ' ';
  }
  return moves;
}

void RowReader::read_side(const Fields& row, const std::string& position, PositionRecord& record) {
  const Notation& notation = source_->notation;
  // A finished game with equal counts can have only one side to move, and a column may give it.
  const bool is_read = unless_refused([&] { return record.read(notation, position); }).has_value();
  if (!is_read) record.board = notation.try_parse(position, opponent_of(notation.to_move_if_even));
  std::optional<Stone> side;
  if (record.board) {
    std::string cells = position_.empty() ? "" : row[position_[0]];
    for (const std::size_t column : cells_) cells += ' ' + row[column];
    side = sides_->side_in(row, record, lowercase(cells));
  }
  if (!is_read || (side && side != record.board->to_move())) record.read(notation, position, side);
}

/// In a game's log, `position` is the cell that was played, and `moves` may be their count.
void RowReader::check_other_boards(const Fields& row, std::string_view position,
                                   const Board& board) const {
  const auto check = [&](std::string_view name, std::string_view text) {
    if (std::ssize(text) < board.rules().cells()) return;
    if (source_->notation.try_parse(text).value_or(board).stones() != board.stones())
      refuse("the {} is another position; --column names the one that is meant", printable(name));
  };
  for (const std::size_t column : other_boards_) check(names_[column], row[column]);
  if (parse_count(position)) check("run of cells", cells_beside(row));
  for (const std::size_t column : plies_) {
    if (board.stones() == 1 && parse_count(row[column]) > 1)
      refuse("it looks like move {} of a game; --column says that it is a position", row[column]);
  }
}

void RowReader::read_labels(const Fields& row, PositionRecord& record) const {
  for (const std::size_t column : scores_) record.expect_label(row[column]);
  for (const std::size_t column : outcomes_) record.expect_label(row[column], !cells_.empty());
  if (move_scores_.empty()) return;
  Fields scores;
  if (is_object_) {
    for (const std::string_view score : split(row[move_scores_[0]], "[],\" "))
      scores.emplace_back(score);
  } else {
    for (const std::size_t column : move_scores_) scores.push_back(row[column]);
  }
  record.expect_move_labels(scores, contains(names_[move_scores_[0]], "value"));
}

}  // namespace inarow
