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

A position is `start`, cells (b2 a1), numbers (4453) or a board (x.o/.x./...).
Exit status: 0 done, 1 a check failed, 2 bad input, 3 a limit was reached, 130 interrupted.)";

Stone parse_side(const std::string& name) {
  if (lowercase(name) == "x") return Stone::x;
  if (lowercase(name) == "o") return Stone::o;
  throw InputError(fmt::format("'{}' is not x or o", printable(name)));
}

/// One command, and the options that it takes.
class CommandOptions {
 public:
  CommandOptions(CLI::App& command, Arguments& arguments) : command_(command), into_(arguments) {
    command.add_flag("--json", into_.json, "Print one JSON object a line");
  }

  CommandOptions& game() {
    option(
        "--game", "SPEC", "tictactoe (default), connect4, qubic or WxH[xD],k=K[,gravity][,misere]",
        [](Arguments& into, const std::string& spec) { into.notation.rules = parse_game(spec); });
    return *this;
  }

  CommandOptions& position() {
    command_.add_option_function<std::vector<std::string>>(
        "position",
        [&into = into_](const std::vector<std::string>& words) {
          for (const std::string& word : words) into.position += word + ' ';
        },
        "start (default), cells, numbers or a board");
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
    command_.add_flag("--progress", into_.progress, "Show progress even if not on a terminal");
    return *this;
  }

  CommandOptions& algorithm() {
    option("--algorithm", "NAME", "minimax, alphabeta, table, parallel or best (default)",
           [](Arguments& into, const std::string& name) {
             into.solver.algorithm = parse_algorithm(name);
           });
    return *this;
  }

  CommandOptions& input_or_profile() {
    CLI::Option* const input =
        option("--input", "FILE", "Answer one position a line; - is standard input",
               [](Arguments& into, const std::string& path) { into.input = path; });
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

 private:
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

  if (!parse_options(app, argc, argv)) return Status::done;
  if (chosen == nullptr) throw InputError("name a command\n\n" + app.help());
  return chosen(arguments);
}

}  // namespace inarow::app
