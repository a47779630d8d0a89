#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/rules.hpp"

namespace inarow {

/// A reason for which a position needed no search below it.
enum class Rule : std::uint8_t {
  table,
  no_reply,
  distance,
  no_line,
  follow_up,
  potential,
  pairing,
  forcing
};

inline constexpr std::array<std::string_view, 8> kRuleNames{
    "table", "no_reply", "distance", "no_line", "follow_up", "potential", "pairing", "forcing"};

/// What a search did in the positions with one number of stones.
struct PlyProfile {
  std::uint64_t nodes = 0;
  std::uint64_t probes = 0;
  std::uint64_t hits = 0;
  std::uint64_t cut_offs = 0;
  std::uint64_t first_move_cut_offs = 0;
  std::array<std::uint64_t, kRuleNames.size()> settled{};

  PlyProfile& operator+=(const PlyProfile& other) {
    nodes += other.nodes;
    probes += other.probes;
    hits += other.hits;
    cut_offs += other.cut_offs;
    first_move_cut_offs += other.first_move_cut_offs;
    for (std::size_t rule = 0; rule < settled.size(); ++rule) settled[rule] += other.settled[rule];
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
