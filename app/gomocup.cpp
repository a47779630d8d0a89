// `inarow gomocup` and `pbrain-inarow`: the engine's side of Gomocup's protocol.

#include "formats/gomocup.hpp"

#include "api/move.hpp"
#include "app/console.hpp"
#include "formats/game_spec.hpp"

namespace inarow::app {
namespace {

/// What the manager has said by INFO.
struct MatchLimits {
  std::string rule;
  double seconds_for_a_move = 3;
  std::optional<double> seconds_for_the_match;  ///< 0 is no limit.
  std::optional<double> seconds_left;           ///< It is negative once time has run out.
  int most_bytes = 0;
  int threads = 0;

  /// INFO has no answer, so what cannot be obeyed is refused when a move is asked for.
  void take(std::string_view text) {
    const std::string_view key = text.substr(0, text.find_first_of(kSpaces));
    const std::string_view value = trim(text.substr(key.size()));
    if (key == "rule") rule = value;
    const bool is_negative = value.starts_with('-');
    const auto size = parse_count(value.substr(is_negative ? 1 : 0));
    if (!size) return;
    const int number = is_negative ? 0 : *size;
    if (key == "timeout_turn") seconds_for_a_move = number / 1000.0;
    if (key == "timeout_match") seconds_for_the_match = number / 1000.0;
    if (key == "time_left") seconds_left = number / 1000.0;
    if (key == "max_memory") most_bytes = number;
    if (key == "thread_num") threads = std::min(number, SolverOptions::kMaxThreads);
  }

  double seconds_for_this_move() const {
    constexpr double kMovesToCome = 10;
    // Some managers count a match that has no limit down from 0.
    const bool is_unlimited = seconds_for_the_match == 0.0 && seconds_left.value_or(0) == 0;
    const auto left = is_unlimited   ? std::nullopt
                      : seconds_left ? seconds_left
                                     : seconds_for_the_match;
    return left ? std::min(seconds_for_a_move, *left / kMovesToCome) : seconds_for_a_move;
  }
};

class Brain {
 public:
  explicit Brain(const Arguments& arguments) : arguments_(arguments) {}

  Status run() {
    while (const auto line = input_.next()) {
      clock_.emplace();
      const std::string text = lowercase(trim(line->text));
      const std::string_view command =
          std::string_view(text).substr(0, text.find_first_of(kSpaces));
      if (command == "end") break;
      if (command.empty() || is_part_of_swap2(command)) continue;
      try {
        if (const std::string answer = obey(command, trim(text.substr(command.size())));
            !answer.empty())
          print(answer + '\n');
      } catch (const std::runtime_error& error) {
        print(fmt::format("ERROR {}\n", error.what()));
      }
    }
    if (solver_) solver_->save();
    return status_after(false);
  }

 private:
  // The protocol knows only whose a stone is, so the brain's own are always X's.
  static constexpr Stone kOwn = Stone::x;

  /// SWAP2BOARD has several lines, and gets one UNKNOWN.
  bool is_part_of_swap2(std::string_view word) {
    const bool is_part = is_in_swap2_ && (is_digit(word.front()) || word == "done");
    is_in_swap2_ = word == "swap2board" || (is_part && word != "done");
    return is_part;
  }

  std::string obey(std::string_view command, std::string_view rest) {
    if (command == "about") return R"(name="inarow", version=")" INAROW_VERSION "\"";
    if (command == "info") {
      limits_.take(rest);
      return "";
    }
    if (command == "start") return start(rest, rest);
    if (command == "rectstart")
      return start(rest.substr(0, rest.find(',')), rest.substr(rest.find(',') + 1));
    if (!is_among(command, {"restart", "begin", "turn", "board", "takeback"}))
      return "UNKNOWN " + printable(command);
    if (command == "board") return answer(read_board());
    std::vector<Stone> cells = cells_;
    if (command == "begin") return answer(cells);
    if (command == "restart") {
      cells_.assign(rules().cells(), Stone::none);
      return "OK";
    }
    if (command == "takeback") {
      if (std::exchange(cells_.at(move_in(rest).cell), Stone::none) == Stone::none)
        refuse("{} is empty", printable(rest));
      return "OK";
    }
    place(cells, rest, opponent_of(kOwn));
    return answer(cells);
  }

  const Rules& rules() const {
    if (!rules_) throw InputError("START must come first");
    return *rules_;
  }

