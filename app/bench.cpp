#include <array>

#include "app/console.hpp"
#include "formats/game_spec.hpp"

namespace inarow::app {
namespace {

struct Problem {
  std::string_view game;
  std::string_view position;
  int score;  // only to check the search against
};

/// Each type of bitboard has a part in it.
constexpr std::array<Problem, 9> kProblems{{
    {"tictactoe", "start", 0},
    {"4x4,k=4", "start", 0},
    {"4x4,k=3,misere", "start", -1},
    {"9x8,k=4", "d4,e5,c5,e3", 31},
    {"connect4", "44444", -1},
    {"connect4", "1413112", 5},
    {"6x5,k=4,gravity", "start", 0},
    {"6x5,k=5,gravity", "start", 0},
    {"10x6,k=4,gravity", "8,2,4,7,10,2,5,5,3,6,9,10,7,5,9,2,2,9,1,3,4,3,4,4,6,8,7,10,10,7", -5},
}};

}  // namespace

Status bench(const Arguments& arguments) {
  constexpr std::size_t kMemory = std::size_t{16} << 20;
  EngineOptions options = arguments.solver;
  if (options.threads == 0) options.threads = 1;
  if (options.memory == 0) options.memory = kMemory;

  std::uint64_t nodes = 0;
  double seconds = 0;
  for (const auto& [game, position, score] : kProblems) {
    const Notation notation{parse_game(game)};
    const Solution solution =
        Engine(notation.rules, options)
            .solve(notation.parse(position), arguments.request(Detail::score));
    if (solution.stopped) {
      complain(fmt::format("stopped in {} {}", game, position));
      return status_after(true);
    }
    if (solution.bounds.lower != Score{score}) {
      complain(fmt::format("{} {} scored {}, and should score {}", game, position,
                           solution.bounds.lower.value, score));
      return Status::fault_found;
    }
    nodes += solution.nodes;
    seconds += solution.seconds;
    if (arguments.json) continue;
    print(fmt::format("{:<18}{:>10} nodes  {}\n", game, solution.nodes, position));
  }
  print(arguments.json
            ? json_text({{"nodes", nodes}, {"seconds", seconds}}) + '\n'
            : fmt::format("{} nodes {:.0f} nps\n", nodes, static_cast<double>(nodes) / seconds));
  return Status::done;
}

}  // namespace inarow::app
