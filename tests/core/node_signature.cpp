// Prints node counts of the tuned search, which must not depend on the instruction set. It needs
// only core, so that scripts/check-targets can build it for another machine.

#include <cstdio>

#include "core/games/gravity/knowledge.hpp"
#include "core/search/meter.hpp"
#include "core/search/null_window.hpp"

namespace inarow {
namespace {

template <class Shape>
void print_nodes(const Rules& rules, Score target) {
  using Game = GravityKnowledge<Shape>;
  const Game game(rules);
  typename InLocalTable<Game>::Table local(1 << 16);
  typename InSharedTable<Game>::Table shared(1 << 20, game.key_bits());
  typename Game::History history;
  Job job;
  NodeMeter meter(job);
  const bool reached = NullWindowSearch(game, &local, &shared, history, meter)
                           .reaches(game.position_of(Board(rules)), target);
  std::printf("%s %llu\n", reached ? "yes" : "no", static_cast<unsigned long long>(meter.nodes()));
}

}  // namespace
}  // namespace inarow

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace inarow;
  std::fprintf(stderr, "vector target %s\n", vector_target());
  print_nodes<AnyShape<std::uint64_t>>({.width = 6, .height = 5, .k = 4, .gravity = true}, {0});
  print_nodes<AnyShape<Uint128>>({.width = 11, .height = 6, .k = 5, .gravity = true}, {27});
  return 0;
}
