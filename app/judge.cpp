#include <deque>

#include "app/console.hpp"
#include "app/installed.hpp"
#include "formats/game_spec.hpp"
#include "verify/judge/fault_file.hpp"
#include "verify/judge/games.hpp"
#include "verify/judge/grading.hpp"

namespace inarow::app {
namespace {

/// Asks one or two outside engines, position by position.
class Examiner {
 public:
  Examiner(const Arguments& arguments, const Notation& notation)
      : arguments_(arguments),
        notation_(notation),
        solver_(arguments.make_solver(notation.rules)),
        progress_(arguments.progress) {
    grading_.cards.resize(options_.against ? 2 : 1, {arguments.weak, options_.strict});
    if (!options_.faults) return;
    faults_.emplace(*options_.faults, notation, arguments.weak, &interrupted());
    grading_.on_fault = [this](const GradedReply& fault) { faults_->add(fault); };
  }

  /// Returns what was asked, in words.
  std::string put_test_set() {
    const TestSet test_set = choose_test_set(
        solver_, arguments_.sample, arguments_.seed, request_, [this](std::size_t found) {
          if (progress_.is_shown()) progress_.show(with_commas(found) + " positions drawn");
        });
    const auto& [questions, is_whole_game, decisive] = test_set;
    progress_.clear();
    if (std::ssize(questions) < arguments_.sample.positions.value_or(0))
      complain(fmt::format("only {} turned up", counted(questions.size(), "different position")));
    for (const TestPosition& question : questions) {
      if (!is_over()) put(question, &question == &questions.back());
    }
    if (!is_whole_game) {
      return fmt::format("a sample of {}, {} decisive, by seed {}",
                         counted(questions.size(), "position"),
                         decisive == questions.size() ? "all" : with_commas(decisive) + " drawn as",
                         arguments_.seed);
    }
    for (Scorecard& card : grading_.cards) {
      if (is_complete()) card.close_whole_game(notation_.rules, !options_.protocol.reads_scores);
    }
    return fmt::format("all {}", counted(questions.size(), "unfinished position"));
  }

  std::string put_file(PositionFile& file) {
    // One position is held back, to know which is the last.
    std::optional<TestPosition> held;
    for (std::optional<PositionRecord> record; !is_over() && (record = file.next());) {
      auto question = test_position_of(*record);
      if (!question) continue;
      if (held) put(*held, false);
      held = std::move(question);
    }
    if (held && !is_over()) put(*held, true);
    if (held || errors_ > 0 || interrupted()) return "the unfinished positions of the file";
    throw InputError(*arguments_.input + " has no unfinished position");
  }

  void play_games() try {
    if (options_.games == 0 || is_over()) return;
    consult_book(solver_);
    for (std::size_t engine = 0; engine < grading_.cards.size() && !is_over(); ++engine)
      play_games_of(engine);
  } catch (const Stopped&) {
    // The positions' grades are still worth side_result.
  }

  Status close(const std::string& scope) {
    solver_.save();
    if (faults_ && (is_over() || errors_ > 0) &&
        std::filesystem::is_regular_file(*options_.faults)) {
      complain(fmt::format("the run was cut short, so {} is left as it was", *options_.faults));
    } else if (faults_ && !interrupted()) {
      faults_->commit();
    }
    const bool has_failed = grading_.cards[0].has_failed() || grading_.has_stopped_engine();
    progress_.clear();
    if (arguments_.json) {
      Json object = grading_json(grading_, notation_);
      object["errors"] = errors_;
      print_json(object);
    } else {
      print(fmt::format("{}: {}\n\n{}\n{}\n", game_name(notation_.rules), scope,
                        grading_text(grading_, notation_), verdict()));
    }
    if (errors_ > 0) return Status::bad_input;
    return has_failed ? Status::fault_found : status_after(!is_complete());
  }

 private:
  bool is_over() const { return grading_.has_stopped_engine() || interrupted(); }
  bool is_complete() const { return !is_over() && grading_.unsolved + unsolved_games_ == 0; }

  /// They start with the first question, so that their start is timed.
  EngineClient& client(std::size_t engine) {
    if (engine < clients_.size()) return clients_[engine];
    Protocol protocol = options_.protocol;
    if (protocol.is_gomocup) protocol.timeout = 1;
    protocol.timeout = options_.timeout.value_or(arguments_.time_limit.value_or(protocol.timeout));
    return clients_.emplace_back(engine == 0 ? options_.engine : *options_.against, notation_,
                                 protocol);
  }

