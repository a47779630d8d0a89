#include "formats/input/source.hpp"

#include <fmt/ranges.h>

#include "formats/game_spec.hpp"
#include "formats/position/forms.hpp"
#include "formats/position/side.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

using LineKind = SourceLine::Kind;

/// The notation that a `# game SPEC [zero-based]` line names. Throws InputError for a bad spec.
std::optional<Notation> notation_in_comment(const SourceLine& line) {
  if (line.kind != LineKind::comment) return std::nullopt;
  const std::string_view text = trim(line.comment, "#,;:=\" \t");
  if (!text.starts_with("game") || text.size() < 6 || !is_one_of(":= \t;")(text[4]))
    return std::nullopt;
  Words words = split(trim(text.substr(4), ":="), ";\" \t");
  const bool is_zero_based = !words.empty() && words.back() == "zero-based";
  if (is_zero_based) words.pop_back();
  return Notation{parse_game(fmt::to_string(fmt::join(words, " "))), is_zero_based};
}

/// Too long for tic-tac-toe's board, or moves that may well be Connect Four's.
bool suggests_another_game(std::string_view word) {
  constexpr std::size_t kLongestBoard = 20;
  return word.size() > kLongestBoard || (word.size() > 3 && parse_count(word));
}

}  // namespace

Source::Source(LineSupply supply, const NotationChoice& chosen)
    : choice(chosen),
      notation{chosen.rules.value_or(Rules::tictactoe()), chosen.zero_based,
               chosen.to_move_if_even},
      supply_(std::move(supply)) {}

void Source::read_game_comment() {
  if (peek() == nullptr) return;
  try {
    const auto named = notation_in_comment(lines_[0]);
    if (!named) return;
    imply_game(named->rules);
    if (rules() != named->rules)
      refuse("the file is of {}, but --game says {}", game_name(named->rules), game_name(rules()));
    notation.zero_based |= named->zero_based;
    take();
  } catch (const InputError& error) {
    fail(lines_[0], error.what());
  }
}

const SourceLine* Source::peek(std::size_t ahead) {
  try {
    for (std::optional<Line> line; ahead >= lines_.size() && !failure_ && (line = supply_.next());)
      lines_.emplace_back(std::move(*line), rules());
  } catch (const InputError&) {
    failure_ = std::current_exception();
  }
  if (ahead < lines_.size()) return &lines_[ahead];
  if (failure_ && lines_.empty() && records.empty()) std::rethrow_exception(failure_);
  return nullptr;
}

const SourceLine* Source::peek_past_position(std::size_t ahead) try {
  return is_all_there() ? peek(ahead) : nullptr;
} catch (const InputError&) {
  return nullptr;  // It is thrown again, once that position has its record.
}

bool Source::is_content(std::size_t ahead) {
  const SourceLine* const line = peek(ahead);
  return line != nullptr && (line->kind == LineKind::content ||
                             (line->kind == LineKind::hashes && is_empty_row(ahead)));
}

/// A line of `#` alone is a row if it is the top of a whole board of such rows.
bool Source::is_empty_row(std::size_t ahead) {
  const auto width = count_of('#', lines_[ahead].text);
  const Rules game =
      may_imply_game() && width == Rules::connect4().width ? Rules::connect4() : rules();
  if (width != game.width) return false;
  int rows = 1;
  for (const SourceLine* line = nullptr; rows < game.height && (line = peek(++ahead)) != nullptr;) {
    if (line->kind == LineKind::content && has_only(line->lower, "-+=| ")) continue;
    if (!has_only(line->lower, "#xo |,") ||
        std::ranges::count_if(line->lower, is_one_of("#xo")) != width)
      return false;
    ++rows;
  }
  return rows == game.height;
}

std::optional<std::size_t> Source::content_from(std::size_t ahead) {
  constexpr std::size_t kMostLinesAhead = 256;
  for (; ahead < kMostLinesAhead && peek(ahead) != nullptr; ++ahead) {
    if (is_content(ahead)) return ahead;
  }
  return std::nullopt;
}

SourceLine Source::take() {
  SourceLine line = std::move(lines_.front());
  lines_.pop_front();
  comment_names_o_ |= !line.comment.empty() && gives_o_the_move(line.comment);
  return line;
}

void Source::put_back(std::string text, std::size_t number) {
  lines_.emplace_front(Line{std::move(text), number}, rules());
}

const SourceLine* Source::skip_to_content(const std::function<bool(const SourceLine&)>& is_wanted) {
  for (; peek() != nullptr && !is_content(0) && !(is_wanted && is_wanted(lines_[0])); take()) {
    // Two files joined end to end must not be read as one game.
    const auto read = [&] { return notation_in_comment(lines_[0]).value_or(notation); };
    const Notation named = unless_refused(read).value_or(notation);
    if (named.rules != rules() || (named.zero_based && !notation.zero_based))
      fail(lines_[0], "only the first line can name the game, here " + game_name(rules()));
  }
  return peek();
}

void Source::imply_game(const Rules& game) {
  if (may_imply_game()) choice.rules = notation.rules = game;
}

void Source::imply_game_of(std::string_view position) {
  if (!may_imply_game()) return;
  constexpr Rules kWide = Rules::connect4();
  const std::vector<Token> tokens = tokens_of(position);
  const auto read = has_kind(tokens, Token::Kind::open) ? cells_in_list : cells_in_line;
  const Words cells = unless_refused([&] { return read(tokens, kWide); }).value_or(Words());
  if (are_symbols(cells) && std::ssize(cells) == kWide.cells()) imply_game(kWide);
}

/// One right above another position belongs to that.
bool Source::has_o_in_comment_below() {
  const SourceLine* const below = peek_past_position();
  return below != nullptr && below->kind == LineKind::comment && gives_o_the_move(below->comment) &&
         !is_content(1);
}

void Source::add(const Line& line, const std::function<void(PositionRecord&)>& read,
                 int most_bytes) {
  PositionRecord record;
  record.place = name() + ':' + std::to_string(line.number);
  try {
    if (line.is_cut || std::ssize(line.text) > most_bytes)
      refuse("it is longer than {} bytes", most_bytes);
    read(record);
    const bool may_be_o = record.board->to_move() == Stone::x && record.board->stones() % 2 == 0;
    if (may_be_o && (comment_names_o_ || has_o_in_comment_below()))
      refuse("a comment says that O is to move: write that without the #, or give --to-move o");
  } catch (const InputError& error) {
    if (record.word.empty()) record.word = printable(line.text.substr(0, 80));
    record.board.reset();
    record.error = error.what();
    record.error_code = Refusal::of(error, Refusal::Code::bad_position).code;
    record.ends_file = record.error_code == Refusal::Code::zero_among_moves;
    const bool is_about_the_game = contains(record.error, "--game") ||
                                   record.error.starts_with("game ") ||
                                   record.error.starts_with("the rule ");
    if (!has_game() && !record.ends_file && suggests_another_game(record.word) &&
        !is_about_the_game)
      record.error += "; the game is tictactoe unless --game names another";
  }
  comment_names_o_ = false;
  records.push_back(std::move(record));
}

void Source::fail(const Line& line, std::string_view cause) const {
  refuse("{}:{}: {}", name(), line.number, cause);
}

}  // namespace inarow
