#include "formats/dataset/writer.hpp"
#include "formats/game_spec.hpp"
#include "formats/grid.hpp"
#include "formats/input/columns.hpp"

namespace inarow {
namespace {

/// What the columns of a table, or the keys of an object, hold. Each is understood, or has plainly
/// nothing to do with the position.
class Layout {
 public:
  Layout(Fields names, Fields row, Source& source, bool is_object)
      : names_(std::move(names)), source_(source), is_object_(is_object) {
    // An object may have its moves beside its board, but a number is no board.
    const Columns board = is_object ? guessed("board") : Columns();
    if (position_.size() > 1 && board.size() == 1 && !parse_count(row[board[0]])) position_ = board;
    if (position_.size() > 1)
      refuse("the columns {} and {} may both hold positions; --column names one",
             printable(names_[position_[0]]), printable(names_[position_[1]]));
    const bool is_export = !is_object && !version_.empty();  // with a column for each move
    const char* const stem = named("score").empty() ? "value_" : "score_";
    const bool may_be_bits = !position_.empty() && names_[position_[0]] != "moves" &&
                             !matches(row[position_[0]], R"((?i)[xo/[]|[a-z]\d|start)"_re);
    for (const std::string& name : names_) {
      if (is_export && name.starts_with(stem)) move_labels_.push_back(&name - names_.data());
      if (is_guessing_ && may_be_bits && matches(name, "^(?!.*(action|legal)).*(mask|bit)"_re))
        refuse("the column {} looks like a bitboard; --column names the position", printable(name));
    }
    if (const auto rules = game_named_in(row)) source.imply_game(*rules);
    if (!position_.empty()) source.imply_game_of(lowercase(row[position_[0]]));
    if (!position_.empty()) source.imply_game_of(lowercase(cells_beside(row)));
    if (!position_.empty() || !moves_.empty()) return;
    if (is_object) refuse(R"(it has no "board" or "position")");
    for (const std::size_t column : sides_) row[column] = "a side";
    cells_ = cell_columns(names_, row, source);
    std::erase_if(settings_, [&](std::size_t column) { return is_among(column, cells_); });
    const bool is_bare = labels_.empty() && classes_.empty() && sides_.empty();
    if (is_bare && std::ranges::max(cells_) + 2 == names_.size()) classes_ = {names_.size() - 1};
  }

  void operator()(const Fields& row, PositionRecord& record) {
    check_game(row);
    const std::string position = position_in(row);
    const Notation& notation = source_.notation;
    auto board = unless_refused([&] { return record.read(notation, position); });
    // A finished game with equal counts can have only one side to move, and a column may give it.
    if (!board) board = notation.try_parse(position, opponent_of(notation.to_move_if_even));
    const auto side = board ? side_in(row, position, board->stones()) : std::nullopt;
    if (!record.board || (side && side != board->to_move())) record.read(notation, position, side);
    check_other_boards(row, position, *board);

    for (const std::size_t column : labels_) record.expect_label(row[column]);
    for (const std::size_t column : classes_) record.expect_label(row[column], !cells_.empty());
    Fields scores;
    for (const std::size_t column : move_labels_) scores.push_back(row[column]);
    if (scores.empty()) return;
    if (is_object_) scores = split_fields(trim(scores[0], "[]"), ',');
    record.expect_move_labels(scores, contains(names_[move_labels_[0]], "value"));
  }

 private:
  Columns named(std::string_view wanted) const { return columns_named(names_, wanted); }

  /// Whoever names the column of positions has seen the others, and so these do not count.
  Columns guessed(std::string_view wanted) const { return named(is_guessing_ ? wanted : ""); }

  /// Nine numbers may be the scores of moves, but a larger board's are not.
  std::string cells_beside(const Fields& row) const {
    if (!is_guessing_ || row.size() <= 9) return "";
    const std::string letters = board_among(row, source_.choice);
    return letters.empty() && row.size() > 42 ? board_among(row, source_.choice, true) : letters;
  }

