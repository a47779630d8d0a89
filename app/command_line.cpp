#include "app/command_options.hpp"
#include "app/console.hpp"
#include "engine/families.hpp"
#include "engine/store/busy_timeout.hpp"

namespace inarow::app {
namespace {

constexpr const char* kFooter = R"(Examples:
  inarow ladder                       tic-tac-toe by each algorithm, with and without threads
  inarow solve --game connect4 4453   Connect Four after four moves
  inarow solve --help                 a command's options and examples

A position is `start`, cells (b2 a1), numbers (4453) or a board (x.o/.x./...).
Exit status: 0 done, 1 a check failed, 2 bad input, 3 a limit was reached,
4 the solver contradicted itself, 128 + n ended by signal n.)";

}  // namespace

Status run_command_line(int argc, char** argv) {
  CLI::App app("Exact solver for k-in-a-row games", "inarow");
  app.footer(kFooter);
  app.set_version_flag("--version", "inarow " INAROW_VERSION);
  app.add_flag_callback(
      "--vectors", [] { throw CLI::CallForVersion(search_vectors(), 0); },
      "Name the vector instructions in use, and exit");
  app.require_subcommand(0, 1);

  Arguments arguments;
  Command* chosen = nullptr;
  const auto add = [&](const char* name, Command* command, const char* help,
                       std::initializer_list<std::string_view> examples) {
    CLI::App* const options = app.add_subcommand(name, help);
    std::string footer = "Examples:";
    for (const std::string_view each : examples)
      footer += fmt::format("\n  inarow {} {}", name, each);
    options->footer(footer)->callback([&chosen, command] { chosen = command; });
    return CommandOptions(*options, arguments);
  };
  // clang-format off
  add("solve", solve, "The score, best move and principal variation of a position",
      {"b2 a1", "x.o/.x./... --json", "--game 5x4,k=4,gravity,misere --weak",
       "--game connect4 --input positions.txt", "--game 8x6,k=4,gravity --store 8x6.store"})
      .game().position().weak().line().input_or_profile().store().cluster().algorithm().limits();
  add("analyze", analyze, "The score of every move", {"b2 a1", "--game connect4 1413112 --json"})
      .game().position().weak().input_or_profile().store().cluster().algorithm().limits();
  add("review", review, "Each move of a game, and where the result changed",
      {"b2 a2 b3 b1", "--game connect4 4453 --json", "--input game.psq"})
      .game().position().games_to_review().store().algorithm().limits();
  add("count", count, "Positions and games, ply by ply", {"--json", "--game connect4 --plies 8"})
      .game().plies("Stop after this ply").limits();
  add("ladder", ladder, "Nodes and time of each algorithm, and what threads gain",
      {"--threads 2", "--game 4x4,k=4 b2 c3 b3 c2 a1 d4"})
      .game().position().weak().techniques().limits();
  add("bench", bench, "A fixed run on one thread, whose node count identifies the search", {"--json"})
      .algorithm().limits();
  add("verify", verify, "Check this build against a referee, or the labels of a file",
      {"--game 5x4,k=4,gravity --rounds 5", "--input labels.csv"})
      .game().notation().weak().verification().store().algorithm().limits();
  add("judge", judge, "Grade another program's moves or scores",
      {"--engine 'python3 mine.py'", "--game connect4 --engine ./solver --send moves --reply score",
       "--game connect4 --engine ./new --against ./old --faults faults.txt --games 20"})
      .game().notation().weak().engine().store().algorithm().limits();
  add("prove", prove, "Write a proof of a position's win, draw or loss",
      {"--game 4,4,4 --output a.proof", "b2 a2 --output b.proof"})
      .output("The proof").store().game().position().weak().algorithm().limits();
  add("check", check, "Confirm a proof, with no search", {"a.proof", "a.proof --game 4,4,4 --json"})
      .proof_to_check();
  add("export", export_dataset, "Write a data set of positions with every move's score",
      {"--output tictactoe.csv", "--game connect4 --positions 1000 --from-ply 20 --output c4.npz",
       "--game qubic --sample decisive --positions 1000 --output q.npz", "--input mine.txt --output mine.csv"})
      .game().dataset().store().weak().algorithm().limits();
  add("book", book, "Solve every position up to a ply, into a store: an opening book",
      {"--game 5x4,k=4,gravity --plies 4 --store 5x4.store"})
      .game().book().weak().algorithm().limits();
  add("merge", merge, "Add stores of one game to another", {"a.store b.store --store all.store"})
      .stores_to_merge();
  add("tree", tree, "Minimax and alpha-beta on a tree of numbers, or on a position",
      {"tree.json --dot tree.dot", "--position xox/xo./.xo --classroom"})
      .game().trees();
  add("play", play, "A game in the terminal", {"--level 2", "--game connect4 --as o", "--proof connect4.proof"})
      .game().position().without_json().players().store().techniques().limits();
  add("gomocup", gomocup, "Play for a tournament manager, by Gomocup's protocol", {"--threads 1"})
      .without_json().store().techniques().limits();
  add("serve", serve, "The web page and its JSON API", {"--port 8000 --memory 1G", "--proof connect4.proof"})
      .address().techniques().limits();
  // clang-format on

  if (!parse_options(app, argc, argv)) return Status::done;
  if (chosen == nullptr) throw InputError("name a command\n\n" + app.help());
  arguments.need_distinct_files();
  const BusyTimeout timeout({arguments.time_limit, &interrupted()});
  return chosen(arguments);
}

}  // namespace inarow::app
