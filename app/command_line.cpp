#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "formats/game_spec.hpp"
#include "formats/options.hpp"
#include "formats/text.hpp"

namespace inarow::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  inarow solve                              tic-tac-toe from the start
  inarow analyze b2 a1                      the value of every move
  inarow solve x.o/.x./... --json           a board, answered in JSON
  inarow solve --game connect4 4453         Connect Four after four moves
  inarow solve --game 5x4,k=4,gravity,misere --weak
  inarow solve --game connect4 --input positions.txt
  inarow count --game connect4 --plies 8
  inarow verify                             check this build
  inarow judge --engine 'python3 mine.py'   grade your own engine
  inarow prove --game 4,4,4 --output a.proof && inarow check a.proof

A position is `start`, cells (b2 a1), numbers (4453) or a board (x.o/.x./...).
Exit status: 0 done, 1 a check failed, 2 bad input, 3 a limit was reached, 130 interrupted.)";

Stone parse_side(const std::string& name) {
  if (lowercase(name) == "x") return Stone::x;
  if (lowercase(name) == "o") return Stone::o;
  throw InputError(fmt::format("'{}' is not x or o", printable(name)));
}

/// Whether a value is the second of two choices.
bool is_second(const std::string& value, std::string_view first, std::string_view second) {
  if (value == first || value == second) return value == second;
  throw InputError(fmt::format("'{}' is not {} or {}", printable(value), first, second));
}

/// One command, and the options that it takes.
class CommandOptions {
 public:
  CommandOptions(CLI::App& command, Arguments& arguments) : command_(command), into_(arguments) {
    command.add_flag("--json", into_.json, "Print one JSON object a line");
  }

  CommandOptions& game() {
    option("--game", "SPEC",
           "tictactoe (default), connect4, qubic or WxH[xD],k=K[,gravity][,misere]", read_game);
    return *this;
  }

  CommandOptions& position() {
    command_.add_option_function<std::vector<std::string>>(
        "position",
        [&into = into_](const std::vector<std::string>& words) {
          for (const std::string& word : words) into.position += word + ' ';
        },
        "start (default), cells, numbers or a board");
    return notation();
  }

  CommandOptions& notation() {
    command_.add_flag("--zero-based", into_.notation.zero_based, "Numbers count from 0");
    option("--to-move", "x|o", "Whose turn it is on a board with equal counts",
           [](Arguments& into, const std::string& side) {
             into.to_move = into.notation.to_move_if_even = parse_side(side);
           });
    command_.add_flag("--weak", into_.weak, "Ask only for win, draw or loss");
    return *this;
  }

  CommandOptions& limits() {
    option("--threads", "N", "Default: the cores that this process may use",
           [](Arguments& into, const std::string& text) {
             into.solver.threads = parse_threads(text);
           });
    option(
        "--memory", "SIZE", "The most that the tables take in all, such as 64M or 8G",
        [](Arguments& into, const std::string& text) { into.solver.memory = parse_memory(text); });
    option("--time-limit", "SECONDS", "For each position",
           [](Arguments& into, const std::string& text) { into.time_limit = parse_amount(text); });
    return progress();
  }

  CommandOptions& algorithm() {
    option("--algorithm", "NAME", "minimax, alphabeta, table, parallel or best (default)",
           [](Arguments& into, const std::string& name) {
             into.chosen_algorithm = into.solver.algorithm = parse_algorithm(name);
           });
    return *this;
  }

  CommandOptions& input_or_profile() {
    CLI::Option* const input = input_option("Answer one position a line");
    input->excludes("position");
    command_.add_flag("--stats", into_.stats, "Show what the search did, by ply and by thread");
    option("--trace", "FILE", "Write the threads' timeline, for Perfetto",
           [](Arguments& into, const std::string& path) { into.trace = path; })
        ->excludes(input);
    return *this;
  }

  CommandOptions& plies() {
    option("--plies", "N", "Stop after this ply", [](Arguments& into, const std::string& text) {
      into.plies = parse_count_within(text, 0, 1'000'000);
    });
    return *this;
  }

  CommandOptions& verification() {
    CLI::Option* const input = input_option("Check the labels of this file instead");
    command_.get_option("--to-move")->needs(input);
    option("--rounds", "N", "So many times the random positions; default: 1",
           [](Arguments& into, const std::string& text) {
             into.rounds = parse_count_within(text, 1, 1'000'000);
           })
        ->excludes(input);
    seed_option()->excludes(input);
    return *this;
  }