  /// Kaggle's sizes amend Connect Four. A `game` that is no game's name may be an id.
  std::optional<Rules> game_named_in(const Fields& row) const {
    const Regex id = R"(^(.?|[^xX]*\d)$)"_re;  // such as `g1`
    std::optional<Rules> rules;
    for (const std::size_t column : game_) {
      const std::string &name = names_[column], &value = row[column];
      if (is_among(name, {"columns", "rows", "inarow"})) {
        rules = rules.value_or(Rules::connect4());
        int& number = name == "columns" ? rules->width : name == "rows" ? rules->height : rules->k;
        number = parse_count_within(value, 1, Rules::kMaxCells);
      } else if (const auto game = parse_count(value) ? std::nullopt : try_parse_game(value)) {
        rules = game;
      } else if (mentions_a_larger_game(value) || !(source_.choice.rules || matches(value, id))) {
        refuse("the game '{}' is not known; --game names it", printable(value));
      }
    }
    if (rules) rules->validate();
    return rules;
  }

  /// These columns cannot name a game, but may speak against one.
  static bool fits(const Rules& game, std::string_view name, std::string_view value) {
    if (is_among(name, {"misere", "gravity"}))
      return is_among(value, {"true", "1"}) == (name == "misere" ? game.misere : game.gravity);
    if (matches(name, "rules|mode|type|settings|variant"_re))
      return game.misere || !matches(value, "mis(e|è)re(?!\":false)|pop.?out"_re);
    const bool is_k = matches(name, "^k$|win|connect|in.?row"_re);
    const int own = is_k ? game.k : matches(name, "height|rows"_re) ? game.height : game.width;
    return parse_count(value) == own || parse_count(value) == game.cells() ||
           value == fmt::format("{}x{}", game.width, game.height);
  }

  void check_game(const Fields& row) const {
    for (const std::size_t column : version_) {
      if (parse_count(row[column]) != kExportVersion)
        refuse("it is an export of version {}, and this program reads version {}",
               printable(row[column]), kExportVersion);
    }
    const Rules& game = source_.notation.rules;
    if (const auto rules = game_named_in(row); rules && *rules != game)
      refuse("it is of {}, but the file is read as {}", game_name(*rules), game_name(game));
    for (const std::size_t column : settings_) {
      if (const std::string value = lowercase(row[column]); !fits(game, names_[column], value))
        refuse("the {} is {}, but --game is {}", names_[column], printable(value), game_name(game));
    }
  }

  /// In a game's log, `position` is the cell that was played, and `moves` may be their count.
  void check_other_boards(const Fields& row, std::string_view position, const Board& board) const {
    const auto check = [&](std::string_view name, std::string_view other) {
      if (std::ssize(other) < board.rules().cells()) return;
      if (source_.notation.try_parse(other).value_or(board).stones() != board.stones())
        refuse("the {} is another position; --column names the one that is meant", name);
    };
    for (const std::size_t column : boards_) {
      if (!is_among(column, position_)) check(names_[column], row[column]);
    }
    if (parse_count(position)) check("run of cells", cells_beside(row));
    for (const std::size_t column : plies_) {
      if (board.stones() == 1 && parse_count(row[column]) > 1)
        refuse("it looks like move {} of a game; --column says that it is a position", row[column]);
    }
  }

  std::string position_in(const Fields& row) const {
    const Rules& rules = source_.notation.rules;
    if (!position_.empty()) {
      const std::string& text = row[position_[0]];
      if (text.empty() && !is_object_) refuse("the position is blank; the empty board is `start`");
      // A string keeps its spaces, and so they can be cells.
      if (is_object_ && std::ssize(text) == rules.cells() && has_only(text, "xoXO "))
        return replace_all(text, " "_re, ".");
      const bool is_array = is_object_ && text.starts_with('[') && names_[position_[0]] == "board";
      return is_array ? Notation::board_word(rules, read_grid(lowercase(text), rules)) : text;
    }
    Fields parts;
    for (const auto at : moves_.empty() ? cells_ : moves_) parts.push_back(lowercase(row[at]));
    Words words(parts.begin(), parts.end());
    if (moves_.empty()) return Notation::board_word(rules, letters_of(words, rules));
    const Regex no_move = "^(|[?-]|-1|nan?|none|null)$"_re;
    while (!words.empty() && matches(words.back(), no_move)) words.pop_back();
    std::string moves;
    for (std::string_view move : words) {
      if (is_whole_number(move)) move = move.substr(0, move.find('.'));
      if (move.empty() || parse_count(move) > source_.notation.last_number())
        refuse("'{}' among the moves is not a move", printable(move));
      moves.append(move) += ' ';
    }
    return moves;
  }

