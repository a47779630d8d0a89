#include "engine/store/store.hpp"
#include "formats/text.hpp"
#include "python/interruptibly.hpp"
#include "verify/judge/fault_file.hpp"
#include "verify/judge/games.hpp"
#include "verify/judge/grading.hpp"

namespace inarow::python {
namespace {

/// An grading, a step at a time. Python calls the functions that are judged, on its own thread.
class Exam {
 public:
  /// An action or nothing, the reply in words, and why it is no action.
  using Answer = std::tuple<std::optional<int>, std::string, std::string>;

  Exam(Engine& solver, int engines, bool weak, bool strict, std::optional<double> seconds,
       const std::optional<std::string>& fault_path)
      : solver_(solver),
        request_{.weak = weak, .detail = Detail::score, .time_limit = seconds},
        replies_(engines) {
    grading_.cards.resize(engines, {weak, strict});
    grading_.on_fault = [this](const GradedReply& fault) { note(fault); };
    // Text from Python numbers its moves from 1, as the command line does.
    if (fault_path) fault_file_.emplace(*fault_path, Notation{solver.rules()}, weak);
  }
  Exam(Exam&&) = delete;

  void draw(std::optional<bool> is_decisive, std::optional<int> count, std::optional<int> from_ply,
            int seed) {
    TestSet test_set = solving([&](const Request& request) {
      return choose_test_set(solver_, {is_decisive, count, from_ply}, seed, request);
    });
    questions_ = std::move(test_set.questions);
    is_whole_game_ = test_set.is_whole_game;
  }

  void take(const Boards& boards) {
    for (std::size_t index = 0; index < boards.size(); ++index) {
      const Board board = boards.at(solver_.rules(), index);
      if (!board.is_finished()) questions_.push_back({board, std::nullopt});
    }
    if (questions_.empty()) throw InputError("there is no unfinished position");
  }

  /// The positions that await replies.
  std::size_t size() const { return questions_.size(); }
  Board board(std::size_t index) const { return questions_.at(index).board; }

  /// As games that X began, so that the counts tell whose turn it is.
  py::bytes cells() const {
    Boards boards;
    for (const auto& [board, moves, truth] : questions_) {
      const bool x_began = (board.stones() % 2 == 0) == (board.to_move() == Stone::x);
      boards.add(x_began ? board : PackedBoard::of(board).unpack(solver_.rules()));
    }
    return boards.cells;
  }

  /// A truth value for each action of each.
  py::bytes legal() const {
    const std::size_t actions = count_actions(solver_.rules());
    std::string rows(size() * actions, 0);
    for (std::size_t row = 0; row < size(); ++row) {
      for (const Move move : questions_[row].board.moves())
        rows[row * actions + action_of(solver_.rules(), move)] = 1;
    }
    return rows;
  }

  /// Takes the engine's next replies, and if it gave them, a row of floats for each.
  void answer(int engine, const std::vector<Answer>& answers, const std::string& policies,
              double seconds_each) {
    std::vector<Reply>& replies = replies_.at(engine);
    const std::size_t row_bytes = policies.size() / std::max<std::size_t>(1, answers.size());
    for (std::size_t row = 0; row < answers.size(); ++row) {
      const auto& [action, word, objection] = answers[row];
      const Board& asked = questions_.at(replies.size()).board;
      Reply& reply = replies.emplace_back(
          Reply{.word = printable(word), .objection = objection, .seconds = seconds_each});
      if (action) reply.move = move_of_action(asked, *action);
      if (row_bytes == 0) continue;
      reply.policy.resize(row_bytes / sizeof(float));
      policies.copy(reinterpret_cast<char*>(reply.policy.data()), row_bytes, row * row_bytes);
    }
  }

