#include "api/techniques.hpp"

#include <fmt/format.h>

#include "engine/families.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow::api {
namespace {

bool has_technique(std::span<const TechniqueInfo> techniques, std::string_view name) {
  return std::ranges::find(techniques, name, &TechniqueInfo::name) != techniques.end();
}

}  // namespace

std::vector<std::string_view> read_techniques(std::string_view names) {
  if (names == "none") return {};
  std::vector<TechniqueInfo> all;
  for (const Family& family : families()) {
    for (const TechniqueInfo& each : family.techniques) {
      if (!has_technique(all, each.name)) all.push_back(each);
    }
  }
  std::vector<std::string_view> off;
  for (const std::string_view name : split(names, ", ")) off.push_back(parse_choice(name, all));
  if (off.empty()) throw InputError("name a technique: " + names_of(all));
  return off;
}

std::optional<std::string> warning_on_techniques(const Rules& rules, const EngineOptions& options) {
  if (!options.switched_off) return std::nullopt;
  const Engine solver(rules,
                      {options.algorithm, 1, SolverOptions::kMinMemory, options.switched_off});
  for (const std::string_view name : *options.switched_off) {
    if (has_technique(solver.techniques(), name)) continue;
    return fmt::format(
        "`{}` does not use {} for {}; it has {}", solver.algorithm().name, name,
        game_name(solver.rules()),
        solver.techniques().empty() ? "no technique to switch off" : names_of(solver.techniques()));
  }
  return std::nullopt;
}

}  // namespace inarow::api
