// Piskvork's and Gomocup's openings: a game to a line, as the x and y of each move. They count
// right and down from the centre, which on an even side is the later of the middle two.

#include "formats/input/game_record.hpp"
#include "formats/input/line_record.hpp"

namespace inarow {
namespace {

std::vector<int> offsets_in(std::string_view line) {
  if (!contains(line, ',') || !has_only(line, "0123456789-,; \t")) return {};
  const auto numbers = integers_in(line).value_or(std::vector<int>());
  return numbers.size() % 2 == 0 ? numbers : std::vector<int>();
}

/// A board's cells may be 0, 1 and -1 too.
bool may_be_cells(const std::vector<int>& numbers, const Rules& rules) {
  const auto is_symbol = [](int number) { return number >= -1 && number <= 2; };
  const auto size = std::ssize(numbers);
  return std::ranges::all_of(numbers, is_symbol) && size >= rules.width - 1 &&
         (size <= rules.width + 1 || size % rules.width == 0 || size >= rules.cells() - 1);
}

/// As in `4,5,3 -2`, or on a small board `54,-2`.
bool may_end_in_label(std::string_view text, const std::vector<int>& numbers, const Rules& rules) {
  const auto is_move = [](int number) { return number >= 0; };
  if (numbers.back() >= 0 || !std::all_of(numbers.begin(), numbers.end() - 1, is_move))
    return false;
  const std::string_view before = trim(text.substr(0, text.rfind('-')));
  return !before.ends_with(',') ||
         (numbers.size() == 2 && (!may_be_gomoku(rules) || numbers[0] > rules.width / 2));
}

}  // namespace

/// Cells' numbers are never negative, and no two moves are both 0.
bool looks_like_offsets(std::string_view text, const Rules& rules) {
  if (rules.gravity || rules.depth > 1 || (!contains(text, '-') && !text.starts_with("0,0")))
    return false;
  const std::vector<int> numbers = offsets_in(text);
  return !numbers.empty() && !may_be_cells(numbers, rules) &&
         !may_end_in_label(text, numbers, rules);
}

Fit offsets_begin_at(Source& source, std::size_t line) {
  const Rules& rules = source.rules();
  const std::string_view text = source.peek(line)->trimmed();
  if (looks_like_offsets(text, rules)) return Fit::yes;
  const std::vector<int> numbers = offsets_in(text);
  if (numbers.empty() || !may_be_gomoku(rules) || may_be_cells(numbers, rules)) return Fit::no;
  // With no sign, pairs could as well count from a corner. A later line may show that they do not.
  for (auto at = source.is_all_there() ? source.content_from(line + 1) : std::nullopt;
       at && !offsets_in(source.peek(*at)->lower).empty(); at = source.content_from(*at + 1)) {
    if (looks_like_offsets(source.peek(*at)->lower, rules)) return Fit::yes;
  }
  const bool are_pairs = numbers.size() > 2 && split(text).size() * 2 == numbers.size();
  return are_pairs && !is_legal_line(source, text) ? Fit::perhaps : Fit::no;
}

Reader open_offsets(Source& source) {
  need_named_game(source, "offsets");
  return [&source] {
    if (source.skip_to_content() == nullptr) return false;
    const SourceLine line = source.take();
    source.add(line, [&](PositionRecord& record) {
      const std::vector<int> numbers = offsets_in(line.lower);
      if (numbers.empty()) refuse("pairs of offsets such as -1,2, 0,0 are expected");
      GameRecord game{source.rules()};
      for (std::size_t at = 0; at < numbers.size(); at += 2) {
        game.add_move(game.rules.width / 2 + numbers[at], game.rules.height / 2 + numbers[at + 1],
                      fmt::format("{},{}", numbers[at], numbers[at + 1]));
      }
      record.read(source.notation, game.moves);
    });
    return true;
  };
}

}  // namespace inarow
