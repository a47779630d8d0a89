#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "formats/json.hpp"

namespace inarow {
namespace {

Json profile_as_json(const Profile& profile, double seconds) {
  Json plies = Json::array();
  for (std::size_t ply = 0; ply < profile.plies.size(); ++ply) {
    const PlyProfile& counts = profile.plies[ply];
    if (counts.nodes == 0) continue;
    Json settled = Json::object();
    for (const auto& [rule, count] : counts.settled) settled[std::string(rule)] = count;
    plies.push_back({{"ply", ply},
                     {"nodes", counts.nodes},
                     {"probes", counts.probes},
                     {"hits", counts.hits},
                     {"cut_offs", counts.cut_offs},
                     {"first_move_cut_offs", counts.first_move_cut_offs},
                     {"failed_move_nodes", counts.failed_move_nodes},
                     {"settled", settled}});
  }
  Json threads = Json::array();
  for (const ThreadProfile& thread : profile.threads) {
    threads.push_back({{"nodes", thread.nodes},
                       {"tasks", thread.tasks},
                       {"busy_seconds", thread.busy_seconds},
                       {"idle_seconds", std::max(0.0, seconds - thread.busy_seconds)}});
  }
  return {{"plies", plies}, {"threads", threads}};
}

}  // namespace

void add_value(Json& object, Bounds bounds) {
  object["result"] = result_name(bounds);
  object["score"] = bounds.is_exact() ? Json(bounds.lower.value) : Json();
  if (bounds.is_exact()) return;
  object["lower"] = bounds.lower.value;
  object["upper"] = bounds.upper.value;
}

Json as_json(const Answer& answer) {
  const Solution& solution = answer.solution;
  Json object{{"position", answer.word},
              {"to_move", std::string(1, letter_of(answer.board.to_move()))}};
  add_value(object, solution.bounds);
  if (!answer.weak) {
    const bool is_known = solution.bounds.is_exact();
    object["plies"] = is_known ? Json(answer.board.plies_to_end(solution.bounds.lower)) : Json();
  }
  object["best"] = solution.best ? Json(answer.notation.move_name(*solution.best)) : Json();
  if (solution.proved_move)
    object["proved_move"] = answer.notation.move_name(*solution.proved_move);
  const auto names_of_moves = [&](const std::vector<Move>& moves) {
    Json names = Json::array();
    for (const Move move : moves) names.push_back(answer.notation.move_name(move));
    return names;
  };
  if (const auto& win = solution.forced_win) {
    object["forced_win"] = {
        {"by", name_of(win->by)}, {"within", win->plies}, {"line", names_of_moves(win->line)}};
  }
  object["nodes"] = solution.nodes;
  object["seconds"] = solution.seconds;
  object["game"] = game_name(answer.board.rules());
  if (answer.lists_line) object["line"] = names_of_moves(solution.line);
  if (answer.lists_moves) object["moves"] = Json::array();
  for (const auto& [move, bounds] : moves_in_reading_order(answer)) {
    Json value{{"move", answer.notation.move_name(move)}};
    add_value(value, bounds);
    object["moves"].push_back(value);
  }
  if (solution.profile) object["stats"] = profile_as_json(*solution.profile, solution.seconds);
  return object;
}

}  // namespace inarow