  bool may_name_a_side(std::size_t column, const Fields& row) const {
    const std::string &name = names_[column], value = lowercase(row[column]);
    if (value == "o" || (has_any_of(value, " :_=") && !side_in_words(value).empty()))
      return !matches(name, "win|won|result|label|class|outcome"_re) &&
             (!cells_.empty() || board_among(row, source_.choice).empty());
    // Many a number is about a player or a turn, and is no side.
    if (is_among(value, {"0", "1", "2", "-1"}))
      return matches(name,
                     "to_move|move_by|is[xo]|^(first|p|piece|colou?r|agent|player_?id)$"_re) ||
             (matches(name, "turn|who|next|active|(first|starting|last)_?player$"_re) &&
              !matches(name, "move|id|num|turns"_re));
    const bool is_mark = is_symbol(value) && !value.empty() && !is_whole_number(value);
    return (is_mark || matches(value, "^(true$|false$|player)"_re)) &&
           (matches(name, "player|turn|side|to_?move|colou?r|next|who|first|start|agent"_re) ||
            matches(name, "current|active|piece|symbol|is_max|^p$"_re));
  }

  /// A column that is not understood matters only if nothing else tells the side.
  std::optional<Stone> side_in(const Fields& row, std::string_view position, int stones) {
    const auto doubt = [&](std::size_t column, std::string_view how) {
      const bool is_told = stones % 2 == 1 || is_game(source_.notation.rules, lowercase(position));
      if (is_told && names_[column] != "to_move") return;
      refuse("the {} '{}' {}; give the side in a column to_move, or pass over this with --column",
             printable(names_[column]), printable(row[column]), how);
    };
    std::optional<Stone> side;
    for (const std::size_t column : sides_) {
      const std::string& name = names_[column];
      const int number = parse_count(row[column]).value_or(-1);
      counts_turns_ |= name == "turn" && (number == 0 || number > 2);
      if (name == "turn" && number == 2 && stones == 2 && !counts_turns_)
        doubt(column, "may be O, or count the moves");
      if (name == "turn" && (number == stones || number == stones + 1)) continue;
      // OpenSpiel calls the second player 1.
      if (number == 1 && stones % 2 == 1 && contains(name, "player")) continue;
      std::string word = lowercase(row[column]), cells = position_.empty() ? "" : row[position_[0]];
      if (name.starts_with('x')) word = word == "true" ? "x" : word == "false" ? "o" : "?";
      for (const std::size_t cell : cells_) cells += ' ' + row[cell];
      const auto named = unless_refused([&] { return parse_side(word, cells); });
      if (!named) doubt(column, "is not x or o");
      if (named && side && named != side) refuse("the {} contradicts another column", name);
      if (named) side = named;
    }
    for (std::size_t at = 0; is_guessing_ && !side && at < row.size(); ++at) {
      const bool is_used = is_among(at, position_) || is_among(at, cells_) || is_among(at, sides_);
      if (!is_used && may_name_a_side(at, row)) doubt(at, "may say who is to move");
    }
    return side;
  }

  static constexpr std::string_view kSides =
      "tomove stm toplay player turn side mark mover currentplayer nextplayer activeplayer "
      "whoseturn nextturn currentturn playertomove sidetomove xisnext";
  Fields names_;
  Source& source_;
  bool is_object_, is_guessing_ = source_.choice.column.empty(), counts_turns_ = false;
  Columns position_ = position_columns(names_, source_.choice);
  Columns moves_ = move_columns(names_), cells_;
  Columns game_ = named("game gamename variant columns rows inarow");
  Columns settings_ = guessed(
      "width cols ncols height nrows size boardsize k winlength towin connect ninrow "
      "misere gravity rules mode gametype settings variant");
  Columns boards_ = guessed("board grid squares cells");
  Columns plies_ = guessed("movenumber movenum moveno ply");
  Columns sides_ = named(is_guessing_ ? kSides : "tomove");
  Columns version_ = named("exportversion"), labels_ = named("score result");
  Columns classes_ = named(is_object_ || !labels_.empty() ? "" : "label class outcome value");
  Columns move_labels_ = named(is_object_ ? "movescore movescores movevalues" : "");
};

}  // namespace

RowReader reader_of_rows(Fields names, Fields first_row, Source& source, bool is_object) {
  return Layout(std::move(names), std::move(first_row), source, is_object);
}

}  // namespace inarow
