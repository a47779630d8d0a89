#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "app/commands.hpp"
#include "formats/game_spec.hpp"
#include "formats/options.hpp"
#include "formats/text.hpp"

namespace inarow::app {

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
    return *this;
  }

  CommandOptions& all_rungs() {
    command_.add_flag("--all", into_.all,
                      "With --json, every row, and not only the five main rungs");
    return *this;
  }

  CommandOptions& weak() {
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
    option("--algorithm", "NAME", "One of " + names_of(algorithms()) + "; default: best",
           [](Arguments& into, const std::string& name) {
             into.chosen_algorithm = into.solver.algorithm = parse_choice(name, algorithms());
           });
    return *this;
  }

  CommandOptions& store(bool is_required = false) {
    option("--store", "FILE", "Look proved results up in this file, and keep costly ones there",
           [](Arguments& into, const std::string& path) {
             if (path.empty()) throw InputError("a file's name is expected");
             into.store = path;
           })
        ->required(is_required);
    return *this;
  }

  CommandOptions& cluster() {
    CLI::Option* const flag =
        command_.add_flag("--cluster", into_.is_on_cluster, "Share the work among mpirun's ranks")
            ->needs("--store");
    for (const char* name : {"--input", "--stats", "--trace"}) {
      if (CLI::Option* const other = command_.get_option_no_throw(name)) flag->excludes(other);
    }
    option("--job-nodes", "N", "Split a job past so many nodes a thread; default: 4194304",
           [](Arguments& into, const std::string& text) {
             into.job_nodes = parse_count_within(text, 1, 2'000'000'000);
           })
        ->needs(flag);
    return *this;
  }

  CommandOptions& book() {
    plies("Solve every position up to this ply").store(true).cluster();
    command_.get_option("--plies")->required();
    return *this;
  }

  CommandOptions& stores_to_merge() {
    command_.add_option("stores", into_.stores, "The stores to add to --store")->required();
    return store(true);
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

  CommandOptions& plies(const std::string& help, const std::string& name = "--plies") {
    option(name, "N", help, [](Arguments& into, const std::string& text) {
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
    positions_option("Ask about a sample of so many; for a large game, 200")->excludes(input);
    from_ply_option("The sample's earliest ply; default: one that is quick to solve")
        ->excludes(input);
    seed_option()->excludes(input);
    return *this;
  }

  CommandOptions& dataset() {
    command_.add_option("--output", into_.file, "It ends with .csv, .jsonl or .npz")
        ->type_name("FILE")
        ->required();
    positions_option("A sample of so many; default: every position");
    from_ply_option("The earliest ply; default: 0, or for a sample one that is quick to solve");
    plies("The last ply", "--to-ply,--plies");
    command_.add_flag("--symmetry", into_.dataset.one_per_class,
                      "One position of each symmetry class");
    option("--test-fraction", "F", "Mark about this share of the classes for testing",
           [](Arguments& into, const std::string& text) {
             into.dataset.test_fraction = parse_amount(text);
             if (into.dataset.test_fraction > 1) throw InputError("a share is at most 1");
           });
    seed_option();
    command_.add_flag("--zero-based", into_.notation.zero_based, "Columns count from 0");
    return *this;
  }

  CommandOptions& trees() {
    using Text = const std::string&;
    CLI::Option* const file = command_.add_option(
        "file", into_.file, "Nested lists, or a flat list of leaves; - is standard input");
    option("--branching", "N", "Of the tree that a flat list fills; default: 2",
           [](Arguments& into, Text text) {
             into.tree.branching = parse_count_within(text, 2, 1'000'000);
           })
        ->needs(file);
    command_.add_flag("--minimise,--minimize", into_.tree.minimises, "The root minimises")
        ->needs(file);
    option("--dot", "FILE", "Write it for Graphviz; - is standard output, in place of the rest",
           [](Arguments& into, Text path) { into.tree.dot = path; });
    command_.add_option("--position", into_.position, "Search this position instead")
        ->excludes(file);
    notation().plies("Show the position's tree to this depth");
    command_.add_flag("--classroom", into_.tree.classroom_scale, "Score a win as 10 - depth");
    for (const char* name : {"--game", "--to-move", "--plies", "--classroom"}) {
      command_.get_option(name)->needs("--position");
    }
    return *this;
  }

  CommandOptions& players() {
    using Text = const std::string&;
    command_.remove_option(command_.get_option("--json"));
    option("--as", "x|o|both|none", "The sides that people play; default: x",
           [](Arguments& into, Text text) {
             const std::string sides = lowercase(text);
             into.play.person_is_x = sides == "x" || sides == "both";
             into.play.person_is_o = sides == "o" || sides == "both";
             if (into.play.person_is_x || into.play.person_is_o || sides == "none") return;
             throw InputError(fmt::format("'{}' is not x, o, both or none", printable(text)));
           });
    option("--level", "perfect|PLIES", "How far the computer looks ahead; default: perfect",
           [](Arguments& into, Text text) {
             if (text != "perfect") into.play.plies = parse_count_within(text, 1, Rules::kMaxCells);
           });
    option("--seed", "N", "For its choice among equal moves; default: any",
           [](Arguments& into, Text text) {
             into.play.seed = parse_count_within(text, 0, 1'000'000'000);
           });
    return *this;
  }

  CommandOptions& address() {
    option("--port", "N", "Default: 8080; 0 is any free one",
           [](Arguments& into, const std::string& text) {
             into.serve.port = parse_count_within(text, 0, 65535);
           });
    option("--host", "ADDRESS", "Where to listen; default: 127.0.0.1",
           [](Arguments& into, const std::string& host) {
             if (host.empty()) throw InputError("an address is expected");
             into.serve.host = host;
           });
    command_
        .add_option("--allow-host", into_.serve.other_names,
                    "Another name that clients may call it by")
        ->type_name("NAME");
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
  /// Whether a value is the second of two choices.
  static bool is_second(const std::string& value, std::string_view first, std::string_view second) {
    if (value == first || value == second) return value == second;
    throw InputError(fmt::format("'{}' is not {} or {}", printable(value), first, second));
  }

  static void read_game(Arguments& into, const std::string& spec) {
    into.notation.rules = parse_game(spec);
  }

  CommandOptions& progress() {
    command_.add_flag("--progress", into_.progress, "Show progress even if not on a terminal");
    return *this;
  }

  CLI::Option* input_option(const std::string& help) {
    using Text = const std::string&;
    CLI::Option* const input = option("--input", "FILE", help + "; - is standard input",
                                      [](Arguments& into, Text path) { into.input = path; });
    option(
        "--format", "NAME",
        "auto (default), lines, pons, fhourstones, openspiel, csv, tsv, arff, uci, kaggle or json",
        [](Arguments& into, Text name) { into.notation.format = parse_input_format(name); })
        ->needs(input);
    option("--column", "NAME", "A table's column of positions", [](Arguments& into, Text name) {
      into.notation.column = name;
    })->needs(input);
    return input;
  }

  CLI::Option* positions_option(const std::string& help) {
    return option("--positions", "N", help, [](Arguments& into, const std::string& text) {
      into.sample.positions = parse_count_within(text, 1, 20'000'000);
    });
  }

  CLI::Option* from_ply_option(const std::string& help) {
    return option("--from-ply", "N", help, [](Arguments& into, const std::string& text) {
      into.sample.from_ply = parse_count_within(text, 0, Rules::kMaxCells);
    });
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

}  // namespace inarow::app
