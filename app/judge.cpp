#include "api/judge.hpp"

#include "app/console.hpp"
#include "app/installed.hpp"
#include "formats/game_spec.hpp"
#include "verify/judge/fault_file.hpp"

namespace inarow::app {
namespace {

/// A command that is started with its first position, so that its start is timed.
api::JudgedEngine engine_of_command(const std::string& command, const Notation& notation,
                                    const Protocol& protocol) {
  const auto client = std::make_shared<std::optional<EngineClient>>();
  const auto ask = [=](std::span<const TestPosition> positions) {
    if (!*client) client->emplace(command, notation, protocol);
    std::vector<Reply> replies;
    for (const TestPosition& position : positions) {
      if (replies.emplace_back((*client)->ask(position)).is_fatal) break;
    }
    return replies;
  };
  return {ask, [client](bool is_last) { return (*client)->extra_reply(is_last ? 0.05 : 0); }};
}

class JudgeCommand {
 public:
  JudgeCommand(const Arguments& arguments, const Notation& notation)
      : arguments_(arguments),
        notation_(notation),
        solver_(arguments.make_solver(notation.rules)),
        progress_(arguments.progress),
        judge_(solver_, request()) {
    if (options_.faults)
      faults_.emplace(*options_.faults, notation, arguments.weak, &interrupted());
  }

  /// Both return what was asked, in words.
  std::string grade_test_set() {
    const auto [positions, decisive, is_whole_game] = judge_.grade_test_set(arguments_.sample);
    progress_.clear();
    if (std::cmp_less(positions, arguments_.sample.positions.value_or(0)))
      complain(fmt::format("only {} turned up", counted(positions, "different position")));
    if (is_whole_game) return fmt::format("all {}", counted(positions, "unfinished position"));
    return fmt::format("a sample of {}, {} decisive, by seed {}", counted(positions, "position"),
                       decisive == positions ? "all" : with_commas(decisive) + " drawn as",
                       arguments_.seed);
  }

  std::string grade_file(PositionFile& file) {
    const std::size_t positions = judge_.grade([&]() -> std::optional<TestPosition> {
      while (auto record = file.next()) {
        if (auto position = test_position_of(*record)) return position;
      }
      return std::nullopt;
    });
    if (positions > 0 || errors_ > 0 || interrupted())
      return "the unfinished positions of the file";
    throw InputError(*arguments_.input + " has no unfinished position");
  }

  void play_games() try {
    if (options_.games == 0 || judge_.is_over()) return;
    consult_book(solver_);
    judge_.play_games(solver_, options_.games);
  } catch (const Stopped&) {
    // The positions' grades are still worth showing.
  }

  Status close(const std::string& scope) {
    solver_.save();
    if (faults_ && (judge_.is_over() || errors_ > 0) &&
        std::filesystem::is_regular_file(*options_.faults)) {
      complain(fmt::format("the run was cut short, so {} is left as it was", *options_.faults));
    } else if (faults_ && !interrupted()) {
      faults_->commit();
    }
    const bool has_failed =
        judge_.grading().cards[0].has_failed() || judge_.grading().has_stopped_engine();
    progress_.clear();
    if (arguments_.json) {
      Json object = grading_json(judge_.grading(), notation_);
      object["errors"] = errors_;
      print_json(object);
    } else {
      print(fmt::format("{}: {}\n\n{}\n{}\n", game_name(notation_.rules), scope,
                        grading_text(judge_.grading(), notation_), verdict()));
    }
    if (errors_ > 0) return Status::bad_input;
    return has_failed ? Status::fault_found : status_after(!judge_.is_complete());
  }

 private:
  api::JudgeRequest request() {
    Protocol protocol = options_.protocol;
    if (protocol.is_gomocup) protocol.timeout = 1;
    protocol.timeout = options_.timeout.value_or(arguments_.time_limit.value_or(protocol.timeout));
    api::JudgeRequest asked{
        .engines = {engine_of_command(options_.engine, notation_, protocol)},
        .weak = arguments_.weak,
        .strict = options_.strict,
        .replies_are_scores = protocol.reads_scores,
        .seed = static_cast<std::uint64_t>(arguments_.seed),
        .run_step = [this](const auto& step) { step(arguments_.request(Detail::score)); },
        .is_interrupted = [] { return interrupted().load(); },
        .on_fault =
            [this](const GradedReply& fault) {
              if (faults_) faults_->add(fault);
            },
        .on_progress = [this](const std::string& text) { progress_.show(text); }};
    if (options_.against)
      asked.engines.push_back(engine_of_command(*options_.against, notation_, protocol));
    return asked;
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
    if (options_.against && judge_.grading().cards[1].fatal_reply())
      return "FAILED. The second engine was stopped, which ended the run for both.";
    const std::string whose = options_.against ? "The first engine: " : "";
    if (judge_.grading().cards[0].has_failed()) return whose + "FAILED.";
    if (!judge_.is_complete() || errors_ > 0)
      return whose + "No fault found, but not every position was graded.";
    if (judge_.grading().cards[0].all()[Grade::slower] == 0) return whose + "PASSED.";
    return whose +
           "PASSED. Some replies keep the result but not its distance; --strict shows the first.";
  }

  const Arguments& arguments_;
  const JudgeArguments& options_ = arguments_.judge;
  Notation notation_;
  Engine solver_;
  std::optional<FaultFile> faults_;
  ProgressLine progress_;
  api::Judge judge_;
  std::uint64_t errors_ = 0;
};

}  // namespace

Status judge(const Arguments& arguments) {
  if (arguments.judge.games > 0 && arguments.judge.protocol.reads_scores)
    throw InputError("--games needs an engine that replies with moves, and not --reply score");
  std::optional<PositionFile> file;
  if (arguments.input)
    say_how_it_is_read(file.emplace(*arguments.input, arguments.notation, &interrupted()));
  const Notation notation = file ? file->notation() : arguments.written_notation();
  if (const Protocol& protocol = arguments.judge.protocol; protocol.is_gomocup) {
    const Rules& rules = notation.rules;
    if (!rules.is_free_placement() || rules.k != 5 || rules.depth != 1)
      throw InputError("--protocol gomocup is for five in a row, such as --game gomoku");
    if (protocol.sends_moves || protocol.reads_scores)
      throw InputError("--protocol gomocup sends a board and reads a move");
  }
  JudgeCommand command(arguments, notation);
  const std::string scope = file ? command.grade_file(*file) : command.grade_test_set();
  command.play_games();
  return command.close(scope);
}

}  // namespace inarow::app
