#pragma once

#include <variant>

#include "app/console.hpp"

namespace inarow::app {

/// Answers the positions of `--input` side by side, and prints a line for each, in their order.
class Batch {
 public:
  struct Line {
    std::variant<std::string, Json> answer;
    bool is_stopped;
  };

  /// It may throw Refusal for one position, whose line is then the error.
  using Answerer = std::function<Line(api::Position, const Request&)>;

  explicit Batch(const Arguments& arguments);

  Engine& solver() { return solver_; }

  Status run(Request request, const Answerer& answer);

 private:
  using Delivery = std::function<void()>;

  Delivery answer_record(PositionRecord record, const Request& request, const Answerer& answer);
  void deliver(const std::string& line, Status status);
  std::string with_how_it_was_read(Json object) const;
  void deliver_error(const PositionRecord& record);
  void advise_if_long(const Progress& now);

  const Arguments& arguments_;
  PositionFile file_;
  Engine solver_;
  ProgressLine progress_;
  Status status_ = Status::done;
  std::atomic<std::uint64_t> answered_ = 0;
  bool has_gap_ = false;
};

/// What would help a run that has proved long.
std::vector<std::string> advice_for(const Arguments& arguments, const Engine& solver,
                                    const Progress& now);

}  // namespace inarow::app
