#pragma once

#include <functional>
#include <span>

#include "formats/json.hpp"
#include "verify/judge/chance.hpp"
#include "verify/judge/scorecard.hpp"

namespace inarow {

/// The grades of one engine, or of two on the same positions.
struct Grading {
  std::vector<Scorecard> cards;
  /// It hears of each fault of the first engine.
  std::function<void(const GradedReply&)> on_fault{};
  std::uint64_t unsolved = 0;

  PairedCounts counts{};
  /// The earliest fault that the other engine did not share, and whose it was.
  std::optional<GradedReply> earliest_difference{};
  bool first_differed = false;

  /// Takes a reply from each engine. Unless one is fatal, an unsolved question is only counted.
  void add(const TestPosition& question, std::span<const Reply> replies);

  bool has_stopped_engine() const;
};

/// The grades, the verdicts and the earliest faults, for a person to read.
std::string grading_text(const Grading& grading, const Notation& notation);

Json grading_json(const Grading& grading, const Notation& notation);

}  // namespace inarow
