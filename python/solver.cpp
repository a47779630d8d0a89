#include "api/book.hpp"
#include "api/move.hpp"
#include "api/review.hpp"
#include "api/techniques.hpp"
#include "engine/store/store.hpp"
#include "formats/quantities.hpp"
#include "python/interruptibly.hpp"

namespace inarow::python {
namespace {

using Seconds = std::optional<double>;

std::unique_ptr<Engine> open_solver(const std::string& game, const std::string& algorithm,
                                    int threads, const std::string& memory,
                                    const std::string& without, const std::string& store) {
  EngineOptions options{parse_choice(algorithm, algorithms()), threads,
                        memory.empty() ? 0 : parse_size(memory)};
  if (!without.empty()) options.switched_off = api::read_techniques(without);
  auto solver = std::make_unique<Engine>(
      with_stack(kReaderStackBytes, [&] { return api::read_game(game); }), options);
  if (const auto warning = api::warning_on_techniques(solver->rules(), options)) {
    if (PyErr_WarnEx(PyExc_UserWarning, warning->c_str(), 3) != 0) throw py::error_already_set();
  }
  if (store.empty()) return solver;
  interruptibly([&](const std::atomic<bool>& /*interrupt*/) {
    const auto opened = std::make_shared<Store>(store, solver->rules());
    opened->make_file();
    solver->use_store(opened);
  });
  return solver;
}

void save(Engine& solver) {
  interruptibly([&](const std::atomic<bool>& /*interrupt*/) { solver.save(); });
}

/// A thread takes longer to start than most positions take to solve, so this one searches if it can
/// watch for Ctrl-C meanwhile.
Solution solve_promptly(Engine& solver, const Board& board, bool every_move, Request request) {
  solver.need_own_game(board);
  if (!api::searches_on_this_thread(solver)) {
    return interruptibly([&](const std::atomic<bool>& interrupt) {
      request.interrupt = &interrupt;
      return (every_move ? api::analyze : api::solve)(solver, position_of(board), request).solution;
    });
  }
  std::atomic<bool> interrupt = false;
  request.interrupt = &interrupt;
  const auto check_signals = [&] {
    const py::gil_scoped_acquire locked;
    if (!interrupt && PyErr_CheckSignals() != 0) interrupt = true;
  };
  Solution solution;
  {
    const py::gil_scoped_release unlocked;
    solution = api::solve_polling(solver, board, every_move, request, check_signals);
  }
  if (interrupt) throw py::error_already_set();
  return solution;
}

/// The fields of Python's Solution, with each action and its bounds for the moves.
py::tuple solve(Engine& solver, const Board& board, bool every_move, bool weak, bool wants_line,
                Seconds seconds) {
  const Request request{
      .weak = weak, .detail = wants_line ? Detail::line : Detail::best_move, .time_limit = seconds};
  const Solution solution = solve_promptly(solver, board, every_move, request);
  const Rules& rules = solver.rules();
  py::list moves;
  for (const auto& [move, bounds] : solution.moves)
    moves.append(py::make_tuple(action_of(rules, move), bounds.lower.value, bounds.upper.value));
  const auto action = [&](std::optional<Move> move) {
    return move ? std::optional(action_of(rules, *move)) : std::nullopt;
  };
  const auto actions = [&](const std::vector<Move>& line) {
    std::vector<int> all(line.size());
    std::ranges::transform(line, all.begin(), [&](Move move) { return action_of(rules, move); });
    return all;
  };
  const auto line =
      wants_line && !solution.stopped ? std::optional(actions(solution.line)) : std::nullopt;
  const auto [lower, upper] = solution.bounds;
  const auto plies =
      lower == upper && !weak ? std::optional(board.plies_to_end(lower)) : std::nullopt;
  std::optional<std::tuple<std::string_view, int, std::vector<int>>> forced_win;
  if (const auto& win = solution.forced_win)
    forced_win = {name_of(win->by), win->plies, actions(win->line)};
  return py::make_tuple(lower.value, upper.value, plies, action(solution.best), moves,
                        solution.nodes, solution.seconds, action(solution.proved_move), line,
                        forced_win);
}

int opponents_move(Engine& solver, const Board& board, std::optional<int> plies, std::uint64_t seed,
                   bool weak, Seconds seconds) {
  solver.need_own_game(board);
  return interruptibly([&](const std::atomic<bool>& interrupt) {
    const Request request{.weak = weak, .time_limit = seconds, .interrupt = &interrupt};
    return action_of(solver.rules(), api::training_move(solver, board, {plies, seed}, request));
  });
}

std::string scores_of(Engine& solver, const Board& board, bool every_move, const Request& request) {
  if (every_move)
    return action_scores(solver.rules(),
                         api::analyze(solver, position_of(board), request).solution.moves);
  const Bounds bounds = api::solve(solver, position_of(board), request).solution.bounds;
  return {static_cast<char>((bounds.is_exact() ? bounds.lower : kUnsolvedScore).value)};
}

/// A signed byte for each board, or for each action of each.
py::bytes solve_batch(Engine& solver, const Boards& boards, bool every_move, bool weak,
                      Seconds seconds) {
  if (!weak) need_scores_to_fit_a_byte(solver.rules());
  return interruptibly([&](const std::atomic<bool>& interrupt) {
    // A bad board should not come to light only after hours of work on the others.
    for (std::size_t index = 0; index < boards.size() && !interrupt; ++index)
      boards.at(solver.rules(), index);
    const Request request{
        .weak = weak, .detail = Detail::score, .time_limit = seconds, .interrupt = &interrupt};
    std::string scores;
    std::size_t next = 0;
    solver.run_batch([&]() -> Engine::BatchItem {
      if (next == boards.size() || interrupt) return nullptr;
      return [&, index = next++]() -> std::function<void()> {
        if (interrupt) return [] {};
        const Board board = boards.at(solver.rules(), index);
        return [&, row = scores_of(solver, board, every_move, request)] { scores += row; };
      };
    });
    return scores;
  });
}

/// The command's JSON, and its report.
std::pair<std::string, std::string> review(Engine& solver, const std::string& text, bool zero_based,
                                           Seconds seconds) {
  const api::Position game = read_position(spec_of(solver.rules()), text, zero_based, std::nullopt);
  return interruptibly([&](const std::atomic<bool>& interrupt) {
    const api::ReviewReply reply =
        api::review(solver, game, {}, {.time_limit = seconds, .interrupt = &interrupt});
    return std::pair(json_text(reply.json()), reply.report());
  });
}

/// For the calls that use the opening book, which the solver itself must never do. Null if the game
/// has none.
std::unique_ptr<Engine> solver_with_book(const Engine& solver, const std::string& folder) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  if (!api::has_book(solver.rules())) return nullptr;
  auto other = std::make_unique<Engine>(
      solver.rules(),
      EngineOptions{.threads = solver.threads(), .memory = std::min(solver.memory(), kMostBytes)});
  other->use_book(api::open_book(folder + '/' + api::kBookName));
  return other;
}

}  // namespace

void bind_solver(py::module_& module) {
  module.attr("book_plies") = api::kBookPlies;
  module.attr("illegal") = kIllegalScore.value;
  module.attr("unsolved") = kUnsolvedScore.value;
  py::class_<Engine>(module, "Solver")
      .def(py::init(&open_solver))
      .def("with_book", &solver_with_book)
      .def("opponents_move", &opponents_move)
      .def("save", &save)
      .def("solve", &solve)
      .def("review", &review)
      .def("solve_batch", &solve_batch);
}

}  // namespace inarow::python