  std::string start(std::string_view width, std::string_view height) {
    rules_.reset();
    cells_.clear();
    const Rules wanted = parse_game(fmt::format("{}x{},k=5", trim(width), trim(height)));
    cells_.assign(rules_.emplace(wanted).cells(), Stone::none);
    return "OK";
  }

  Move move_in(std::string_view text) const {
    if (const auto move = parse_gomocup_move(rules(), text)) return *move;
    throw InputError(fmt::format("'{}' is not a move such as 7,7", printable(text)));
  }

  void place(std::vector<Stone>& cells, std::string_view text, Stone stone) const {
    const int cell = move_in(text).cell;
    if (cells[cell] != Stone::none) throw InputError(printable(text) + " is taken");
    cells[cell] = stone;
  }

  /// All of it is read before any is refused.
  std::vector<Stone> read_board() {
    std::vector<std::string> stones;
    for (auto line = input_.next(); !line || lowercase(trim(line->text)) != "done";
         line = input_.next()) {
      if (!line) throw InputError("BOARD has no DONE");
      if (!trim(line->text).empty() && std::ssize(stones) <= Rules::kMaxCells)
        stones.push_back(line->text);
    }
    std::vector<Stone> cells(rules().cells());
    for (const std::string_view stone : stones) {
      const std::size_t comma = stone.rfind(',');
      const std::string_view owner = trim(stone.substr(comma + 1));
      if (owner != "1" && owner != "2")
        throw InputError(fmt::format("'{}' is not a stone such as 7,7,1", printable(stone)));
      place(cells, stone.substr(0, comma), owner == "1" ? kOwn : opponent_of(kOwn));
    }
    return cells;
  }

  /// A part is kept back, since a search takes a moment to stop.
  double seconds_to_think() const {
    const double allowed =
        std::min(limits_.seconds_for_this_move(), arguments_.time_limit.value_or(1e9));
    return std::max(0.0, 0.7 * allowed - 0.02 - clock_->seconds());
  }

  /// The command line comes before the manager.
  EngineOptions solver_options() const {
    // The program and its threads' stacks take the rest.
    constexpr int kLeastBytes = 16 << 20;
    EngineOptions options = arguments_.solver;
    if (options.threads == 0) options.threads = limits_.threads;
    if (options.memory != 0 || limits_.most_bytes == 0) return options;
    if (limits_.most_bytes < kLeastBytes) refuse("max_memory must be at least {}", kLeastBytes);
    options.memory = std::min(limits_.most_bytes / 2 - kLeastBytes / 4, 256 << 20);
    constexpr int kBytesForAThread = 4 << 20;
    if (arguments_.solver.threads == 0) {
      options.threads = std::min(options.threads != 0 ? options.threads : available_cores(),
                                 1 + (limits_.most_bytes - kLeastBytes) / kBytesForAThread);
    }
    return options;
  }

  Engine& solver() {
    const EngineOptions wanted = solver_options();
    if (solver_ && solver_->rules() == rules() && wanted.threads == options_.threads &&
        wanted.memory == options_.memory)
      return *solver_;
    if (solver_) solver_->save();
    options_ = wanted;
    return solver_.emplace(
        rules(), wanted,
        arguments_.store.empty() ? nullptr : open_store(arguments_.store, rules()));
  }

  std::string answer(const std::vector<Stone>& cells) {
    if (rules_) rules_->exact = is_exactly_five(limits_.rule);
    const Board board = Board::from_cells(rules(), cells, kOwn);
    if (board.to_move() != kOwn) throw InputError("it is the opponent's turn");
    Engine& engine = solver();
    Request request = arguments_.request(Detail::best_move);
    request.time_limit = seconds_to_think();
    const Move move = api::choose_move(&engine, board, {}, request).move;
    cells_ = cells;
    cells_[move.cell] = kOwn;
    return gomocup_name(rules(), move);
  }

  const Arguments& arguments_;
  LineReader input_{"-", &interrupted()};
  std::optional<Stopwatch> clock_;  // since the command came
  MatchLimits limits_;
  bool is_in_swap2_ = false;
  std::optional<Rules> rules_;
  std::vector<Stone> cells_;
  EngineOptions options_;  // of the solver
  std::optional<Engine> solver_;
};

}  // namespace

Status gomocup(const Arguments& arguments) { return Brain(arguments).run(); }

}  // namespace inarow::app
