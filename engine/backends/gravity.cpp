#include "core/games/gravity/cost_network.hpp"
#include "core/games/gravity/knowledge.hpp"
#include "engine/backends/partition.hpp"
#include "engine/backends/proof_number.hpp"
#include "engine/backends/shapes.hpp"
#include "engine/families.hpp"

namespace inarow {
namespace {

/// Its switches cost nothing, since all are on.
template <class Shape>
std::unique_ptr<Backend> make_tuned(const Setup& setup) {
  constexpr std::string_view kName =
      std::same_as<Shape, StandardShape> ? "7x6" : kShapeOf<typename Shape::Word>;
  if constexpr (is_built(kName))
    return make_partition_backend<CostGuide>(GravityKnowledge<Shape>(setup.rules), setup);
  refuse_unbuilt(kName);
}

/// For `--without` and for `dfpn`, whose switches are tested at run time.
template <BitWord Word>
std::unique_ptr<Backend> make_with_switches(const Setup& setup) {
  constexpr std::string_view kName = sizeof(Word) == 8 ? "switches64" : "switches128";
  if constexpr (is_built(kName)) {
    using Switches = GravityTechniques::Switches;
    using Game = GravityKnowledge<AnyShape<Word>, Switches>;
    Game game(setup.rules, Switches(setup.switched_off));
    if constexpr (sizeof(Word) == 8) {
      if (setup.algorithm.name == "dfpn")
        return std::make_unique<TargetBackend<Game>>(std::move(game), setup);
    }
    return make_partition_backend<CostGuide>(std::move(game), setup);
  }
  refuse_unbuilt(kName);
}

std::unique_ptr<Backend> make_for_gravity(const Setup& setup) {
  const bool is_narrow = ColumnShape<std::uint64_t>::fits(setup.rules);
  if (setup.algorithm.name == "dfpn" && is_narrow) return make_with_switches<std::uint64_t>(setup);
  if (setup.algorithm.name != "best" || !ColumnShape<Uint128>::fits(setup.rules)) return nullptr;
  if (setup.is_ablation)
    return is_narrow ? make_with_switches<std::uint64_t>(setup)
                     : make_with_switches<Uint128>(setup);
  if (setup.rules == Rules::connect4()) return make_tuned<StandardShape>(setup);
  return is_narrow ? make_tuned<AnyShape<std::uint64_t>>(setup)
                   : make_tuned<AnyShape<Uint128>>(setup);
}

}  // namespace

Family gravity_family() {
  return {"gravity",
          make_for_gravity,
          GravityTechniques::kAll,
          {{"4x4,k=4,gravity"},
           {"4x3,k=3,gravity"},
           {"3x5,k=3,gravity"},
           {"connect4", 16},
           {"7x5,k=4,gravity", 15},
           {"8x7,k=5,gravity", 14}},
          "connect4",
          {{Mirror::kName, "6x5-opening"}}};
}

}  // namespace inarow
