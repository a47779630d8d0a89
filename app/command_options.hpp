#pragma once

#include "api/techniques.hpp"
#include "app/commands.hpp"
#include "formats/options.hpp"
#include "formats/position/symbols.hpp"

namespace inarow::app {

/// One command, and the options that it takes.
class CommandOptions {
 public:
  CommandOptions(CLI::App& command, Arguments& arguments) : command_(command), into_(arguments) {
    flag("--json", into_.json, "Print one JSON object a line");
  }

  CommandOptions& game(const char* help =
                           "tictactoe (default), connect4, qubic, gomoku, scorefour or "
                           "WxH[xD],k=K[,gravity][,misere][,exact]") {
    option_("--game", "SPEC", into_.notation.rules, help, parse_game);
    return *this;
  }

  CommandOptions& position() {
    const auto read = [&into = into_](const std::vector<std::string>& words) {
      for (const std::string& word : words) into.position += word + ' ';
    };
    command_.add_option_function<std::vector<std::string>>(
        "position", read, "start (default), cells, numbers or a board");
    return notation();
  }

  CommandOptions& notation() {
    flag("--zero-based", into_.notation.zero_based, "Numbers count from 0");
    option_("--to-move", "x|o", "Whose turn it is on a board with equal counts",
            [&into = into_](Text side) {
              into.to_move = into.notation.to_move_if_even = parse_side(side);
            });
    return *this;
  }

  CommandOptions& weak() { return flag("--weak", into_.weak, "Ask only for win, draw or loss"); }

  CommandOptions& line() {
    return flag("--line", into_.line, "Give the moves to the end of the game");
  }

  CommandOptions& games_to_review() {
    input_option("Review each game of a file")->excludes("position");
    command_.get_option("position")->description("The moves of a game, as cells or numbers");
    return flag("--weak", into_.weak, "A review is always of win, draw or loss");
  }

  CommandOptions& limits() {
    option_("--threads", "N", into_.solver.threads, "Default: the cores that this process may use",
            kParseThreads);
    option_("--memory", "SIZE", into_.solver.memory,
            "The most that the tables take in all, such as 64M or 8G", parse_memory);
    option_("--time-limit", "SECONDS", into_.time_limit, "For each position", parse_amount);
    return progress();
  }

  CommandOptions& algorithm() {
    option_("--algorithm", "NAME", "One of " + names_of(algorithms()) + "; default: best",
            [&into = into_](Text name) {
              into.chosen_algorithm = into.solver.algorithm = parse_choice(name, algorithms());
            });
    return techniques();
  }

  CommandOptions& techniques() {
    option_("--without", "NAME[,NAME]", into_.solver.switched_off,
            "Switch these techniques off. The score never depends on it", api::read_techniques);
    return *this;
  }

  CommandOptions& store(bool is_required = false) {
    option_("--store", "FILE", into_.store,
            "Look proved results up in this file, and keep costly ones there",
            NotEmpty{"a file's name"})
        ->required(is_required);
    return *this;
  }

