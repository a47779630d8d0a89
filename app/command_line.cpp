#include "app/command_options.hpp"
#include "app/console.hpp"
#include "engine/backend.hpp"
#include "engine/store/patience.hpp"

namespace inarow::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  inarow solve                              tic-tac-toe from the start
  inarow analyze b2 a1                      the value of every move
  inarow solve x.o/.x./... --json           a board, answered in JSON
  inarow solve --game connect4 4453         Connect Four after four moves
  inarow solve --game 5x4,k=4,gravity,misere --weak
  inarow solve --game connect4 --input positions.txt
  inarow solve --game 8x6,k=4,gravity --store 8x6.store     run it again to resume
  inarow count --game connect4 --plies 8
  inarow play --game connect4               a game in the terminal
  inarow serve                              play, analyse and watch in a browser
  echo '[3,15,2,10]' | inarow tree -        minimax and alpha-beta on your own tree
  inarow verify                             check this build
  inarow judge --engine 'python3 mine.py'   grade your own engine
  inarow export --output tictactoe.csv      every position, with exact labels
  inarow prove --game 4,4,4 --output a.proof && inarow check a.proof

A position is `start`, cells (b2 a1), numbers (4453) or a board (x.o/.x./...).
Exit status: 0 done, 1 a check failed, 2 bad input, 3 a limit was reached,
4 the solver contradicted itself, 128 + n ended by signal n.)";

}  // namespace

Status run_command_line(int argc, char** argv) {
  CLI::App app("Exact solver for k-in-a-row games", "inarow");
  app.footer(kExamples);
  app.set_version_flag("--version", "inarow " INAROW_VERSION);
  app.add_flag_callback(
      "--vectors", [] { throw CLI::CallForVersion(search_vectors(), 0); },
      "Name the vector instructions in use, and exit");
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
      .weak()
      .input_or_profile()
      .store()
      .cluster()
      .algorithm()
      .limits();
  add("analyze", analyze, "The score of every move")
      .game()
      .position()
      .weak()
      .input_or_profile()
      .store()
      .cluster()
      .algorithm()
      .limits();
  add("count", count, "Positions and games, ply by ply")
      .game()
      .plies("Stop after this ply")
      .limits();
  add("ladder", ladder, "Nodes and time of each algorithm on one position")
      .game()
      .position()
      .weak()
      .limits();
  add("bench", bench, "A fixed run on one thread, whose node count identifies the search")
      .algorithm()
      .limits();
  add("verify", verify, "Check this build against a referee, or the labels of a file")
      .game()
      .notation()
      .weak()
      .verification()
      .store()
      .algorithm()
      .limits();
  add("judge", judge, "Grade another program's moves or scores")
      .game()
      .notation()
      .weak()
      .engine()
      .store()
      .algorithm()
      .limits();
  add("prove", prove, "Write a proof of a position's win, draw or loss")
      .proof_to_write()
      .store()
      .game()
      .position()
      .weak()
      .algorithm()
      .limits();
  add("check", check, "Confirm a proof, with no search").proof_to_check();
  add("export", export_dataset, "Write a data set of positions with every move's score")
      .game()
      .dataset()
      .store()
      .weak()
      .algorithm()
      .limits();
  add("book", book, "Solve every position up to a ply, into a store")
      .game()
      .book()
      .weak()
      .algorithm()
      .limits();
  add("merge", merge, "Add stores of one game to another").stores_to_merge();
  add("tree", tree, "Minimax and alpha-beta on a tree of numbers, or on a position").game().trees();
  add("play", play, "A game in the terminal").game().position().players().store().limits();
  add("serve", serve, "The web page and its JSON API").address().limits();

  if (!parse_options(app, argc, argv)) return Status::done;
  if (chosen == nullptr) throw InputError("name a command\n\n" + app.help());
  const Patience patience({arguments.time_limit, &interrupted()});
  return chosen(arguments);
}

}  // namespace inarow::app
