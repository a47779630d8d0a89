#include <fmt/format.h>

#include <future>

#include "engine/store/patience.hpp"
#include "engine/store/store.hpp"
#include "formats/game_spec.hpp"
#include "formats/input/record.hpp"
#include "formats/text.hpp"
#include "python/bindings.hpp"
#include "verify/judge/scorecard.hpp"

namespace inarow::python {
namespace {

/// Runs `work` on another thread, without the GIL. Only the calling thread can see Ctrl-C, so it
/// keeps watch, and passes it on by the flag that `work` is given.
template <class Work>
auto interruptibly(const Work& work) {
  std::atomic<bool> interrupt = false;
  // If no thread can be had, the work is done here, and Ctrl-C must wait for it.
  auto result = std::async(std::launch::async | std::launch::deferred, [&] {
    const Patience patience({std::nullopt, &interrupt});
    return work(interrupt);
  });
  const auto is_ready = [&] {
    const py::gil_scoped_release unlocked;
    if (result.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) return false;
    result.wait();
    return true;
  };
  while (!is_ready()) {
    if (PyErr_CheckSignals() == 0) continue;
    interrupt = true;
    while (!is_ready()) {
    }
    throw py::error_already_set();
  }
  return result.get();
}

class Session {
 public:
  Session(const std::string& game, const std::string& algorithm, int threads,
          const std::string& memory, const std::string& store)
      : rules_(parse_game(game)),
        solver_(rules_, {parse_choice(algorithm, algorithms()), threads,
                         memory.empty() ? 0 : parse_size(memory)}) {
    if (store.empty()) return;
    interruptibly([&](const std::atomic<bool>& /*interrupt*/) {
      solver_.use_store(std::make_shared<Store>(store, rules_));
    });
  }

  void save() {
    interruptibly([&](const std::atomic<bool>& /*interrupt*/) { solver_.save(); });
  }

  /// The bounds, the best action, each action with its bounds, the nodes and the seconds.
  py::tuple solve(const Board& board, bool every_move, bool weak, std::optional<double> seconds) {
    const Solution solution = ask(board, every_move, {.weak = weak, .time_limit = seconds});
    py::list moves;
    for (const auto& [move, bounds] : solution.moves) {
      moves.append(py::make_tuple(action_of(rules_, move), bounds.lower.value, bounds.upper.value));
    }
    const auto best =
        solution.best ? std::optional(action_of(rules_, *solution.best)) : std::nullopt;
    return py::make_tuple(solution.bounds.lower.value, solution.bounds.upper.value, best, moves,
                          solution.nodes, solution.seconds);
  }

  /// A signed byte for each board, or for each action of each.
  py::bytes solve_batch(const std::string& cells, bool every_move, bool weak,
                        const std::string& to_move_if_even) {
    const Stone side = parse_side(to_move_if_even);
    const std::size_t boards = cells.size() / rules_.cells();
    const auto board_at = [&](std::size_t index) {
      try {
        return board_from_bytes(
            rules_, std::string_view(cells).substr(index * rules_.cells(), rules_.cells()), side);
      } catch (const InputError& error) {
        throw InputError(fmt::format("board {}: {}", index, error.what()));
      }
    };
    return interruptibly([&](const std::atomic<bool>& interrupt) {
      // A bad board should not come to light only after hours of work on the others.
      for (std::size_t index = 0; index < boards && !interrupt; ++index) board_at(index);
      const Request request{.weak = weak, .detail = Detail::score, .interrupt = &interrupt};
      std::string scores;
      std::size_t next = 0;
      solver_.run_batch([&]() -> Engine::BatchItem {
        if (next == boards || interrupt) return nullptr;
        return [&, index = next++]() -> std::function<void()> {
          if (interrupt) return [] {};
          return [&, row = scores_of(board_at(index), every_move, request)] { scores += row; };
        };
      });
      return scores;
    });
  }

  /// The grades as JSON and as text. `choose` gives an action, or says why it has none.
  py::tuple judge(const py::function& choose, std::optional<int> count, std::optional<int> from_ply,
                  int seed, bool weak, bool strict) {
    const Syllabus syllabus = interruptibly([&](const std::atomic<bool>& interrupt) {
      return choose_questions(rules_, count, from_ply, seed, &interrupt);
    });
    const Notation notation{rules_, /*zero_based=*/true};
    Scorecard card(weak, strict);
    for (const Question& question : syllabus.questions) {
      const auto [action, word, objection] =
          choose(Board(question.board))
              .cast<std::tuple<std::optional<int>, std::string, std::string>>();
      Reply reply{.word = printable(word), .objection = objection};
      if (action) reply.move = move_of_action(question.board, *action);
      const Solution truth = ask(question.board, true, {.weak = weak, .detail = Detail::score});
      card.add(question, reply, Case{question.board, truth.bounds.lower, truth.moves});
    }
    if (syllabus.is_whole_game) card.play_from_the_start(rules_);
    return py::make_tuple(json_text(scorecard_json(card, notation)), scorecard_text(card, notation),
                          syllabus.is_whole_game);
  }

 private:
  Solution ask(const Board& board, bool every_move, Request request) {
    return interruptibly([&](const std::atomic<bool>& interrupt) {
      request.interrupt = &interrupt;
      return every_move ? solver_.analyze(board, request) : solver_.solve(board, request);
    });
  }

  std::string scores_of(const Board& board, bool every_move, const Request& request) {
    if (!every_move) return {static_cast<char>(solver_.solve(board, request).bounds.lower.value)};
    std::string scores(count_actions(rules_), static_cast<char>(kIllegalScore.value));
    for (const auto& [move, bounds] : solver_.analyze(board, request).moves) {
      scores[action_of(rules_, move)] = static_cast<char>(bounds.lower.value);
    }
    return scores;
  }

  Rules rules_;
  Engine solver_;
};

}  // namespace

void bind_solver(py::module_& module) {
  module.attr("illegal") = kIllegalScore.value;
  py::class_<Session>(module, "Solver")
      .def(py::init<const std::string&, const std::string&, int, const std::string&,
                    const std::string&>())
      .def("save", &Session::save)
      .def("solve", &Session::solve)
      .def("solve_batch", &Session::solve_batch)
      .def("judge", &Session::judge);
}

}  // namespace inarow::python