  CommandOptions& cluster() {
    flag("--cluster", into_.is_on_cluster, "Share the work among mpirun's ranks");
    CLI::Option* const flag = command_.get_option("--cluster")->needs("--store");
    for (const char* name : {"--input", "--stats", "--trace"}) {
      if (CLI::Option* const other = command_.get_option_no_throw(name)) flag->excludes(other);
    }
    option_("--job-nodes", "N", into_.job_nodes,
            "Split a job past so many nodes a thread; default: 65536", within(1, 2'000'000'000))
        ->needs(flag);
    return *this;
  }

  CommandOptions& book() {
    plies("Solve every position up to this ply").command_.get_option("--plies")->required();
    return store(true).cluster();
  }

  CommandOptions& stores_to_merge() {
    command_.add_option("stores", into_.stores, "The stores to add to --store")->required();
    return store(true);
  }

  CommandOptions& input_or_profile() {
    CLI::Option* const input = input_option("Answer one position a line")->excludes("position");
    flag("--stats", into_.stats, "Show what the search did, by ply and by thread");
    option_("--trace", "FILE", into_.trace, "Write the threads' timeline, for Perfetto")
        ->excludes(input);
    return *this;
  }

  CommandOptions& plies(const char* help, const char* name = "--plies") {
    option_(name, "N", into_.plies, help, within(0, 1'000'000));
    return *this;
  }

  CommandOptions& verification() {
    CLI::Option* const input = input_option("Check the labels of this file instead");
    command_.get_option("--to-move")->needs(input);
    option_("--rounds", "N", into_.rounds, "So many times the random positions; default: 1",
            within(1, 1'000'000))
        ->excludes(input);
    seed_option()->excludes(input);
    return *this;
  }

  CommandOptions& engine() {
    auto& [engine, against, faults, games, protocol, timeout, strict] = into_.judge;
    option_("--engine", "COMMAND", engine, "It reads a position a line, and writes a line")
        ->required();
    option_("--send", "board|moves", protocol.sends_moves, "Default: board",
            IsSecond{"board", "moves"});
    flag("--send-start", protocol.sends_start, "Send an empty list of moves as `start`");
    option_("--reply", "move|score", protocol.reads_scores, "Default: move",
            IsSecond{"move", "score"});
    option_("--protocol", "lines|gomocup", protocol.is_gomocup, "Default: lines",
            IsSecond{"lines", "gomocup"});
    option_("--timeout", "SECONDS", timeout,
            "For one reply; default: --time-limit, or 10, or 1 by gomocup", parse_amount);
    flag("--strict", strict, "A slower move is a fault too");

    option_("--against", "COMMAND", against, "A second engine, to compare on the same positions");
    option_("--faults", "FILE", faults, "Write every fault with its right moves, for --input",
            NotEmpty{"a file's name"});
    option_("--games", "N", games, "Also play so many games against best play", within(1, 100'000));
    sample_or_input("Ask about the positions of this file",
                    "Default: decisive, where the choice of move matters and is not plain",
                    "Ask about a sample of so many; for a large game, 200",
                    "The sample's earliest ply; default: any that is quick to solve");
    return *this;
  }

  CommandOptions& dataset() {
    output("It ends with .csv, .jsonl or .npz");
    notation();
    sample_or_input(
        "Label the positions of this file",
        "Default: random; decisive is where the choice of move matters and is not plain",
        "A sample of so many; default: every position",
        "The earliest ply; default: 0, or for a sample one that is quick to solve");
    plies("The last ply", "--to-ply,--plies").command_.get_option("--to-ply")->excludes("--input");
    flag("--symmetry", into_.dataset.one_per_class, "One position of each symmetry class");
    option_("--test-fraction", "F", "Mark about this share of the classes for testing",
            [&share = into_.dataset.test_fraction](Text text) {
              if ((share = parse_amount(text)) > 1) throw InputError("a share is at most 1");
            });
    return *this;
  }

  CommandOptions& trees() {
    CLI::Option* const file = command_.add_option(
        "file", into_.file, "Nested lists, or a flat list of leaves; - is standard input");
    option_("--branching", "N", into_.tree.branching,
            "Of the tree that a flat list fills; default: 2", within(2, 1'000'000));
    flag("--minimise,--minimize", into_.tree.minimises, "The root minimises");
    for (const char* name : {"--branching", "--minimise"}) command_.get_option(name)->needs(file);
    option_("--dot", "FILE", into_.tree.dot,
            "Write it for Graphviz; - is standard output, in place of the rest");
    option_("--position", "TEXT", into_.position, "Search this position instead")->excludes(file);
    notation().plies("Show the position's tree to this depth");
    flag("--classroom", into_.tree.classroom_scale, "Score a win as 10 - depth");
    for (const char* name : {"--game", "--to-move", "--plies", "--classroom"}) {
      command_.get_option(name)->needs("--position");
    }
    return *this;
  }

  CommandOptions& without_json() {
    command_.remove_option(command_.get_option("--json"));
    return *this;
  }

  CommandOptions& players() {
    option_("--as", "x|o|both|none", into_.play.people,
            "The sides that people play; default: x, or the one that a --proof defeats",
            [](Text text) -> std::string {
              std::string sides = lowercase(text);
              if (sides == "x" || sides == "o") return sides;
              if (sides == "both" || sides == "none") return sides == "both" ? "xo" : "";
              throw InputError(fmt::format("'{}' is not x, o, both or none", printable(text)));
            });
    option_("--proof", "FILE", into_.play.proof, "Check this proof, and take every move from it",
            NotEmpty{"a file's name"})
        ->excludes("position", "--to-move");
    option_("--level", "perfect|PLIES", "How far the computer looks ahead; default: perfect",
            [&plies = into_.play.plies](Text text) {
              if (text != "perfect") plies = parse_count_within(text, 1, Rules::kMaxCells);
            });
    option_("--seed", "N", into_.play.seed, "For its choice among equal moves; default: any",
            kParseSeed);
    return *this;
  }

  CommandOptions& address() {
    auto& [host, port, other_names, proofs, searches] = into_.serve;
    option_("--port", "N", port, "Default: 8080; 0 is any free one", within(0, 65535));
    option_("--host", "ADDRESS", host, "Where to listen; default: 127.0.0.1",
            NotEmpty{"an address"});
    command_.add_option("--allow-host", other_names, "Another name that clients may call it by")
        ->type_name("NAME");
    command_.add_option("--proof", proofs, "Check this proof, and let the page play against it")
        ->type_name("FILE");
    option_("--searches", "N", searches, "How many long searches run at a time; default: 2",
            within(1, 32));
    return *this;
  }

  CommandOptions& output(const char* help) {
    option_("--output", "FILE", into_.output, help)->required();
    return *this;
  }

  CommandOptions& proof_to_check() {
    command_.add_option("file", into_.file, "The proof; - is standard input")->required();
    return game("Refuse a proof of another game").progress();
  }

 private:
  using Text = const std::string&;

  /// Whether a value is the second of two choices.
  struct IsSecond {
    std::string_view first;
    std::string_view second;

    bool operator()(Text value) const {
      if (value == first || value == second) return value == second;
      throw InputError(fmt::format("'{}' is not {} or {}", printable(value), first, second));
    }
  };

  struct NotEmpty {
    std::string expected;
    Text operator()(Text text) const {
      return text.empty() ? throw InputError(expected + " is expected") : text;
    }
  };

  CommandOptions& flag(const char* name, bool& into, const char* help) {
    command_.add_flag(name, into, help);
    return *this;
  }

  CommandOptions& progress() {
    return flag("--progress", into_.progress, "Show progress even if not on a terminal");
  }

  CLI::Option* input_option(Text help) {
    auto* const input = option_("--input", "FILE", into_.input, help + "; - is standard input");
    option_("--format", "NAME", into_.notation.format, "auto (default), " + names_of_formats(),
            parse_input_format)
        ->needs(input);
    option_("--column", "NAME", into_.notation.column, "A table's column of positions")
        ->needs(input);
    return input;
  }

  /// A sample and a file exclude each other.
  void sample_or_input(const char* input_help, const char* kind_help, const char* size_help,
                       const char* ply_help) {
    CLI::Option* const input = input_option(input_help);
    option_("--sample", "random|decisive", into_.sample.is_decisive, kind_help,
            IsSecond{"random", "decisive"});
    option_("--positions", "N", into_.sample.positions, size_help, within(1, 20'000'000));
    option_("--from-ply", "N", into_.sample.from_ply, ply_help, within(0, Rules::kMaxCells));
    seed_option();
    for (const char* name : {"--sample", "--positions", "--from-ply"}) input->excludes(name);
    command_.get_option("--to-move")->needs(input);
  }

  CLI::Option* seed_option() {
    return option_("--seed", "N", into_.seed, "Of the random positions; default: 1", kParseSeed);
  }

  CLI::App& command_;
  Arguments& into_;
  OptionAdder option_{command_};
};

}  // namespace inarow::app
