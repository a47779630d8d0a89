// The bit operations that the searches are made of, each beside the same job on an array.

#include <fmt/format.h>

#include <random>

#include "bench/array_board.hpp"
#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/games/gravity/grid.hpp"
#include "core/games/tictactoe/tictactoe.hpp"
#include "core/search/job.hpp"
#include "core/table/wide_table.hpp"
#include "core/vector/lanes.hpp"

namespace inarow::bench {
namespace {

constexpr int kBoards = 4096;
constexpr Rules kTicTacToe = Rules::tictactoe();
constexpr Rules kConnect4 = Rules::connect4();

/// Seeded boards of all lengths, finished ones included. Too many for a branch predictor to learn.
template <Rules kRules>
const std::vector<Board>& sample_boards() {
  static const std::vector<Board> sample = [] {
    std::mt19937_64 random(1);
    std::vector<Board> boards(kBoards, Board(kRules));
    for (Board& board : boards) {
      for (auto plies = random() % (kRules.cells() + 1); plies > 0 && !board.is_finished();
           --plies) {
        const std::vector<Move> moves = board.moves();
        board.play(moves[random() % moves.size()]);
      }
    }
    return boards;
  }();
  return sample;
}

/// Makes the compiler produce a value, and forget what it knew of it. GCC can miscompile Google
/// Benchmark 1.7's DoNotOptimize, which lets it choose between a register and memory.
template <class Value>
void hide(Value& value) {
  if constexpr (sizeof(Value) <= sizeof(std::uint64_t)) {
    asm volatile("" : "+r"(value) : : "memory");
  } else {
    asm volatile("" : "+m"(value) : : "memory");
  }
}

/// Times `pass`, which does `items` operations, and checks the total that it returns.
template <class Pass>
void time_passes(benchmark::State& state, int items, std::uint64_t expected, const Pass& pass) {
  while (state.KeepRunning()) {
    benchmark::ClobberMemory();
    const Stopwatch stopwatch;
    std::uint64_t total = pass();
    hide(total);
    state.SetIterationTime(stopwatch.seconds());
    if (total != expected)
      fail(state, fmt::format("the total is {}, and should be {}", total, expected));
  }
  state.counters["operations"] = items;
}

template <Rules kRules, class Convert, class Operation>
auto pass_over_boards(const Convert& convert, const Operation& operation) {
  std::vector<decltype(convert(Board(kRules)))> inputs;
  for (const Board& board : sample_boards<kRules>()) inputs.push_back(convert(board));
  return [inputs, operation] {
    std::uint64_t total = 0;
    for (auto input : inputs) {
      hide(input);  // One at a time, as in a search.
      total += operation(input);
    }
    return total;
  };
}

template <Rules kRules, class OnArray>
auto array_pass(const OnArray& on_array) {
  return pass_over_boards<kRules>(
      ArrayGame<kRules>::cells_of,
      [game = ArrayGame<kRules>(), on_array](auto& cells) { return on_array(game, cells); });
}

/// The two forms check each other: they must come to the same total.
template <Rules kRules, class OnArray, class Convert, class OnBits>
void add_pair(const std::string& operation, OnArray on_array, Convert convert, OnBits on_bits) {
  const std::string name =
      fmt::format("primitives/{}x{}/{}/", kRules.width, kRules.height, operation);
  add_timed(name + "array", [=](benchmark::State& state) {
    time_passes(state, kBoards, pass_over_boards<kRules>(convert, on_bits)(),
                array_pass<kRules>(on_array));
  })->Unit(benchmark::kMicrosecond);
  add_timed(name + "bitboard", [=](benchmark::State& state) {
    time_passes(state, kBoards, array_pass<kRules>(on_array)(),
                pass_over_boards<kRules>(convert, on_bits));
  })->Unit(benchmark::kMicrosecond);
}

constexpr auto kHasLine = [](const auto& game, auto& cells) {
  return game.has_line(cells, Stone::x);
};

constexpr auto kCountMoves = [](const auto& game, auto& cells) {
  int moves = 0;
  for (int cell = 0; cell < std::ssize(cells); ++cell)
    moves += game.is_playable(cells, cell) ? 1 : 0;
  return moves;
};

constexpr auto kCountThreats = [](const auto& game, auto& cells) {
  int threats = 0;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    threats += cells[cell] == Stone::none && game.is_threat(cells, cell, Stone::x) ? 1 : 0;
  }
  return threats;
};

/// Which image is the least depends on the form, so both count the stones in the middle of it.
constexpr auto kMiddleOfImage = [](const auto& game, auto& cells) {
  return game.least_image(cells)[cells.size() == 9 ? 4 : 38] == Stone::x;
};

void add_tictactoe() {
  const auto x_first = [](const Board& board) {
    const auto position = TicTacToe::position_of(board);
    return board.to_move() == Stone::x ? position
                                       : TicTacToe::Position{position.waiter, position.mover};
  };
  add_pair<kTicTacToe>("line_test", kHasLine, x_first,
                       [](auto bits) { return TicTacToe::has_line(bits.mover); });
  add_pair<kTicTacToe>("moves", kCountMoves, x_first,
                       [](auto bits) { return count(TicTacToe::moves(bits)); });
  add_pair<kTicTacToe>("symmetry", kMiddleOfImage, x_first,
                       [](auto bits) { return TicTacToe::key(bits) >> (9 + 4) & 1; });
}

struct Columns {
  std::uint64_t xs = 0;
  std::uint64_t occupied = 0;
};

constexpr const auto& kShape = StandardShape::get();

Columns columns_of(const Board& board) {
  Columns columns;
  for (int cell = 0; cell < kConnect4.cells(); ++cell) {
    const Point point = kConnect4.point_of(cell);
    if (board.at(cell) == Stone::x) columns.xs |= kShape.cell(point.column, point.row);
    if (board.at(cell) != Stone::none) columns.occupied |= kShape.cell(point.column, point.row);
  }
  return columns;
}

void vector_threats(benchmark::State& state) {
  const StandardShape shape(kConnect4);
  const Grid<StandardShape, Lanes, 4> grid(shape);
  Lanes::Array<kBoards> xs{};
  Lanes::Array<kBoards> empty{};
  for (int index = 0; index < kBoards; ++index) {
    const Columns columns = columns_of(sample_boards<kConnect4>()[index]);
    xs.set(index, columns.xs);
    empty.set(index, kShape.cells ^ columns.occupied);
  }
  hide(xs);
  time_passes(state, kBoards, array_pass<kConnect4>(kCountThreats)(), [&] {
    Lanes totals = 0;
    for (int at = 0; at < kBoards; at += Lanes::kCount) {
      totals = totals + count(grid.threats_of(xs.load(at), empty.load(at)));
    }
    Lanes::Array<Lanes::kCount> each{};
    each.store(0, totals);
    std::uint64_t total = 0;
    for (int lane = 0; lane < Lanes::kCount; ++lane) total += each[lane];
    return total;
  });
}

void add_connect4() {
  static const StandardShape shape(kConnect4);
  static const Grid<StandardShape, std::uint64_t, 4> grid(shape);
  add_pair<kConnect4>("line_test", kHasLine, columns_of,
                      [](Columns bits) { return grid.lines_in(bits.xs).any() != 0; });
  add_pair<kConnect4>("moves", kCountMoves, columns_of,
                      [](Columns bits) { return count(grid.playable_cells(bits.occupied)); });
  add_pair<kConnect4>("symmetry", kMiddleOfImage, columns_of, [](Columns bits) {
    std::uint64_t key = bits.xs | grid.shape().column_tops(bits.occupied);
    key = std::min(key, grid.shape().mirror(key));
    hide(key);
    return (key & bits.occupied & kShape.cell(3, 0)) != 0;
  });
  add_pair<kConnect4>("threats", kCountThreats, columns_of, [](Columns bits) {
    return count(grid.threats_of(bits.xs, kShape.cells ^ bits.occupied));
  });
  add_timed("primitives/7x6/threats/vector", vector_threats)->Unit(benchmark::kMicrosecond);
}

/// Each key depends on the answer before it, so this is the whole wait for memory, which the search
/// hides by prefetching.
void time_table(benchmark::State& state, std::size_t bytes, bool stores) {
  using Table = WideTable<2>;
  Table table(bytes, 128);
  table.clear();
  std::uint64_t seed = 0;
  const auto score_of = [](std::uint64_t key) { return Score{static_cast<int>(key % 32) - 16}; };
  const auto pass = [&](bool with_stores) {
    std::uint64_t wrong = 0;
    for (int step = 0; step < kBoards; ++step) {
      seed = seed * 6364136223846793005 + 1442695040888963407 + wrong;
      const std::uint64_t key = seed >> 16;
      const auto slot = table.slot_of({key, ~key});
      if (with_stores) Table::store(slot, Bounds::exactly(score_of(key)), 1);
      const Bounds found = Table::find(slot);
      wrong += (with_stores ? found.lower : found.clamp(score_of(key))) != score_of(key) ? 1 : 0;
    }
    return wrong;
  };
  pass(true);
  seed = 0;
  time_passes(state, kBoards, 0, [&] { return pass(stores); });
}

}  // namespace

void add_primitives() {
  add_tictactoe();
  add_connect4();
  for (const bool stores : {false, true}) {
    for (const std::size_t kib : {32, 512, 8192, 131072}) {
      add_timed(fmt::format("primitives/table/{}/{}KiB", stores ? "store" : "probe", kib),
                [=](benchmark::State& state) { time_table(state, kib << 10, stores); })
          ->Unit(benchmark::kMicrosecond);
    }
  }
}

}  // namespace inarow::bench
