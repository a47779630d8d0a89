// What a manager of Gomocup's protocol sends to set up a position: BOARD, a line `x,y,owner` for
// each stone, from 0, and DONE. Owner 1 is the engine, which is to move, and 2 its opponent. START
// and INFO may come before.

#include "formats/gomocup.hpp"
#include "formats/input/game_record.hpp"

namespace inarow {
namespace {

Words words_of(const SourceLine* line) {
  return line != nullptr ? split(line->lower, " \t,;") : Words();
}

bool is_board_command(const Words& words) {
  return words.size() == 1 && is_among(words[0], {"board", "yxboard"});
}

bool is_start_command(const Words& words) {
  return (words.size() == 2 && words[0] == "start") ||
         (words.size() == 3 && words[0] == "rectstart");
}

/// It changes nothing, unless it is `INFO rule`.
bool is_other_command(const Words& words) {
  return !words.empty() && is_among(words[0], {"info", "restart", "about", "end", "ok"});
}

class ProtocolReader {
 public:
  explicit ProtocolReader(Source& source) : source_(source) {}

  bool operator()() {
    if (source_.skip_to_content() == nullptr) return false;
    const Words first = words_of(source_.peek());
    if (is_board_command(first) && !size_) need_named_game(source_, "gomocup");
    const SourceLine line = source_.take();
    const Words words = words_of(&line);
    if (is_board_command(words)) {
      read_board(line);
    } else if (is_start_command(words) || is_other_command(words)) {
      read_setting(line, words);
    } else {
      source_.fail(line, "of Gomocup's protocol, only START, INFO and BOARD give a position");
    }
    return true;
  }

 private:
  struct Placed {
    int x, y, owner;
  };

  void read_setting(const Line& line, const Words& words) try {
    if (is_start_command(words))
      size_ = gomoku_of_size(fmt::format("{}x{}", words[1], words.back()), "x");
    if (words.size() == 3 && words[0] == "info" && words[1] == "rule")
      is_exact_ = is_exactly_five(words[2]);
  } catch (const InputError& error) {
    source_.fail(line, error.what());
  }

  void read_board(const Line& command) {
    std::vector<Placed> stones;
    std::string stray;
    for (Words words; !(words = words_of(source_.skip_to_content())).empty() &&
                      words[0] != "done" && !is_board_command(words);
         source_.take()) {
      const auto numbers = integers_in(source_.peek()->lower).value_or(std::vector<int>());
      const bool is_stone = numbers.size() == 3 && (numbers[2] == 1 || numbers[2] == 2);
      if (!is_stone && stray.empty()) stray = source_.peek()->lower;
      if (is_stone && std::ssize(stones) <= Rules::kMaxCells)
        stones.push_back({numbers[0], numbers[1], numbers[2]});
    }
    const Words last = words_of(source_.peek());
    const bool is_done = !last.empty() && last[0] == "done";
    if (source_.peek() != nullptr && !is_board_command(last)) source_.take();
    source_.add(command, [&](PositionRecord& record) {
      if (!stray.empty())
        refuse("'{}' is not a stone such as 7,7,1, whose owner is 1 or 2", printable(stray));
      if (!is_done) refuse("there is no DONE, so the board may be cut short");
      read_stones(stones, record);
    });
  }

  /// They are the moves of the game if their owners take turns, and else they are in no order.
  void read_stones(std::vector<Placed> stones, PositionRecord& record) {
    const auto own = std::ranges::count(stones, 1, &Placed::owner);
    const auto others = std::ssize(stones) - own;
    if (own != others && own + 1 != others)
      refuse("the side to move has {}, and its opponent {}", counted(own, "stone"), others);
    const int first_owner = own == others ? 1 : 2;
    GameRecord game{size_.value_or(source_.rules())};
    game.is_exact = is_exact_;
    std::array<std::string, 2> names;
    bool take_turns = true;
    for (const Placed& stone : stones) {
      const std::size_t before = game.moves.size();
      game.add_move(stone.x, stone.y, fmt::format("{},{}", stone.x, stone.y));
      const int side = stone.owner == first_owner ? 0 : 1;
      names.at(side) += game.moves.substr(before);
      take_turns &= side == (&stone - stones.data()) % 2;
    }
    if (!take_turns) game.moves = fmt::format("black: {} white: {}", names[0], names[1]);
    read_game(game, true, source_, record);
  }

  Source& source_;
  std::optional<Rules> size_;
  std::optional<bool> is_exact_;
};

}  // namespace

Fit protocol_begins_at(Source& source, std::size_t line) {
  constexpr int kLeastSide = 5;
  const Words words = words_of(source.peek(line));
  // `start 1` is a position and its score.
  const bool is_setting = (is_start_command(words) && parse_count(words[1]) >= kLeastSide) ||
                          (words.size() > 2 && words[0] == "info");
  if (!is_setting && !is_board_command(words)) return Fit::no;
  const auto at = source.content_from(line + 1);
  if (!at) return Fit::no;
  const Words next = words_of(source.peek(*at));
  if (is_setting) {
    const bool starts = words[0] == "info" && is_start_command(next);
    return starts || is_board_command(next) || is_other_command(next) ? Fit::yes : Fit::no;
  }
  // `Board` may as well head a table, or a drawing.
  const bool is_stone = next.size() == 3 && count_of(',', source.peek(*at)->lower) == 2 &&
                        parse_count(next[0]) && is_among(next[2], {"1", "2", "3"});
  return is_stone || next == Words{"done"} ? Fit::yes : Fit::no;
}

Reader open_protocol(Source& source) { return ProtocolReader(source); }

}  // namespace inarow
