#pragma once

// How good is this engine, and is it better than that one?

#include "verify/judge/grading.hpp"

namespace inarow::api {

/// An engine to be judged, however its front end reaches it.
struct JudgedEngine {
  /// A reply to each position in turn, or up to the first fatal one.
  std::function<std::vector<Reply>(std::span<const TestPosition>)> ask;

  /// A fatal reply, if it has said more than it was asked. After the last position it may wait a
  /// moment for that.
  std::function<std::optional<Reply>(bool is_last)> extra_reply;
};

/// Runs a step that may take long, and gives it its limits.
using StepRunner = std::function<void(const std::function<void(const Request&)>&)>;

struct JudgeRequest {
  std::vector<JudgedEngine> engines;  ///< One, or two to compare.
  bool weak = false;
  bool strict = false;
  bool replies_are_scores = false;
  std::uint64_t seed = 1;

  /// So many positions are asked before any is graded. Those of a batch are solved side by side.
  std::size_t batch_size = 1;

  /// The engines are asked outside its steps, on the caller's thread.
  StepRunner run_step;
  std::function<bool()> is_interrupted = [] { return false; };
  std::function<void(const GradedReply&)> on_fault = [](const GradedReply&) {
  };  ///< Of the first engine.
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

/// Grades engines on a test set or on given positions, and then maybe in games. It stops early at
/// a fatal reply, or on an interrupt.
class Judge {
 public:
  Judge(Engine& solver, JudgeRequest request);

  struct TestSetSize {
    std::size_t positions;
    std::size_t decisive;
    bool is_whole_game;
  };

  /// On positions that it chooses. Throws as `choose_test_set` does.
  TestSetSize grade_test_set(const SampleChoice& choice);

  /// On the positions that `next` gives, until it gives none. Returns how many.
  std::size_t grade(const std::function<std::optional<TestPosition>()>& next);

  /// So many games of each engine against best play by `opponent`, which may have a book. Throws
  /// Stopped on an interrupt.
  void play_games(Engine& opponent, int count);

  const Grading& grading() const { return grading_; }
  bool is_over() const { return grading_.has_stopped_engine() || request_.is_interrupted(); }

  /// Whether every position and game was graded.
  bool is_complete() const { return !is_over() && grading_.unsolved + unsolved_games_ == 0; }

 private:
  void grade_batch(std::vector<TestPosition> batch, bool is_last);
  void solve(std::vector<TestPosition>& batch);
  std::optional<Case> truth_about(const Board& board, const Request& limits);
  void play_games_of(std::size_t engine, Engine& opponent, int count);

  Engine& solver_;
  JudgeRequest request_;
  Grading grading_;
  std::uint64_t unsolved_games_ = 0;
};

}  // namespace inarow::api