  void put(TestPosition question, bool is_last) {
    std::vector<Reply> replies;
    bool has_fatal = false;
    for (std::size_t engine = 0; engine < grading_.cards.size(); ++engine)
      has_fatal |= replies.emplace_back(client(engine).ask(question)).is_fatal;
    if (!has_fatal && !question.truth) question.truth = solve(question.board);
    // A second line would be taken for the next reply, so the last one gets time to arrive.
    for (std::size_t engine = 0; engine < replies.size(); ++engine) {
      Reply& reply = replies[engine];
      if (!reply.is_fatal) reply = client(engine).surplus(is_last ? 0.05 : 0).value_or(reply);
    }
    if (interrupted()) return;
    grading_.add(question, replies);
    if (progress_.is_shown()) progress_.show(with_commas(grading_.counts.positions) + " graded");
  }

  std::optional<Case> solve(const Board& board) {
    if (!options_.protocol.reads_scores) return truth_about(solver_, board, request_);
    const Solution solution = solver_.solve(board, request_);
    if (solution.stopped) return std::nullopt;
    return Case{board, solution.bounds.lower, {}};
  }

  void play_games_of(std::size_t engine) {
    Games games(solver_, options_.games, arguments_.seed, request_);
    while (!games.questions().empty() && !is_over()) {
      progress_.show(fmt::format("{} still on, at ply {}",
                                 counted(games.questions().size(), "game"),
                                 games.questions().front().board.stones()));
      std::vector<Reply> replies;
      for (const TestPosition& question : games.questions()) {
        const Reply reply = client(engine).ask(question);
        replies.push_back(reply.is_fatal ? reply : client(engine).surplus(0).value_or(reply));
        if (replies.back().is_fatal) break;
      }
      if (interrupted()) return;
      for (const GradedReply& fault : games.play(replies, request_)) {
        if (engine == 0 && faults_) faults_->add(fault);
        if (fault.reply.is_fatal) grading_.cards[engine].record_stop(fault);
      }
    }
    unsolved_games_ += games.record().unsolved;
    grading_.cards[engine].add_games(games.record());
  }

  std::optional<TestPosition> test_position_of(PositionRecord& record) {
    if (record.board) {
      if (record.board->is_finished()) return std::nullopt;
      const Notation written{notation_.rules, notation_.zero_based, record.board->to_move()};
      const TestPosition question{*record.board, written.moves_of(record.word)};
      if (question.moves || !options_.protocol.sends_moves) return question;
      record.error = "found no moves that lead to it, to send to the engine";
    }
    ++errors_;
    progress_.clear();
    complain_of(record);
    return std::nullopt;
  }

  std::string verdict() const {
    if (options_.against && grading_.cards[1].fatal_reply())
      return "FAILED. The second engine was stopped, which ended the run for both.";
    const std::string whose = options_.against ? "The first engine: " : "";
    if (grading_.cards[0].has_failed()) return whose + "FAILED.";
    if (!is_complete() || errors_ > 0)
      return whose + "No fault found, but not every position was graded.";
    if (grading_.cards[0].all()[Grade::slower] == 0) return whose + "PASSED.";
    return whose +
           "PASSED. Some replies keep the result but not its distance; --strict shows the first.";
  }

  const Arguments& arguments_;
  const JudgeArguments& options_ = arguments_.judge;
  Request request_ = arguments_.request(Detail::score);
  Notation notation_;
  Engine solver_;
  std::deque<EngineClient> clients_;
  Grading grading_;
  std::optional<FaultFile> faults_;
  ProgressLine progress_;
  std::uint64_t errors_ = 0;
  std::uint64_t unsolved_games_ = 0;
};

}  // namespace

Status judge(const Arguments& arguments) {
  if (arguments.judge.games > 0 && arguments.judge.protocol.reads_scores)
    throw InputError("--games needs an engine that replies with moves, and not --reply score");
  std::optional<PositionFile> file;
  if (arguments.input) file.emplace(*arguments.input, arguments.notation, &interrupted());
  const Notation notation = file ? file->notation() : arguments.written_notation();
  if (const Protocol& protocol = arguments.judge.protocol; protocol.is_gomocup) {
    const Rules& rules = notation.rules;
    if (!rules.is_free_placement() || rules.k != 5 || rules.depth != 1)
      throw InputError("--protocol gomocup is for five in a row, such as --game gomoku");
    if (protocol.sends_moves || protocol.reads_scores)
      throw InputError("--protocol gomocup sends a board and reads a move");
  }
  Examiner examiner(arguments, notation);
  const std::string scope = file ? examiner.put_file(*file) : examiner.put_test_set();
  examiner.play_games();
  return examiner.close(scope);
}

}  // namespace inarow::app
