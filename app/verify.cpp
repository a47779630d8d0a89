#include <algorithm>
#include <cstring>

#include "app/console.hpp"
#include "formats/answer.hpp"
#include "formats/drawing.hpp"
#include "formats/game_spec.hpp"
#include "verify/self_check/self_check.hpp"

namespace inarow::app {
namespace {

/// What has been checked so far. Plain output is printed as it comes, and JSON at the end.
class VerifyReport {
 public:
  explicit VerifyReport(const Arguments& arguments)
      : json_(arguments.json), progress_(arguments.progress) {}

  void add(const Findings& findings, bool zero_based = false) {
    checked_ += findings.checked;
    unsolved_ += findings.unsolved;
    mismatches_ += findings.mismatches.size();
    if (!findings.title.empty()) {
      say(fmt::format("{:<7}{}\n", findings.mismatches.empty() ? "ok" : "WRONG", findings.title));
    }
    for (const Mismatch& mismatch : findings.mismatches) show(mismatch, zero_based);
    if (progress_.is_shown()) progress_.show(with_commas(checked_) + " checked");
  }

  void add_unlabelled() { ++unlabelled_; }

  void add_bad_line(const PositionRecord& record) {
    ++errors_;
    progress_.clear();
    complain_of(record);
  }

  bool is_empty() const { return checked_ + unsolved_ + errors_ == 0; }

  Status close() {
    say(fmt::format("Checked {}; {}.{}{}{}\n", counted(checked_, "answer"),
                    mismatches_ == 0 ? "all agree" : with_commas(mismatches_) + " did not agree",
                    aside(unsolved_, "not solved"), aside(unlabelled_, "without a label"),
                    aside(errors_, "not read")));
    if (json_) {
      print_json({{"checked", checked_},
                  {"mismatches", mismatches_},
                  {"unsolved", unsolved_},
                  {"unlabelled", unlabelled_},
                  {"errors", errors_},
                  {"details", details_}});
    }
    if (errors_ > 0) return Status::bad_input;
    return mismatches_ > 0 ? Status::fault_found : status_after(unsolved_ > 0);
  }

 private:
  static constexpr std::size_t kMostDetails = 10'000;

  static std::string aside(std::uint64_t count, std::string_view what) {
    return count == 0 ? "" : fmt::format(" {} {}.", counted(count, "position"), what);
  }

  void say(const std::string& text) {
    if (json_) return;
    progress_.clear();
    print(text);
  }

  void show(const Mismatch& mismatch, bool zero_based) {
    const Board& board = mismatch.board;
    say(fmt::format("\n{}\nThe {} is {}, but {} says {}. To repeat:\n  {}\n\n",
                    draw_board(board, {board.rules(), zero_based}), mismatch.quantity,
                    mismatch.found, mismatch.source, mismatch.expected, mismatch.command));
    if (!json_ || details_.size() == kMostDetails) return;
    details_.push_back({{"game", game_name(board.rules())},
                        {"position", Notation::board_word(board)},
                        {"to_move", std::string(1, letter_of(board.to_move()))},
                        {"quantity", mismatch.quantity},
                        {"found", mismatch.found},
                        {"expected", mismatch.expected},
                        {"source", mismatch.source},
                        {"command", mismatch.command}});
  }

  bool json_;
  std::uint64_t checked_ = 0;
  std::uint64_t mismatches_ = 0;
  std::uint64_t unsolved_ = 0;
  std::uint64_t unlabelled_ = 0;
  std::uint64_t errors_ = 0;
  Json details_ = Json::array();
  ProgressLine progress_;
};

/// What the solver says of the position or of the label's move. Nothing if that move is illegal.
std::optional<Bounds> value_for(const Label& label, const Solution& solution) {
  if (!label.move) return solution.bounds;
  for (const auto& [move, bounds] : solution.moves) {
    if (move == *label.move) return bounds;
  }
  return std::nullopt;
}

Findings check_labels(Engine& solver, const PositionRecord& record, const Notation& notation,
                      const Arguments& arguments) {
  const Board& board = *record.board;
  const auto has_label = [&](const auto& test) {
    return std::any_of(record.labels.begin(), record.labels.end(), test);
  };
  Request request = arguments.request(Detail::score);
  request.weak = request.weak || !has_label([](const Label& label) { return !label.is_weak; });
  const Solution solution = has_label([](const Label& label) { return label.move.has_value(); })
                                ? solver.analyze(board, request)
                                : solver.solve(board, request);
  if (solution.stopped) return {.title = "", .unsolved = 1};
  Findings findings{.title = "", .checked = 1};
  for (const Label& label : record.labels) {
    const std::optional<Bounds> value = value_for(label, solution);
    if (value && label.agrees_with(value->lower, request.weak)) continue;
    const bool is_weak = request.weak || label.is_weak;
    const std::string move =
        label.move ? fmt::format("move {} in ", notation.move_name(*label.move)) : "";
    std::string command = solve_command(board, arguments.solver, request.weak);
    if (label.move) command.replace(command.find("solve"), std::strlen("solve"), "analyze");
    findings.mismatches.push_back(
        {board, fmt::format("{} of {}{}", is_weak ? "result" : "score", move, record.word),
         record.place, label.word,
         !value    ? "none, as it is illegal"
         : is_weak ? std::string(result_name(*value))
                   : score_word(*value),
         command});
  }
  return findings;
}

Status verify_file(const Arguments& arguments) {
  PositionFile file(*arguments.input, arguments.notation, &interrupted());
  say_how_it_is_read(file);
  Engine solver = arguments.make_solver(file.notation().rules);
  VerifyReport report(arguments);
  solver.run_batch([&]() -> Engine::BatchItem {
    auto next = interrupted() ? std::nullopt : file.next();
    if (!next) return nullptr;
    return [&, record = std::move(*next)]() -> std::function<void()> {
      if (!record.board || !record.label_error.empty()) {
        return [&report, record] { report.add_bad_line(record); };
      }
      if (record.labels.empty()) return [&report] { report.add_unlabelled(); };
      return [&report, &file, findings = check_labels(solver, record, file.notation(), arguments)] {
        report.add(findings, file.notation().zero_based);
      };
    };
  });
  solver.save();
  if (report.is_empty() && !interrupted()) {
    throw InputError(fmt::format("{} has no line with a position and its score, win, draw or loss",
                                 *arguments.input));
  }
  return report.close();
}

}  // namespace

Status verify(const Arguments& arguments) {
  if (arguments.input) return verify_file(arguments);
  if (!arguments.store.empty()) throw InputError("--store needs --input");
  VerifyReport report(arguments);
  run_self_check({.game = arguments.notation.rules,
                  .rounds = arguments.rounds,
                  .seed = arguments.seed,
                  .algorithm = arguments.chosen_algorithm,
                  .threads = arguments.solver.threads,
                  .memory = arguments.solver.memory,
                  .switched_off = arguments.solver.switched_off,
                  .request = arguments.request(Detail::best_move)},
                 [&](const Findings& findings) { report.add(findings); });
  if (report.is_empty() && !interrupted()) {
    throw InputError("no position of this game is small enough for that algorithm");
  }
  return report.close();
}

}  // namespace inarow::app