  /// Requires: each engine has answered every question.
  void grade() {
    solving([&](const Request& request) {
      solver_.run_each(questions_, [&](const TestPosition& asked) {
        Job({std::nullopt, request.interrupt}).check();
        TestPosition question = asked;
        if (!question.truth) question.truth = truth_about(solver_, question.board, request);
        return [&, index = &asked - questions_.data(), question = std::move(question)] {
          std::vector<Reply> replies;
          for (auto& engines : replies_) replies.push_back(std::move(engines.at(index)));
          grading_.add(question, replies);
        };
      });
    });
    for (auto& replies : replies_) replies.clear();
    if (!is_whole_game_ || grading_.unsolved > 0) return;
    for (Scorecard& card : grading_.cards) card.close_whole_game(solver_.rules(), true);
  }

  void begin_games(int count, int seed, const std::optional<std::string>& book) {
    solving([&](const Request& request) {
      // The caller's solver must not go on to answer from the book.
      if (book && !with_book_) {
        with_book_.emplace(solver_.rules(),
                           EngineOptions{.threads = solver_.threads(), .memory = kBookBytes},
                           std::make_shared<Store>(*book, solver_.rules(), Store::ReadOnly()));
      }
      questions_ = games_.emplace(book ? *with_book_ : solver_, count, seed, request).questions();
    });
  }

  void play(int engine) {
    const std::vector<Reply> replies = std::exchange(replies_.at(engine), {});
    for (const GradedReply& fault :
         solving([&](const Request& request) { return games_->play(replies, request); })) {
      if (engine == 0) note(fault);
    }
    questions_ = games_->questions();
  }

  void end_games(int engine) { grading_.cards.at(engine).add_games(games_->record()); }

  /// The grades as JSON and as text; the faults' boards, their moves' scores and the actions
  /// played.
  py::tuple close() {
    if (fault_file_) fault_file_->commit();
    const Notation notation{solver_.rules(), /*zero_based=*/true};
    return py::make_tuple(json_text(grading_json(grading_, notation)),
                          grading_text(grading_, notation), fault_boards_, py::bytes(fault_scores_),
                          fault_actions_);
  }

 private:
  static constexpr std::size_t kBookBytes = std::size_t{64} << 20;

  template <class Work>
  auto solving(const Work& work) -> decltype(work(Request())) {
    return interruptibly([&](const std::atomic<bool>& interrupt) {
      Request request = request_;
      request.interrupt = &interrupt;
      return work(request);
    });
  }

  void note(const GradedReply& fault) {
    if (fault_file_) fault_file_->add(fault);
    if (!fault.question.truth) return;
    fault_boards_.add(fault.question.board);
    fault_scores_ += action_scores(solver_.rules(), fault.question.truth->moves);
    fault_actions_.push_back(fault.reply.move ? action_of(solver_.rules(), *fault.reply.move) : -1);
  }

  Engine& solver_;
  Request request_;
  Grading grading_;
  std::vector<TestPosition> questions_;
  bool is_whole_game_ = false;
  std::vector<std::vector<Reply>> replies_;  // by engine
  std::optional<Engine> with_book_;
  std::optional<Games> games_;
  std::optional<FaultFile> fault_file_;
  Boards fault_boards_;
  std::string fault_scores_;
  std::vector<int> fault_actions_;
};

}  // namespace

void bind_judge(py::module_& module) {
  py::class_<Exam>(module, "Exam")
      .def(py::init<Engine&, int, bool, bool, std::optional<double>,
                    const std::optional<std::string>&>(),
           py::keep_alive<1, 2>())
      .def("draw", &Exam::draw)
      .def("take", &Exam::take)
      .def("size", &Exam::size)
      .def("board", &Exam::board)
      .def("cells", &Exam::cells)
      .def("legal", &Exam::legal)
      .def("answer", &Exam::answer)
      .def("grade", &Exam::grade)
      .def("begin_games", &Exam::begin_games)
      .def("play", &Exam::play)
      .def("end_games", &Exam::end_games)
      .def("close", &Exam::close);
}

}  // namespace inarow::python
