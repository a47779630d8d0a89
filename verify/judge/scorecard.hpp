#pragma once

#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <unordered_map>

#include "verify/judge/engine_client.hpp"

namespace inarow {

/// `slower` keeps the outcome at a worse distance, and a `blunder` does not keep it.
enum class Grade { optimal, slower, blunder, illegal };

inline constexpr std::array<std::string_view, 4> kGradeNames{"optimal", "slower", "blunder",
                                                             "illegal"};

struct Tally {
  std::array<std::uint64_t, 4> by_grade{};

  std::uint64_t operator[](Grade grade) const { return by_grade[static_cast<int>(grade)]; }
  std::uint64_t positions() const { return by_grade[0] + by_grade[1] + by_grade[2] + by_grade[3]; }
  double share_of(Grade grade) const {
    return static_cast<double>((*this)[grade]) / static_cast<double>(positions());
  }
  void add(Grade grade) { ++by_grade[static_cast<int>(grade)]; }
};

/// How far an engine's values are from the results, which are 1, 0 and -1.
struct ValueErrors {
  std::uint64_t positions = 0;
  double squared = 0;  ///< A sum, as is `absolute`.
  double absolute = 0;

  void add(double error) {
    ++positions;
    squared += error * error;
    absolute += std::abs(error);
  }
  double mean_squared() const { return squared / static_cast<double>(positions); }
  double mean_absolute() const { return absolute / static_cast<double>(positions); }
};

struct GradedReply {
  TestPosition question;  ///< That of a fatal reply, or of a game, may be unsolved.
  Reply reply;
  Grade grade;

  /// The score of the move played, or the score given.
  std::optional<Score> value() const;
};

/// Keeps the one on the earlier ply, or else the one that it has.
void keep_earlier(std::optional<GradedReply>& kept, const GradedReply& other);

/// How an engine fares as one side, from the empty board, against every line of play.
struct SideResult {
  Stone side;
  /// The shortest game that it loses, or that ends where it has no legal reply.
  std::optional<std::vector<Move>> defeat;
  bool ends_illegally = false;
  bool is_lost_anyway = false;  ///< Even with perfect play.
};

/// How it fares in some games against best play.
struct GamesRecord {
  std::uint64_t results_kept = 0;
  std::uint64_t unsolved = 0;
  std::map<int, std::uint64_t> let_go;  ///< The games, by the ply of their first fault.
  std::optional<GradedReply> earliest;

  std::uint64_t played() const;
};

struct MoveTimes {
  double first;  ///< It includes the engine's start, and so is not among the others.
  double median;
  double percentile_95;
  double worst;
};

/// The grades of one engine.
class Scorecard {
 public:
  /// Weakly, only outcomes count. Strictly, a slower move is a fault.
  Scorecard(bool weak, bool strict) : weak_(weak), strict_(strict) {}

  GradedReply add(const TestPosition& question, const Reply& reply);
  void add_games(const GamesRecord& record) { games_ = record; }
  void record_stop(const GradedReply& fatal) { fatal_reply_ = fatal; }

  /// Requires: every position of the game has been added.
  void close_whole_game(const Rules& rules, bool replies_are_moves);

  bool is_weak() const { return weak_; }
  bool is_whole_game() const { return is_whole_game_; }
  bool is_fault(Grade grade) const { return grade >= (strict_ ? Grade::slower : Grade::blunder); }
  bool has_failed() const { return earliest_fault_ || (games_ && games_->earliest); }

  const Tally& all() const { return all_; }
  /// Over the positions that have a move that blunders.
  const Tally& where_choice_matters() const { return where_choice_matters_; }
  const std::map<int, Tally>& by_ply() const { return by_ply_; }
  /// The same positions, by the plies that one must look ahead to be sure of a right move, rounded
  /// up to a power of two. Weak scores do not tell.
  const std::map<int, Tally>& by_depth() const { return by_depth_; }

  /// Over the replies that had a value.
  const ValueErrors& value_errors() const { return value_errors_; }
  const std::map<int, ValueErrors>& value_errors_by_ply() const { return value_errors_by_ply_; }

  std::optional<MoveTimes> move_times() const;
  /// The mean over the replies that had a policy.
  std::optional<double> probability_of_best() const;

  const std::optional<GradedReply>& earliest_fault() const { return earliest_fault_; }
  const std::optional<GradedReply>& fatal_reply() const { return fatal_reply_; }
  const std::vector<SideResult>& side_results() const { return side_results_; }
  const std::optional<GamesRecord>& games() const { return games_; }

 private:
  SideResult play_as(Stone side, const Rules& rules) const;

  bool weak_;
  bool strict_;
  bool is_whole_game_ = false;
  Tally all_;
  Tally where_choice_matters_;
  std::map<int, Tally> by_ply_;
  std::map<int, Tally> by_depth_;
  ValueErrors value_errors_;
  std::map<int, ValueErrors> value_errors_by_ply_;
  std::vector<float> seconds_;
  std::uint64_t policies_ = 0;
  double probability_of_best_ = 0;
  std::optional<GradedReply> earliest_fault_;
  std::optional<GradedReply> fatal_reply_;
  std::unordered_map<std::string, Move> played_;
  Score start_score_;
  std::vector<SideResult> side_results_;
  std::optional<GamesRecord> games_;
};

}  // namespace inarow
