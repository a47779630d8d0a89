#include "core/games/gravity/cost_network.hpp"
#include "core/games/gravity/knowledge.hpp"
#include "engine/backends/null_window.hpp"
#include "engine/backends/proof_number.hpp"
#include "engine/families.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

std::unique_ptr<Backend> make_for_gravity(const Setup& setup) {
  using Narrow = AnyShape<std::uint64_t>;
  const Rules& rules = setup.rules;
  const bool is_narrow = ColumnShape<std::uint64_t>::fits(rules);
  if (setup.algorithm.name == "dfpn" && is_narrow)
    return std::make_unique<TargetBackend<GravityKnowledge<Narrow>>>(setup);
  if (setup.algorithm.name != "best" || !ColumnShape<Uint128>::fits(rules)) return nullptr;

  if (setup.is_ablation) {
    if (!is_narrow) throw InputError("an ablation under gravity needs a board that fits 64 bits");
    using Switches = GravityTechniques::Switches;
    return make_guided_backend<CostGuide>(
        GravityKnowledge<Narrow, Switches>(rules, Switches(setup.switched_off)), setup);
  }
  if (rules == Rules::connect4())
    return make_guided_backend<CostGuide>(GravityKnowledge<StandardShape>(rules), setup);
  if (is_narrow) return make_guided_backend<CostGuide>(GravityKnowledge<Narrow>(rules), setup);
  return make_guided_backend<CostGuide>(GravityKnowledge<AnyShape<Uint128>>(rules), setup);
}

}  // namespace

const char* search_vectors() { return vector_target(); }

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
          "connect4"};
}

}  // namespace inarow
