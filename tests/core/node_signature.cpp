// Prints node counts of the tuned search, which must not depend on the instruction set. It needs
// only core, so that scripts/check-targets can build it for another machine.

#include <cstdio>

#include "core/games/gravity/cost_network.hpp"
#include "core/games/gravity/knowledge.hpp"
#include "core/games/gravity/layered_shape.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "core/search/top_game.hpp"

namespace inarow {
namespace {

template <class Shape>
void print_nodes(const Rules& rules, Score target) {
  using Game = GravityKnowledge<Shape>;
  const Game game(rules);
  LocalPatterns<Game> local(1 << 16);
  SharedPatterns<Game> shared(1 << 20);
  typename Game::History history;
  Job job;
  NodeCounter stats(job);
  PartitionSearch leaves(game, &local, &shared, history, stats);
  CostGuide guide(game);
  const TopGame top(game, guide, leaves, shared);
  TopTable<Game> table(1 << 16);
  const auto root = game.position_of(Board(rules));
  const bool reached =
      ProofNumberSearch(top, table, stats).solve({root, target, game.key(root)}).succeeds;
  std::printf("%s %llu\n", reached ? "yes" : "no", static_cast<unsigned long long>(stats.nodes()));
}

}  // namespace
}  // namespace inarow

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace inarow;
  std::fprintf(stderr, "vector target %s\n", vector_target());
  print_nodes<AnyShape<std::uint64_t>>({.width = 6, .height = 5, .k = 4, .gravity = true}, {0});
  print_nodes<AnyShape<Uint128>>({.width = 11, .height = 6, .k = 5, .gravity = true}, {27});
  print_nodes<AnyShape<std::uint64_t, LayeredShape>>(Rules::scorefour(), {28});
  return 0;
}
