#include "api/judge.hpp"

#include "python/interruptibly.hpp"
#include "verify/judge/fault_file.hpp"

namespace inarow::python {
namespace {

/// Positions that await the replies of one of Python's functions. It lives only during that call.
class Asked {
 public:
  /// An action or nothing, the reply in words, and why it is no action.
  using Answer = std::tuple<std::optional<int>, std::string, std::string>;

  explicit Asked(std::span<const TestPosition> positions)
      : positions_(positions.begin(), positions.end()) {}

  std::size_t size() const { return positions_.size(); }
  Board board(std::size_t index) const { return positions_.at(index).board; }

  /// As games that X began, so that the counts tell whose turn it is.
  py::bytes cells() const {
    Boards boards;
    for (const auto& [board, moves, truth] : positions_) {
      const bool x_began = (board.stones() % 2 == 0) == (board.to_move() == Stone::x);
      boards.add(x_began ? board : PackedBoard::of(board).unpack(rules()));
    }
    return boards.cells;
  }

  /// A truth value for each action of each.
  py::bytes legal() const {
    const std::size_t actions = count_actions(rules());
    std::string rows(size() * actions, 0);
    for (std::size_t row = 0; row < size(); ++row) {
      for (const Move move : positions_[row].board.moves())
        rows[row * actions + action_of(rules(), move)] = 1;
    }
    return rows;
  }

  /// Takes the next replies, and if it gave them, a row of floats for each.
  void answer(const std::vector<Answer>& answers, const std::string& policies,
              double seconds_each) {
    const std::size_t row_bytes = policies.size() / std::max<std::size_t>(1, answers.size());
    for (std::size_t row = 0; row < answers.size(); ++row) {
      const auto& [action, word, objection] = answers[row];
      const Board& asked = positions_.at(replies.size()).board;
      Reply& reply = replies.emplace_back(
          Reply{.word = printable(word), .objection = objection, .seconds = seconds_each});
      if (action) reply.move = move_of_action(asked, *action);
      if (row_bytes == 0) continue;
      reply.policy.resize(row_bytes / sizeof(float));
      policies.copy(reinterpret_cast<char*>(reply.policy.data()), row_bytes, row * row_bytes);
    }
  }

  /// Takes the next replies as scores, or as values from -1 to 1.
  void answer_numbers(const std::vector<double>& numbers, bool are_values, double seconds_each) {
    for (const double number : numbers) {
      replies.push_back({.word = fmt::format("{:.3g}", number),
                         .score = Score{static_cast<int>(std::lround(number))},
                         .seconds = seconds_each,
                         .value = are_values ? std::optional(number) : std::nullopt});
    }
  }

  std::vector<Reply> replies;

 private:
  const Rules& rules() const { return positions_.front().board.rules(); }

  std::vector<TestPosition> positions_;
};

api::JudgedEngine engine_of_function(const py::function& function) {
  const auto ask = [&function](std::span<const TestPosition> positions) {
    const py::object asked = py::cast(Asked(positions));
    function(asked);
    return std::move(asked.cast<Asked&>().replies);
  };
  return {ask, [](bool /*is_last*/) { return std::nullopt; }};
}

/// The first engine's faults, as arrays and maybe as a file.
struct Faults {
  std::optional<FaultFile> file;
  Boards boards;
  std::string move_scores;
  std::vector<int> scores;
  std::vector<double> replies;  ///< The action or -1, the score, or the value.

  void add(const GradedReply& fault) {
    const auto& [question, reply, grade] = fault;
    if (file) file->add(fault);
    if (!question.truth) return;
    const Rules& rules = question.board.rules();
    boards.add(question.board);
    move_scores += action_scores(rules, question.truth->moves);
    scores.push_back(question.truth->score.value);
    replies.push_back(reply.value.value_or(reply.score  ? reply.score->value
                                           : reply.move ? action_of(rules, *reply.move)
                                                        : -1));
  }
};

/// All are read first, so that a bad one does not come to light after hours of work.
void grade_boards(api::Judge& judge, const Rules& rules, const Boards& boards) {
  std::vector<Board> open;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (const Board board = boards.at(rules, index); !board.is_finished()) open.push_back(board);
  }
  if (open.empty()) throw InputError("there is no unfinished position");
  judge.grade([&, next = open.begin()]() mutable -> std::optional<TestPosition> {
    if (next == open.end()) return std::nullopt;
    return TestPosition{*next++, std::nullopt};
  });
}

/// Whether they are to be decisive, how many, and from which ply.
using Sample = std::tuple<std::optional<bool>, std::optional<int>, std::optional<int>>;

/// The grades as JSON and as text, and the parts of the faults. `opponent` plays the games.
py::tuple judge(Engine& solver, Engine& opponent, const std::vector<py::function>& functions,
                const std::string& reply, const std::variant<Sample, Boards>& positions, int games,
                int seed, bool weak, bool strict, std::optional<double> seconds,
                const std::optional<std::string>& fault_path) {
  Faults faults;
  // Text from Python numbers its moves from 1, as the command line does.
  if (fault_path) faults.file.emplace(*fault_path, Notation{solver.rules()}, weak);
  const auto run_step = [&](const std::function<void(const Request&)>& step) {
    interruptibly([&](const std::atomic<bool>& interrupt) {
      step({.weak = weak, .detail = Detail::score, .time_limit = seconds, .interrupt = &interrupt});
    });
  };
  api::JudgeRequest request{.engines = {},
                            .weak = weak,
                            .strict = strict,
                            .replies_are_scores = reply != "move",
                            .seed = static_cast<std::uint64_t>(seed),
                            .batch_size = std::numeric_limits<std::size_t>::max(),
                            .run_step = run_step,
                            .on_fault = [&](const GradedReply& fault) { faults.add(fault); }};
  for (const py::function& function : functions)
    request.engines.push_back(engine_of_function(function));

  api::Judge judge(solver, request);
  if (const auto* const sample = std::get_if<Sample>(&positions)) {
    const auto& [is_decisive, count, from_ply] = *sample;
    judge.grade_test_set({is_decisive, count, from_ply, /*prefers_decisive=*/reply != "value"});
  } else {
    grade_boards(judge, solver.rules(), std::get<Boards>(positions));
  }
  if (games > 0) judge.play_games(opponent, games);
  if (faults.file) faults.file->commit();
  const Notation notation{solver.rules(), /*zero_based=*/true};
  return py::make_tuple(json_text(grading_json(judge.grading(), notation)),
                        grading_text(judge.grading(), notation), faults.boards,
                        py::bytes(faults.move_scores), faults.scores, faults.replies);
}

}  // namespace

void bind_judge(py::module_& module) {
  py::class_<Asked>(module, "Asked")
      .def("size", &Asked::size)
      .def("board", &Asked::board)
      .def("cells", &Asked::cells)
      .def("legal", &Asked::legal)
      .def("answer", &Asked::answer)
      .def("answer_numbers", &Asked::answer_numbers);
  module.def("judge", &judge);
}

}  // namespace inarow::python
