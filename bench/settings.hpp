#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "formats/file/position_file.hpp"

namespace inarow::bench {

/// `check` runs everything once on the smallest work, for its answers alone.
enum class Scale { check, quick, full };

struct Peer {
  std::string name;
  std::string command;
};

/// A user's file of positions, and who is to be timed on it.
struct Race {
  std::string path;
  std::string name;
  NotationChoice notation;
  bool weak = false;
  int first = 0;  ///< Only so many positions; 0 for all.
  EngineOptions solver{.threads = 1, .memory = std::size_t{64} << 20};
  std::vector<Peer> peers;
  double peer_timeout = 600;
  double peer_budget = 60;  ///< Seconds, for the verdict between two peers.
  std::optional<double> peer_cutoff;
  bool sends_start = false;
  bool is_simulated = false;
};

// Each registers the benchmarks of one file in experiments/.
void add_primitives();
void add_ladder();
void add_ablation(Scale scale);
void add_scaling(Scale scale);
void add_suites(Scale scale);
void add_proofs(Scale scale);
void add_proof_numbers(Scale scale);
/// With no scale, only the boards that take many minutes.
void add_solved(std::optional<Scale> scale);
void add_long_runs();
void add_threads_on_long_solves();
void add_calibration();
/// What it returns compares the peers, once the benchmarks have run, and says how they differ.
std::function<std::string()> add_race(const Race& race);

struct SuitePlan {
  Rules rules;
  int plies = 0;
  int count = 100;
  int seed = 1;
  int reach = 0;  ///< If not 0, no stone is farther from the centre.
  bool weak = false;
  std::optional<double> time_limit;  ///< A position that takes longer is left out.
};

/// Prints a suite: different positions after so many plies of careful random play, with their
/// scores. Without a time limit, a plan gives the same file on any machine. Throws InputError if
/// there are not enough such positions.
void print_suite(const SuitePlan& plan);

/// Adds the build and the machine to the output's context.
void record_context(Scale scale, const std::optional<Race>& race);

}  // namespace inarow::bench
