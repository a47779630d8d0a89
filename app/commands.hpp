#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/position.hpp"
#include "engine/engine.hpp"
#include "engine/store/store.hpp"
#include "formats/file/position_file.hpp"
#include "verify/judge/engine_client.hpp"

namespace inarow::app {

/// Where several apply, the later one here is the program's.
enum class Status { done, limit_reached, interrupted, fault_found, bad_input, contradiction };

struct JudgeArguments {
  std::string engine;
  std::optional<std::string> against;
  std::optional<std::string> faults;
  int games = 0;
  Protocol protocol;
  std::optional<double> timeout;
  bool strict = false;
};

struct DatasetArguments {
  bool one_per_class = false;
  std::optional<double> test_fraction;
};

struct TreeArguments {
  int branching = 2;
  bool minimises = false;
  bool classroom_scale = false;
  std::optional<std::string> dot;
};

struct PlayArguments {
  std::optional<std::string> people;  ///< The letters of their sides.
  std::optional<std::string> proof;
  std::optional<int> plies;  ///< Nothing for perfect play.
  std::optional<int> seed;
};

struct ServeArguments {
  std::string host = "127.0.0.1";
  int port = 8080;
  std::vector<std::string> other_names;
  std::vector<std::string> proofs;
  int searches = 2;
};

/// The options of every command. Each reads the ones that it declares.
struct Arguments {
  NotationChoice notation;
  std::optional<Stone> to_move;
  std::string position;
  std::optional<std::string> input;
  EngineOptions solver;
  std::string store;
  std::optional<std::string_view> chosen_algorithm;
  std::optional<double> time_limit;
  std::optional<int> plies;
  std::optional<std::string> trace;
  std::string file;  ///< A proof or a tree, to be read.
  std::string output;
  std::vector<std::string> stores;  ///< Those to be merged.
  bool is_on_cluster = false;
  std::optional<int> job_nodes;
  JudgeArguments judge;
  SampleChoice sample;
  DatasetArguments dataset;
  TreeArguments tree;
  PlayArguments play;
  ServeArguments serve;
  int seed = 1;
  int rounds = 1;
  bool json = false;
  bool line = false;
  bool weak = false;
  bool progress = false;
  bool stats = false;

  /// Throws InputError if the command would write over a file that it reads, or write one twice.
  void need_distinct_files() const;

  /// `plies`, or without it the game's last ply. Throws InputError if that is past the end.
  int last_ply(const Rules& rules, std::string_view option) const;

  Notation written_notation() const;

  /// The position on the command line. Throws InputError.
  api::Position read_position() const;

  /// The limits and the kind of answer asked for.
  Request request(Detail detail) const;

  /// With the options and the store asked for.
  Engine make_solver(const Rules& rules) const;
};

/// Says so if it can only be read.
std::shared_ptr<Store> open_store(const std::string& path, const Rules& rules);

using Command = Status(const Arguments& arguments);
Command solve, analyze, review, count, ladder, bench, verify, judge, prove, check, export_dataset,
    book, merge, tree, play, gomocup, serve;

/// Reads the command line and runs its command. Throws InputError and LimitError.
Status run_command_line(int argc, char** argv);

}  // namespace inarow::app
