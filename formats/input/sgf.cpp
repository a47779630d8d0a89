// Files of SGF, with any number of games.

#include "formats/input/sgf_game.hpp"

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

/// A game ends with its last bracket.
Line take_game(Source& source) {
  Line game{"", source.peek()->number, false};
  SgfCharset charset;
  for (Nesting nesting; source.peek() != nullptr;) {
    const SourceLine line = source.take();
    const std::string text = charset.masked(line.text);
    auto end = nesting.follow(text);
    // What follows it on the line, unless that is another game, casts doubt on where this one ends.
    const std::string_view rest = trim(std::string_view(text).substr(end.value_or(0)));
    if (end && !looks_like_sgf(rest) && !rest.starts_with('#')) end = text.size();
    game.is_cut = game.is_cut || line.is_cut || game.text.size() > Source::kMaxRecordBytes;
    if (!game.is_cut) game.text += text.substr(0, end.value_or(text.size())) + '\n';
    if (!end) continue;
    source.put_back(text.substr(*end), line.number);
    break;
  }
  return game;
}

}  // namespace

bool looks_like_sgf(std::string_view text) {
  text = trim(text);
  return text == "(" || (text.starts_with('(') && trim(text.substr(1)).starts_with(';'));
}

Fit sgf_begins_at(Source& source, std::size_t line) {
  return looks_like_sgf(source.peek(line)->text) ? Fit::yes : Fit::no;
}

Reader open_sgf(Source& source) {
  return [&source, is_named = source.has_game()] {
    if (source.skip_to_content() == nullptr) return false;
    const Line game = looks_like_sgf(source.peek()->text) ? take_game(source) : source.take();
    source.add(game, [&](PositionRecord& record) {
      if (!looks_like_sgf(game.text)) refuse("a game of SGF begins with (;");
      read_game(parse_sgf(game.text), is_named, source, record);
    });
    if (PositionRecord& record = source.records.back(); !record.board)
      record.word = printable(game.text.substr(0, 40));
    source.imply_game(Rules::gomoku());
    return true;
  };
}

}  // namespace inarow
