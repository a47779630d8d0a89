#include "formats/input/source.hpp"

#include <fmt/ranges.h>

#include "formats/game_spec.hpp"
#include "formats/grid.hpp"

namespace inarow {
namespace {

/// The notation that a `# game SPEC [zero-based]` line names. Throws InputError for a bad spec.
std::optional<Notation> read_game_comment(const Line& line) {
  const std::string words = replace_all(lowercase(line.text), R"([;"\s]+)"_re, " ");
  const Words parts = groups(trim(words, ", "), "^#[ ,]*+[:=]*game[:=]* (.+?)( zero-based)?$"_re);
  if (parts.empty()) return std::nullopt;
  return Notation{parse_game(parts[0]), !parts[1].empty()};
}

/// Whether it has a comment such as `# O to move`, which must not leave a board to X.
bool names_o(const Line& line) {
  return contains(line.text, '#') && matches(line.text, R"((?ix) \# \s* (
      (o|yellow|white|blue) (\ to\ (move|play) | \ (goes|moves)\ first | \ start | 's\ turn)
    | (turn|player|to.move): \s* (o|yellow|white|blue) \b ))"_re);
}

}  // namespace

InputFormat parse_input_format(std::string_view name) {
  using enum InputFormat;
  const Words names = split("auto lines pons fhourstones openspiel uci csv tsv arff kaggle json");
  const std::array all{any,   lines, pons,  fhourstones, openspiel, uci,
                       table, table, table, json,        json};
  if (is_among(name, names)) return all.at(std::ranges::find(names, name) - names.begin());
  refuse("'{}' is not one of {}", printable(name), fmt::join(names, ", "));
}

Source::Source(const std::string& path, const NotationChoice& chosen,
               const std::atomic<bool>* interrupt)
    : choice(chosen), reader(path, interrupt, kMaxRecordBytes) {
  while (!counts_blank_lines && peek() && is_blank(*peek())) take();
  if (!peek()) return;
  try {
    const auto named = read_game_comment(lines[0]);
    if (!named) return;
    imply_game(named->rules);
    if (const Rules& game = notation.rules; game != named->rules)
      refuse("the file is of {}, but --game says {}", game_name(named->rules), game_name(game));
    notation.zero_based |= named->zero_based;
    take();
  } catch (const InputError& error) {
    fail(lines[0], error.what());
  }
}

const Line* Source::peek(std::size_t ahead, int wait) {
  try {
    for (std::optional<Line> line; ahead >= lines.size() && !failure && (line = reader.next(wait));)
      lines.push_back({plain(std::move(line->text)), line->number, line->is_cut});
  } catch (const InputError&) {
    failure = std::current_exception();
  }
  if (failure && lines.empty() && records.empty() && wait != 0) std::rethrow_exception(failure);
  return ahead < lines.size() ? &lines[ahead] : nullptr;
}

Line Source::take() {
  Line line = std::move(lines.front());
  lines.pop_front();
  comment_names_o |= names_o(line);
  return line;
}

const Line* Source::skip_to_content(const std::function<bool(const Line&)>& is_wanted) {
  for (; peek() && !is_content(lines[0]) && !(is_wanted && is_wanted(lines[0])); take()) {
    // Two files joined end to end must not be read as one game.
    const auto read = [&] { return read_game_comment(lines[0]).value_or(notation); };
    const Notation named = unless_refused(read).value_or(notation);
    if (named.rules != notation.rules || (named.zero_based && !notation.zero_based))
      fail(lines[0], "only the first line can name the game, here " + game_name(notation.rules));
  }
  return peek();
}

void Source::imply_game(const Rules& rules) {
  if (!choice.rules && !is_settled) choice.rules = notation.rules = rules;
}

void Source::imply_game_of(std::string_view position) {
  const Words cells = cells_of(position, Rules::connect4());
  if (are_symbols(cells) && cells.size() == 42) imply_game(Rules::connect4());
}

void Source::add(const Line& line, const std::function<void(PositionRecord&)>& read, int most) {
  PositionRecord record;
  record.place = reader.name() + ':' + std::to_string(line.number);
  try {
    if (line.is_cut || std::ssize(line.text) > most) refuse("it is longer than {} bytes", most);
    read(record);
    // One right above another position belongs to that.
    if (!lines.empty() && is_comment(lines[0]) && !(peek(1, 0) && is_content(lines[1])))
      comment_names_o |= names_o(lines[0]);
    if (comment_names_o && record.board->to_move() == Stone::x && record.board->stones() % 2 == 0)
      refuse("a comment says that O is to move: write that without the #, or give --to-move o");
  } catch (const InputError& error) {
    if (record.word.empty()) record.word = printable(line.text.substr(0, 80));
    record.board.reset();
    record.error = error.what();
    record.error_code = Refusal::of(error, Refusal::Code::bad_position).code;
    record.ends_file = record.error_code == Refusal::Code::zero_among_moves;
    if (!choice.rules && !record.ends_file && matches(record.word, R"(^\d{4,79}$)"_re))
      record.error += "; the game is tictactoe unless --game names another";
  }
  comment_names_o = false;
  records.push_back(std::move(record));
}

void Source::fail(const Line& line, std::string_view cause) const {
  refuse("{}:{}: {}", reader.name(), line.number, cause);
}

}  // namespace inarow
