// Uses all that docs/library.md of 0.1.0 calls public. It is never edited to suit a later release.

#include <inarow/inarow.hpp>

#include <filesystem>
#include <iostream>
#include <random>

using namespace inarow;

namespace {

int failures = 0;

void expect(bool holds, int line) {
  if (!holds) std::cerr << "line " << line << " does not hold\n";
  failures += holds ? 0 : 1;
}

#define EXPECT(...) expect((__VA_ARGS__), __LINE__)

template <class Error, class Work>
bool throws(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return *static_cast<const std::runtime_error&>(error).what() != '\0';
  }
  return false;
}

void use_rules() {
  constexpr Rules rules{.width = 7, .height = 6, .depth = 1, .k = 4, .gravity = true};
  static_assert(rules == Rules::connect4() && Rules{} == Rules::tictactoe());
  static_assert(Rules::qubic() == Rules{4, 4, 4, 4, false, false});
  static_assert(Rules::kMaxCells >= 128 && Rules::kMaxWidth >= 26 && rules.cells() == 42);
  static_assert(rules.has_column_moves() && !rules.is_free_placement() && !rules.misere);
  static_assert(rules.contains({.column = 6, .row = 5, .layer = 0}) && !rules.contains({7}));
  static_assert(rules.cell_at(Point{1, 0}) == 36 && rules.point_of(36).column == 1);
  static_assert(Move{.cell = 3} == Move{3});
  rules.validate();
  EXPECT(rules.cell_name(36) == "b1" && spec_of(rules) == "7x6,k=4,gravity");
  EXPECT(throws<InputError>([] { Rules{.width = 0}.validate(); }));
}

void use_scores() {
  constexpr Score two{.value = 2};
  static_assert(two.next() == Score{3} && two.previous() < two && -two == Score{-2});
  static_assert(two.to_refute() == Score{-1} && Score::win_in(5, 7) == two);
  static_assert(two.outcome() == Outcome::win && Score{}.outcome() == Outcome::draw);
  static_assert(static_cast<int>(Outcome::loss) == -1 && Score::infinity() > Score{64});
  constexpr Bounds range{.lower = {0}, .upper = two};
  static_assert(Bounds::exactly(two).is_exact() && !Bounds{}.is_exact());
  static_assert((Bounds::at_least({0}) & Bounds::at_most(two)) == range);
  static_assert(Bounds::from_test(two, true) == Bounds::at_least(two));
  static_assert(range.clamp(Score{5}) == two && range.clamp(Bounds{}) == range);
  static_assert(range.proved_by(two) == Bounds::at_least(two) &&
                range.proved_by(range) == Bounds{});
  static_assert((-range).or_better(range) == range && horizon(7, two) == 5);
}

void use_boards() {
  Board board(Rules::tictactoe(), Stone::o);
  board.play({4});
  EXPECT(board.at(4) == Stone::o && board.at(0) == Stone::none && board.to_move() == Stone::x);
  EXPECT(board.stones() == 1 && board.empty_cells() == 8 && board.moves().size() == 8);
  EXPECT(!board.is_finished() && !board.final_score() && board.plies_to_end({0}) == 8);
  EXPECT(opponent_of(Stone::x) == Stone::o && letter_of(Stone::o) == 'o');
  std::vector<Stone> cells(9);
  cells[0] = Stone::x;
  cells[4] = Stone::o;
  EXPECT(Board::from_cells(board.rules(), cells, Stone::o) == board.after({0}));
  EXPECT(Board(Rules::connect4()).drop(3, 0) == Move{38});
  EXPECT(throws<InputError>([&] { board.play({4}); }));
}

void use_solvers() {
  const Board board = Board(Rules::tictactoe()).after({4}).after({3});
  static_assert(kLadderRungs == 5 && kAlgorithmNames[1] == "alphabeta");
  static_assert(name_of(static_cast<Algorithm>(4)) == "best" &&
                name_of(static_cast<Algorithm>(5)) == "dfpn");
  static_assert(SolverOptions::kMaxThreads >= 1024 && SolverOptions::kMinMemory <= 1024);
  for (const Algorithm algorithm : {Algorithm::minimax, Algorithm::alphabeta, Algorithm::table,
                                    Algorithm::parallel, Algorithm::best, Algorithm::dfpn}) {
    Solver solver(board.rules(), {.algorithm = algorithm, .threads = 2, .memory = 1 << 20});
    const std::atomic<bool> interrupt = false;
    const Solution solution = solver.solve(
        board, {.weak = false,
                .detail = Detail::line,
                .time_limit = 600,
                .interrupt = &interrupt,
                .on_progress =
                    [](const Progress& now) {
                      EXPECT(now.bounds.lower <= now.bounds.upper && now.nodes + 1 > 0 &&
                             now.seconds >= 0 && now.table_fill <= 1);
                    },
                .profile = true});
    EXPECT(solution.bounds == Bounds::exactly({2}) && !solution.stopped && solver.threads() == 2);
    EXPECT(solution.best == Move{0} && solution.line.size() == 5 && solution.profile.has_value());
    EXPECT(solution.nodes > 0 && solution.seconds >= 0);
    solver.clear();
    const MoveValue first = solver.analyze(board, {true, Detail::score}).moves.at(0);
    EXPECT(first.move == Move{0} && first.bounds == Bounds::exactly({1}));
  }
  Solver solver(Rules::qubic(), {Algorithm::best, 1, 1 << 20});
  solver = Solver(board.rules());
  Solver moved(std::move(solver));
  std::string order;
  int next = 0;
  moved.run_batch([&]() -> Solver::BatchItem {
    if (next == 3) return nullptr;
    return [&, cell = next++] {
      const Solution reply = moved.solve(board.after({cell}), {.detail = Detail::best_move});
      return [&, cell, reply] { order += std::to_string(reply.best ? cell : -1); };
    };
  });
  EXPECT(order == "012");
  EXPECT(throws<InputError>([&] { moved.solve(Board(Rules::qubic())); }));
  EXPECT(throws<LimitError>([] { Solver(Rules::connect4(), {.memory = std::size_t{1} << 60}); }));
}

void use_a_store() {
  const std::string path =
      std::filesystem::temp_directory_path() / ("inarow-" + std::to_string(std::random_device()()));
  const Board board({.width = 5, .height = 4, .k = 4, .gravity = true});
  Solver first(board.rules(), {}, path);
  const std::uint64_t nodes = first.solve(board).nodes;
  first.save();
  EXPECT(Solver(board.rules(), {}, path).solve(board).nodes < nodes);
  std::filesystem::remove(path);
}

}  // namespace

int main() {
  use_rules();
  use_scores();
  use_boards();
  use_solvers();
  use_a_store();
  std::cout << failures << " failures\n";
  return failures;
}
