#include <random>

#include "app/console.hpp"
#include "app/installed.hpp"
#include "engine/opponent.hpp"
#include "formats/answer.hpp"
#include "formats/drawing.hpp"

namespace inarow::app {
namespace {

class Match {
 public:
  explicit Match(const Arguments& arguments)
      : arguments_(arguments),
        options_(arguments.play),
        notation_(arguments.written_notation()),
        boards_{arguments.board()},
        solver_(arguments.make_solver(notation_.rules)),
        seed_(options_.seed ? *options_.seed : std::random_device()()) {
    consult_book(solver_);
  }

  Status run() {
    if (has_people()) print(fmt::format("Type {}, or hint, undo, new or quit.\n", kind_of_move()));
    show_board();
    while (!interrupted()) {
      if (!board().is_finished() && !is_persons_turn()) {
        move_for_computer();
      } else if (!has_people() || !take_a_command()) {
        break;
      }
    }
    solver_.save();
    return status_after(false);
  }

 private:
  const Board& board() const { return boards_.back(); }
  bool has_people() const { return options_.person_is_x || options_.person_is_o; }
  bool is_persons_turn() const {
    return board().to_move() == Stone::x ? options_.person_is_x : options_.person_is_o;
  }

  std::string kind_of_move() const {
    return fmt::format("a {} such as {}", notation_.rules.has_column_moves() ? "column" : "cell",
                       notation_.move_name({0}));
  }

  void show_board() const {
    print(fmt::format("\n{}\n", draw_board(board(), notation_)));
    if (!board().is_finished()) return;
    const auto winner = winner_of(board());
    print(winner ? fmt::format("{} wins.\n", player_name(*winner)) : "The game is a draw.\n");
  }

  void play(Move move) {
    boards_.push_back(board().after(move));
    show_board();
  }

  Choice choose(std::optional<int> plies) {
    constexpr double kDefaultSeconds = 3;
    ProgressLine progress(arguments_.progress);
    Request request = arguments_.request(Detail::best_move);
    request.time_limit = arguments_.time_limit.value_or(kDefaultSeconds);
    request.on_progress = [&](const Progress& /*now*/) { progress.show("thinking"); };
    return plies ? lookahead_move(board(), *plies, seed_, request)
                 : perfect_move(solver_, board(), seed_, request);
  }

  void move_for_computer() {
    const Choice choice = choose(options_.plies);
    if (interrupted()) return;
    const bool is_guess = !options_.plies && !choice.score;
    print(fmt::format("{} plays {}{}.\n", player_name(board().to_move()),
                      notation_.move_name(choice.move),
                      is_guess ? ", an estimate: the position was not solved in time" : ""));
    play(choice.move);
  }

  /// False when the person leaves.
  bool take_a_command() {
    print(board().is_finished() ? "undo, new or quit: "
                                : fmt::format("{} to move: ", player_name(board().to_move())));
    const auto line = input_.next();
    if (!line || !output_is_terminal()) print("\n");
    if (!line) return false;
    const std::string lower = lowercase(line->text);
    const auto words = split(lower);
    const std::string_view word = words.size() == 1 ? words[0] : "";
    if (word == "quit" || word == "q" || word == "exit") return false;
    if (word == "undo") {
      undo();
    } else if (word == "new") {
      boards_.erase(boards_.begin() + 1, boards_.end());
      ++seed_;
      show_board();
    } else if (board().is_finished()) {
      print("The game is over.\n");
    } else if (word == "hint") {
      hint();
    } else {
      try_move(word);
    }
    return true;
  }

  /// Back to a person's last turn.
  void undo() {
    const std::vector<Board> before = boards_;
    while (boards_.size() > 1) {
      boards_.pop_back();
      if (is_persons_turn()) return show_board();
    }
    boards_ = before;
    print("There is no move to undo.\n");
  }

  void hint() {
    const Choice choice = choose(std::nullopt);
    print(fmt::format(
        "Hint: {}, {}.\n", notation_.move_name(choice.move),
        choice.score ? "for " + prospect(board(), Bounds::exactly(*choice.score)) : "an estimate"));
  }

  void try_move(std::string_view word) {
    try {
      play(notation_.parse_move(board(), word));
    } catch (const InputError& error) {
      print(fmt::format("That cannot be played: {}. Type {}, or hint, undo, new or quit.\n",
                        word.empty() ? "one word is expected" : error.what(), kind_of_move()));
    }
  }

  const Arguments& arguments_;
  const PlayArguments& options_;
  Notation notation_;
  std::vector<Board> boards_;
  Engine solver_;
  std::uint64_t seed_;
  LineReader input_{"-", &interrupted()};
};

}  // namespace

Status play(const Arguments& arguments) { return Match(arguments).run(); }

}  // namespace inarow::app
