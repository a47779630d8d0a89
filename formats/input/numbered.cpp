// Games as numbered moves, as in chess. A game goes on over lines until a blank one, or until the
// numbers begin again.

#include "formats/input/format.hpp"
#include "formats/input/line_record.hpp"
#include "formats/input/side_lines.hpp"
#include "formats/position/forms.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

bool begins_game(const Source& source, const SourceLine& line) {
  const std::vector<Token> tokens = tokens_of(line.lower);
  return has_shape_of_numbered_moves({source.notation, line.trimmed(), tokens, Stone::x});
}

/// As `[Event "Final"]`.
bool is_tag(const SourceLine& line) {
  return line.lower.starts_with('[') && line.lower.ends_with("\"]") && is_letter(line.lower[1]) &&
         contains(line.lower, " \"");
}

/// Those that tell of the players and the occasion. Any other could change the position.
void check_tag(const Source& source, const SourceLine& line) {
  const Words known =
      split("event site date round black white result player1 player2 time annotator");
  if (!is_among(split(line.lower, "[ ")[0], known))
    source.fail(line, "this tag may change the game or the position: take it out, and give --game");
}

/// As `1. 0 2 0`, whose number is a label.
bool may_be_row(std::string_view text, const Rules& rules) {
  const Words words = split(text);
  return std::ssize(words) == rules.width + 1 && are_symbols(Words(words.begin() + 1, words.end()));
}

/// Whether the line goes on with the game above it, which ends with `last`.
bool goes_on(const Source& source, const SourceLine& line, std::string_view last) {
  if (begins_game(source, line) || is_tag(line)) return false;
  return move_number_at(tokens_of(line.lower)) || last.ends_with('.') ||
         !is_caption(source, line.lower);
}

}  // namespace

Fit numbered_begins_at(Source& source, std::size_t line) {
  std::optional at = line;
  while (at && is_tag(*source.peek(*at))) at = source.content_from(*at + 1);
  const bool fits = at && begins_game(source, *source.peek(*at)) &&
                    !may_be_row(source.peek(*at)->lower, source.rules());
  return fits ? Fit::yes : Fit::no;
}

Reader open_numbered(Source& source) {
  return [&source, sides = SideLines(source)]() mutable {
    if (sides.take_one() || skip_caption(source)) return true;
    if (source.skip_to_content() == nullptr) return false;
    SourceLine game = source.take();
    if (is_tag(game)) {
      check_tag(source, game);
      return true;
    }
    const bool is_game = begins_game(source, game);
    while (is_game && std::ssize(game.text) <= Source::kMaxRecordBytes) {
      // The next number shows that a blank line has not ended it.
      const auto next = source.content_from(0);
      if (!next || !goes_on(source, *source.peek(*next), game.lower)) break;
      if (*next > 0 && !move_number_at(tokens_of(source.peek(*next)->lower))) break;
      source.skip_to_content();
      game.text = game.lower += ' ' + source.take().lower;
    }
    const std::string side = sides.take_for_position();
    source.add(game, [&](PositionRecord& record) {
      if (!is_game) refuse("a game of numbered moves begins with 1.");
      sides.read(record, game.lower, side, "");
    });
    return true;
  };
}

}  // namespace inarow
