#include "formats/game_record.hpp"
#include "formats/game_spec.hpp"
#include "formats/input/position_file.hpp"

namespace inarow {
namespace {

/// How deep in SGF's brackets a text has left off.
struct Nesting {
  int depth = 0;
  bool is_in_value = false;

  /// The length of the text up to the end of a game, if one ends in it.
  std::optional<std::size_t> follow(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (is_in_value && text[at] == '\\') {
        ++at;
      } else if (is_in_value || text[at] == '[') {
        is_in_value = text[at] != ']';
      } else if (text[at] == '(' || text[at] == ')') {
        if ((depth += text[at] == '(' ? 1 : -1) <= 0) return at + 1;
      }
    }
    return std::nullopt;
  }
};

/// SGF ends with its last bracket, and Piskvork's game where the next begins.
std::optional<Line> take_game(Source& source) {
  if (source.skip_to_content() == nullptr) return std::nullopt;
  Line game{"", source.peek()->number, false};
  const bool is_sgf = trim(source.peek()->text).starts_with('(');
  SgfCharset charset;
  for (Nesting nesting; source.peek() != nullptr;) {
    if (!is_sgf && !game.text.empty() && is_game_record(source.peek()->text)) break;
    Line line = source.take();
    if (is_sgf) line.text = charset.masked(line.text);
    auto end = is_sgf ? nesting.follow(line.text) : std::nullopt;
    // What follows it on the line, unless that is another game, casts doubt on where this one ends.
    if (end && !matches(line.text.substr(*end), R"(^\s*(\(\s*(;|$)|#|$))"_re))
      end = line.text.size();
    game.is_cut = game.is_cut || line.is_cut || game.text.size() > Source::kMaxRecordBytes;
    if (!game.is_cut) game.text += line.text.substr(0, end.value_or(line.text.size())) + '\n';
    if (!end) continue;
    line.text.erase(0, *end);
    source.lines.push_front(line);
    break;
  }
  return game;
}

}  // namespace

Reader read_games(Source& source) {
  return [&source, is_named = source.choice.rules.has_value()] {
    const auto game = take_game(source);
    if (!game) return false;
    source.add(*game, [&](PositionRecord& record) {
      if (!is_game_record(game->text)) refuse("a game of SGF or .psq is expected");
      const GameRecord parsed = parse_game_record(game->text);
      source.imply_game(parsed.rules);
      if (!parsed.doubt.empty() && !is_named) {
        refuse("{}; if it is free-style Gomoku, give --game {}", parsed.doubt,
               game_name(parsed.rules));
      }
      record.read(source.notation, game->text);
    });
    if (PositionRecord& record = source.records.back(); !record.board)
      record.word = printable(game->text.substr(0, 40));
    source.imply_game(Rules::gomoku());
    return true;
  };
}

}  // namespace inarow
