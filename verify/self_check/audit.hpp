#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verify/self_check/cases.hpp"

namespace inarow {

struct Mismatch {
  Board board;
  std::string quantity;  ///< Such as `score`.
  std::string source;    ///< Who says `expected`.
  std::string expected;
  std::string found;
  std::string command;  ///< It repeats the mismatch.
};

/// What one check came to.
struct Findings {
  std::string title;
  std::uint64_t checked = 0;
  std::uint64_t unsolved = 0;  ///< Past the time limit.
  std::vector<Mismatch> mismatches{};
};

/// What a user may narrow or lengthen. Fields that are empty or 0 leave the choice to the audit.
struct AuditPlan {
  std::optional<Rules> game{};
  int rounds = 1;
  int seed = 1;
  std::optional<std::string_view> algorithm{};
  int threads = 0;
  std::size_t memory = 0;
  std::optional<std::vector<std::string_view>> switched_off{};
  Request request{};
  BackendFactory make_backend{};
};

/// The command that solves one board in the same way.
std::string solve_command(const Board& board, const EngineOptions& options, bool weak);

/// How far the cases are from the end of the game. The deep ones are too much for the lower rungs.
enum class Depth { shallow, deep };

/// Puts the cases of one game to every rung, with several thread counts and table sizes. Each such
/// setting stops at its first mismatch.
Findings audit_cases(std::vector<Case> cases, Depth depth, const AuditPlan& plan);

}  // namespace inarow
