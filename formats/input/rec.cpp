// Gomotur's .rec, as Piskvork reads and writes it: the two players' names, a line `x,y,time` for
// each move, from 0, and a status. Other programs count from 1 and write no status.

#include "formats/input/game_record.hpp"
#include "formats/input/line_record.hpp"

namespace inarow {
namespace {

using Numbers = std::vector<int>;

Numbers move_in(const SourceLine* line) {
  if (line == nullptr || !contains(line->lower, ',')) return {};
  const Numbers numbers = integers_in(line->lower).value_or(Numbers());
  return numbers.size() == 2 || numbers.size() == 3 ? numbers : Numbers();
}

bool is_status(const SourceLine* line) {
  return line != nullptr && parse_integer(trim(line->lower, ", "));
}

bool may_be_name(Source& source, std::optional<std::size_t> line) {
  if (!line) return false;
  const std::string_view text = source.peek(*line)->trimmed();
  // The letters of `Bob` are symbols too.
  const bool is_short_word = std::ranges::all_of(text, is_letter) && text != "start" &&
                             std::ssize(text) < source.rules().cells() / 2;
  return !has_any_of(text, ",;\t|") && (is_short_word || !has_shape_of_line(source, text));
}

/// Whether the lines from here on could be the stones of one game, though no names are above them.
bool may_be_stones(Source& source, std::size_t line) {
  constexpr std::size_t kLeastStones = 3;
  const Rules& rules = source.rules();
  if (!source.is_all_there() || !may_be_gomoku(rules)) return false;
  std::vector<Numbers> points;
  for (std::optional at = line; at; at = source.content_from(*at + 1)) {
    if (is_status(source.peek(*at)) && !source.content_from(*at + 1)) break;
    Numbers point = move_in(source.peek(*at));
    if (point.empty() || point[0] > rules.width || point[1] > rules.height) return false;
    point.resize(2);
    if (is_among(point, points)) return false;
    points.push_back(point);
  }
  return points.size() >= kLeastStones;
}

int base_of(const std::vector<Numbers>& moves, bool has_status, const Source& source) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(moves, test); };
  const bool has_zero = any([](const Numbers& move) { return move[0] == 0 || move[1] == 0; });
  const bool has_far_edge = any([&](const Numbers& move) {
    return move[0] == source.rules().width || move[1] == source.rules().height;
  });
  if (has_zero || source.notation.zero_based) return 0;
  if (has_far_edge && !has_status) return 1;
  if (has_status) return 0;
  refuse(
      "the moves may count from 0 or from 1: give --zero-based for 0, or for 1 put `Piskvorky "
      "{}x{}` in place of the names",
      source.rules().width, source.rules().height);
}

}  // namespace

Fit rec_begins_at(Source& source, std::size_t line) {
  if (source.rules().gravity) return Fit::no;
  if (!may_be_name(source, line)) return may_be_stones(source, line) ? Fit::perhaps : Fit::no;
  const auto second = source.content_from(line + 1);
  const auto third = may_be_name(source, second) ? source.content_from(*second + 1) : std::nullopt;
  const std::size_t numbers = third ? move_in(source.peek(*third)).size() : 0;
  if (numbers == 0) return Fit::no;
  if (lowercase(source.name()).ends_with(".rec")) return Fit::yes;
  // Under two captions, `1,0,2` may be a row of tic-tac-toe.
  const bool may_be_row =
      !may_be_gomoku(source.rules()) && has_only(source.peek(*third)->lower, "-012, ");
  return numbers == 3 && !may_be_row ? Fit::yes : Fit::no;
}

Reader open_rec(Source& source) {
  need_named_game(source, "rec");
  return [&source] {
    if (source.skip_to_content() == nullptr) return false;
    Line first = *source.peek();
    for (int names = 0;
         names < 2 && source.skip_to_content() != nullptr && move_in(source.peek()).empty();
         ++names)
      source.take();
    std::vector<Numbers> moves;
    for (; !move_in(source.skip_to_content()).empty(); source.take()) {
      if (std::ssize(moves) <= Rules::kMaxCells) moves.push_back(move_in(source.peek()));
    }
    const SourceLine* const after = source.peek();
    const bool has_status = is_status(after);
    // What is neither a status nor the next game's names may be a move that is damaged.
    const std::string stray =
        after != nullptr && !has_status && contains(after->lower, ',') ? after->lower : "";
    if (has_status) source.take();
    while (!stray.empty() && source.skip_to_content() != nullptr &&
           is_digit(source.peek()->lower[0]))
      source.take();
    source.add(first, [&](PositionRecord& record) {
      if (!stray.empty()) refuse("'{}' is not a move such as 8,8,0", printable(stray));
      if (moves.empty()) refuse("two names and then moves such as 8,8,0 are expected");
      const int base = base_of(moves, has_status, source);
      GameRecord game{source.rules()};
      for (const Numbers& move : moves)
        game.add_move(move[0] - base, move[1] - base, fmt::format("{},{}", move[0], move[1]));
      record.read(source.notation, game.moves);
    });
    return true;
  };
}

}  // namespace inarow