  CommandOptions& engine() {
    using Text = const std::string&;
    JudgeArguments& judge = into_.judge;
    command_.add_option("--engine", judge.engine, "It reads a position a line, and writes a line")
        ->type_name("COMMAND")
        ->required();
    option("--send", "board|moves", "Default: board", [](Arguments& into, Text text) {
      into.judge.protocol.sends_moves = is_second(text, "board", "moves");
    });
    command_.add_flag("--send-start", judge.protocol.sends_start,
                      "Send an empty list of moves as `start`");
    option("--reply", "move|score", "Default: move", [](Arguments& into, Text text) {
      into.judge.protocol.reads_scores = is_second(text, "move", "score");
    });
    option("--timeout", "SECONDS", "For one reply; default: --time-limit, or 10",
           [](Arguments& into, Text text) { into.judge.timeout = parse_amount(text); });
    command_.add_flag("--strict", judge.strict, "A slower move is a fault too");

    CLI::Option* const input = input_option("Ask about the positions of this file");
    command_.get_option("--to-move")->needs(input);
    option("--positions", "N", "Ask about a sample of so many; for a large game, 200",
           [](Arguments& into, Text text) {
             into.judge.positions = parse_count_within(text, 1, 1'000'000);
           })
        ->excludes(input);
    option("--from-ply", "N", "The sample's earliest ply; default: one that is quick to solve",
           [](Arguments& into, Text text) {
             into.judge.from_ply = parse_count_within(text, 0, Rules::kMaxCells);
           })
        ->excludes(input);
    seed_option()->excludes(input);
    return *this;
  }

  CommandOptions& proof_to_write() {
    command_.add_option("--output", into_.file, "The proof")->type_name("FILE")->required();
    return *this;
  }

  CommandOptions& proof_to_check() {
    command_.add_option("file", into_.file, "The proof; - is standard input")->required();
    option("--game", "SPEC", "Refuse a proof of another game", read_game);
    return progress();
  }

 private:
  static void read_game(Arguments& into, const std::string& spec) {
    into.notation.rules = parse_game(spec);
  }

  CommandOptions& progress() {
    command_.add_flag("--progress", into_.progress, "Show progress even if not on a terminal");
    return *this;
  }

  CLI::Option* input_option(const std::string& help) {
    return option("--input", "FILE", help + "; - is standard input",
                  [](Arguments& into, const std::string& path) { into.input = path; });
  }

  CLI::Option* seed_option() {
    return option("--seed", "N", "Of the random positions; default: 1",
                  [](Arguments& into, const std::string& text) {
                    into.seed = parse_count_within(text, 0, 1'000'000'000);
                  });
  }

  CLI::Option* option(const std::string& name, const std::string& value, const std::string& help,
                      void (*read)(Arguments&, const std::string&)) {
    return add_option(command_, name, value, help,
                      [read, &into = into_](const std::string& text) { read(into, text); });
  }

  CLI::App& command_;
  Arguments& into_;
};

}  // namespace

Status run_command_line(int argc, char** argv) {
  CLI::App app("Exact solver for k-in-a-row games", "inarow");
  app.footer(kExamples);
  app.set_version_flag("--version", "inarow " INAROW_VERSION);
  app.require_subcommand(0, 1);

  Arguments arguments;
  Command chosen = nullptr;
  const auto add = [&](const char* name, Command command, const char* help) {
    CLI::App* const options = app.add_subcommand(name, help);
    options->callback([&chosen, command] { chosen = command; });
    return CommandOptions(*options, arguments);
  };
  add("solve", solve, "The score, best move and best play of a position")
      .game()
      .position()
      .input_or_profile()
      .algorithm()
      .limits();
  add("analyze", analyze, "The score of every move")
      .game()
      .position()
      .input_or_profile()
      .algorithm()
      .limits();
  add("count", count, "Positions and games, ply by ply").game().plies().limits();
  add("ladder", ladder, "Nodes and time of each algorithm on one position")
      .game()
      .position()
      .limits();
  add("bench", bench, "A fixed run on one thread, whose node count identifies the search")
      .algorithm()
      .limits();
  add("verify", verify, "Check this build against a referee, or the labels of a file")
      .game()
      .notation()
      .verification()
      .algorithm()
      .limits();
  add("judge", judge, "Grade another program's moves or scores")
      .game()
      .notation()
      .engine()
      .algorithm()
      .limits();
  add("prove", prove, "Write a proof of a position's win, draw or loss")
      .proof_to_write()
      .game()
      .position()
      .algorithm()
      .limits();
  add("check", check, "Confirm a proof, with no search").proof_to_check();

  if (!parse_options(app, argc, argv)) return Status::done;
  if (chosen == nullptr) throw InputError("name a command\n\n" + app.help());
  return chosen(arguments);
}

}  // namespace inarow::app
