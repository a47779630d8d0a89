#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "rules.hpp"

namespace inarow {

// What `--stats` shows. Unlike the rest of this folder, it may change from release to release.

/// What a search did in the positions with one number of stones.
struct PlyProfile {
  std::uint64_t nodes = 0;
  std::uint64_t probes = 0;
  std::uint64_t hits = 0;
  std::uint64_t cut_offs = 0;
  std::uint64_t first_move_cut_offs = 0;
  std::map<std::string_view, std::uint64_t> settled;  ///< With no search below, by which rule.
  std::uint64_t failed_move_nodes =
      0;  ///< At any depth under the moves that came before a cut-off.

  PlyProfile& operator+=(const PlyProfile& other) {
    nodes += other.nodes;
    probes += other.probes;
    hits += other.hits;
    cut_offs += other.cut_offs;
    first_move_cut_offs += other.first_move_cut_offs;
    failed_move_nodes += other.failed_move_nodes;
    for (const auto& [rule, count] : other.settled) settled[rule] += count;
    return *this;
  }
};

/// A stretch of time in which one thread searched. Times are seconds since the job began.
struct Span {
  int thread = 0;
  double begin = 0;
  double end = 0;
  std::uint64_t nodes = 0;
};

struct ThreadProfile {
  std::uint64_t nodes = 0;
  std::uint64_t tasks = 0;
  double busy_seconds = 0;
};

struct Profile {
  /// Later spans still count in `threads`.
  static constexpr std::size_t kMaxSpans = 100'000;

  std::vector<PlyProfile> plies = std::vector<PlyProfile>(Rules::kMaxCells + 1);  // by stones
  std::vector<ThreadProfile> threads;
  std::vector<Span> spans;
};

}  // namespace inarow
