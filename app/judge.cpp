#include "app/console.hpp"
#include "formats/game_spec.hpp"
#include "verify/judge/scorecard.hpp"

namespace inarow::app {
namespace {

Protocol protocol_of(const Arguments& arguments) {
  Protocol protocol = arguments.judge.protocol;
  protocol.timeout =
      arguments.judge.timeout.value_or(arguments.time_limit.value_or(protocol.timeout));
  return protocol;
}

/// One engine, asked and graded position by position.
class Examination {
 public:
  Examination(const Arguments& arguments, const Notation& notation)
      : arguments_(arguments),
        notation_(notation),
        solver_(arguments.make_solver(notation.rules)),
        interview_(arguments.judge.engine, notation, protocol_of(arguments)),
        card_(arguments.weak, arguments.judge.strict),
        progress_(arguments.progress) {}

  bool is_over() const { return card_.fatal_reply() || interrupted(); }

  void put(const Question& question, bool is_last) {
    Reply reply = interview_.ask(question);
    const std::optional<Case> truth = reply.is_fatal ? std::nullopt : solve(question.board);
    // A second line would be taken for the next reply, so the last one gets time to arrive.
    if (!reply.is_fatal) reply = interview_.surplus(is_last ? 0.05 : 0).value_or(reply);
    if (interrupted()) return;
    if (truth || reply.is_fatal) {
      card_.add(question, reply, truth);
    } else {
      ++unsolved_;
    }
    if (progress_.is_shown()) progress_.show(with_commas(card_.all().positions()) + " graded");
  }

  void put_all(const std::vector<Question>& questions) {
    for (const Question& question : questions) {
      if (!is_over()) put(question, &question == &questions.back());
    }
  }

  void put_file(PositionFile& file) {
    // One position is held back, to know which is the last.
    std::optional<Question> held;
    for (std::optional<PositionRecord> record; !is_over() && (record = file.next());) {
      auto question = question_of(*record);
      if (!question) continue;
      if (held) put(*held, false);
      held = std::move(question);
    }
    if (held && !is_over()) put(*held, true);
    if (held || errors_ > 0 || interrupted()) return;
    throw InputError(*arguments_.input + " has no unfinished position");
  }

  Status close(const std::string& scope, bool is_exhaustive) {
    solver_.save();
    const bool is_complete = !is_over() && unsolved_ == 0;
    if (is_exhaustive && is_complete && !arguments_.judge.protocol.reads_scores) {
      card_.play_from_the_start(notation_.rules);
    }
    const bool has_failed = card_.earliest_fault().has_value();
    progress_.clear();
    if (arguments_.json) {
      Json object = scorecard_json(card_, notation_);
      object["exhaustive"] = is_exhaustive && is_complete;
      object["unsolved"] = unsolved_;
      object["errors"] = errors_;
      print_json(object);
    } else {
      print(fmt::format("{}: {}\n\n{}\n{}\n", game_name(notation_.rules), scope,
                        scorecard_text(card_, notation_),
                        has_failed ? "FAILED." : verdict(is_complete && errors_ == 0)));
    }
    if (errors_ > 0) return Status::bad_input;
    return has_failed ? Status::fault_found : status_after(unsolved_ > 0);
  }

 private:
  std::optional<Case> solve(const Board& board) {
    const Request request = arguments_.request(Detail::score);
    const Solution solution = arguments_.judge.protocol.reads_scores
                                  ? solver_.solve(board, request)
                                  : solver_.analyze(board, request);
    if (solution.stopped) return std::nullopt;
    return Case{board, solution.bounds.lower, solution.moves};
  }

  std::optional<Question> question_of(PositionRecord& record) {
    if (record.board) {
      if (record.board->is_finished()) return std::nullopt;
      const Notation written{notation_.rules, notation_.zero_based, record.board->to_move()};
      const Question question{*record.board, written.moves_of(record.word)};
      if (question.moves || !arguments_.judge.protocol.sends_moves) return question;
      record.error = "found no moves that lead to it, to send to the engine";
    }
    ++errors_;
    progress_.clear();
    complain_of(record);
    return std::nullopt;
  }

  std::string verdict(bool is_complete) const {
    if (!is_complete) return "No fault found, but not every position was graded.";
    if (card_.all()[Grade::slower] == 0) return "PASSED.";
    return "PASSED. Some replies keep the result but not its distance; --strict shows the first.";
  }

  const Arguments& arguments_;
  Notation notation_;
  Engine solver_;
  Interview interview_;
  Scorecard card_;
  ProgressLine progress_;
  std::uint64_t unsolved_ = 0;
  std::uint64_t errors_ = 0;
};

}  // namespace

Status judge(const Arguments& arguments) {
  if (arguments.input) {
    PositionFile file(*arguments.input, arguments.notation, &interrupted());
    Examination examination(arguments, file.notation());
    examination.put_file(file);
    return examination.close("the unfinished positions of the file", false);
  }
  const Notation notation = arguments.written_notation();
  const auto [questions, is_whole_game] =
      choose_questions(notation.rules, arguments.sample.positions, arguments.sample.from_ply,
                       arguments.seed, &interrupted());
  if (std::ssize(questions) < arguments.sample.positions.value_or(0)) {
    complain(fmt::format("only {} turned up", counted(questions.size(), "different position")));
  }
  Examination examination(arguments, notation);
  examination.put_all(questions);
  return examination.close(
      is_whole_game ? fmt::format("all {}", counted(questions.size(), "unfinished position"))
                    : fmt::format("a sample of {}, by seed {}",
                                  counted(questions.size(), "position"), arguments.seed),
      is_whole_game);
}

}  // namespace inarow::app
