#include "core/games/gravity/cost_network.hpp"
#include "core/games/gravity/knowledge.hpp"
#include "core/games/gravity/layered_shape.hpp"
#include "engine/backends/partition.hpp"
#include "engine/backends/shapes.hpp"
#include "engine/families.hpp"

namespace inarow {
namespace {

/// A node is dear enough here for its switches to be tested at run time.
template <BitWord Word>
std::unique_ptr<Backend> make_in(const Setup& setup) {
  if constexpr (is_built(kShapeOf<Word>)) {
    using Switches = GravityTechniques::Switches;
    using Game = GravityKnowledge<AnyShape<Word, LayeredShape>, Switches>;
    return make_partition_backend<CostGuide>(Game(setup.rules, Switches(setup.switched_off)),
                                             setup);
  }
  refuse_unbuilt(kShapeOf<Word>);
}

std::unique_ptr<Backend> make_for_layers(const Setup& setup) {
  if (setup.algorithm.name != "best" || !LayeredShape<Uint128>::fits(setup.rules)) return nullptr;
  return LayeredShape<std::uint64_t>::fits(setup.rules) ? make_in<std::uint64_t>(setup)
                                                        : make_in<Uint128>(setup);
}

}  // namespace

Family layers_family() {
  return {"layers",
          make_for_layers,
          GravityTechniques::kAll,
          {{"2x3x2,k=3,gravity"},
           {"3x4x2,k=3,gravity", 11},
           {"4x4x2,k=4,gravity", 11},
           {"scorefour", 11},
           {"5x4x4,k=4,gravity", 10}},
          "scorefour",
          {{Mirror::kName, ""}}};
}

}  // namespace inarow
