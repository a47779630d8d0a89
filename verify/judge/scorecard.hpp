#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>

#include "formats/json.hpp"
#include "verify/cases.hpp"
#include "verify/judge/interview.hpp"

namespace inarow {

/// `slower` keeps the outcome at a worse distance, and a `blunder` does not keep it.
enum class Grade { optimal, slower, blunder, illegal };

struct Tally {
  std::array<std::uint64_t, 4> by_grade{};

  std::uint64_t operator[](Grade grade) const { return by_grade[static_cast<int>(grade)]; }
  std::uint64_t positions() const { return by_grade[0] + by_grade[1] + by_grade[2] + by_grade[3]; }
  void add(Grade grade) { ++by_grade[static_cast<int>(grade)]; }
};

struct GradedReply {
  Question question;
  Reply reply;
  std::optional<Case> truth;  ///< A fatal reply may have none.
  Grade grade;

  /// The score of the move played, or the score given.
  std::optional<Score> value() const;
};

/// How an engine fares as one side, from the empty board, against every line of play.
struct Showing {
  Stone side;
  /// The shortest game that it loses, or that ends where it has no legal reply.
  std::optional<std::vector<Move>> defeat;
  bool ends_illegally = false;
  bool is_lost_anyway = false;  ///< Even with perfect play.
};

/// The grades of one engine.
class Scorecard {
 public:
  /// Weakly, only outcomes count. Strictly, a slower move is a fault.
  Scorecard(bool weak, bool strict) : weak_(weak), strict_(strict) {}

  void add(const Question& question, const Reply& reply, const std::optional<Case>& truth);

  /// Requires: every position of the game has been added, with a move or an objection.
  void play_from_the_start(const Rules& rules);

  bool is_weak() const { return weak_; }
  const Tally& all() const { return all_; }
  /// Over the positions that have a move that blunders.
  const Tally& where_choice_matters() const { return where_choice_matters_; }
  const std::map<int, Tally>& by_ply() const { return by_ply_; }
  const std::optional<GradedReply>& earliest_fault() const { return earliest_fault_; }
  const std::optional<GradedReply>& fatal_reply() const { return fatal_reply_; }
  const std::vector<Showing>& showings() const { return showings_; }

 private:
  Showing play_as(Stone side, const Rules& rules) const;

  bool weak_;
  bool strict_;
  Tally all_;
  Tally where_choice_matters_;
  std::map<int, Tally> by_ply_;
  std::optional<GradedReply> earliest_fault_;
  std::optional<GradedReply> fatal_reply_;
  std::unordered_map<std::string, Move> played_;
  Score start_score_;
  std::vector<Showing> showings_;
};

/// The grades by ply, the verdict from the start, and the earliest fault, for a person to read.
std::string scorecard_text(const Scorecard& card, const Notation& notation);

Json scorecard_json(const Scorecard& card, const Notation& notation);

}  // namespace inarow
