#include "verify/judge/grading.hpp"

namespace inarow {
namespace {

Json tally_json(const Tally& tally, bool is_whole_game) {
  constexpr std::array<const char*, 4> kKeys{"optimal", "slower", "blunders", "illegal"};
  Json object{{"positions", tally.positions()}};
  Json intervals;
  for (std::size_t grade = 0; grade < kKeys.size(); ++grade) {
    object[kKeys[grade]] = tally.by_grade[grade];
    if (!is_whole_game && tally.positions() > 0)
      intervals[kKeys[grade]] = share_interval(tally.by_grade[grade], tally.positions());
  }
  object["intervals"] = intervals;
  return object;
}

Json split_json(const std::map<int, Tally>& tallies, const char* key, bool is_whole_game) {
  Json rows = Json::array();
  for (const auto& [value, tally] : tallies) {
    rows.push_back(tally_json(tally, is_whole_game));
    rows.back()[key] = value;
  }
  return rows;
}

Json value_errors_json(const ValueErrors& errors, const Tally& tally) {
  return {{"positions", errors.positions},
          {"right_results", tally.share_of(Grade::optimal)},
          {"mean_squared_error", errors.mean_squared()},
          {"mean_absolute_error", errors.mean_absolute()}};
}

Json values_json(const Scorecard& card) {
  Json object = value_errors_json(card.value_errors(), card.all());
  for (const auto& [ply, errors] : card.value_errors_by_ply()) {
    object["per_ply"].push_back(value_errors_json(errors, card.by_ply().at(ply)));
    object["per_ply"].back()["ply"] = ply;
  }
  return object;
}

Json moves_json(const std::optional<std::vector<Move>>& moves, const Notation& notation) {
  if (!moves) return nullptr;
  Json names = Json::array();
  for (const Move move : *moves) names.push_back(notation.move_name(move));
  return names;
}

Json fault_json(const std::optional<GradedReply>& fault, const Notation& notation, bool weak) {
  if (!fault) return nullptr;
  const auto& [question, reply, grade] = *fault;
  const std::optional<Case>& truth = question.truth;
  Json object{{"position", Notation::board_word(question.board)},
              {"to_move", std::string(1, letter_of(question.board.to_move()))},
              {"moves", moves_json(question.moves, notation)},
              {"grade", kGradeNames[static_cast<int>(grade)]}};
  if (!reply.is_fatal) object["reply"] = reply.move ? notation.move_name(*reply.move) : reply.word;
  if (const auto value = fault->value()) object["reply_score"] = value->value;
  if (!reply.objection.empty()) object["error"] = reply.objection;
  if (!truth) return object;
  object["score"] = truth->score.value;
  if (!truth->moves.empty()) object["best"] = moves_json(truth->best_moves(weak), notation);
  return object;
}

Json games_json(const GamesRecord& games, const Notation& notation, bool weak) {
  Json let_go = Json::array();
  for (const auto& [ply, count] : games.let_go) let_go.push_back({{"ply", ply}, {"games", count}});
  return {{"played", games.played()},
          {"results_kept", games.results_kept},
          {"interval", share_interval(games.results_kept, games.played())},
          {"unsolved", games.unsolved},
          {"let_go", let_go},
          {"earliest", fault_json(games.earliest, notation, weak)}};
}

Json scorecard_json(const Scorecard& card, const Notation& notation) {
  const bool is_whole = card.is_whole_game();
  Json object = tally_json(card.all(), is_whole);
  object["counterexample"] = fault_json(card.earliest_fault(), notation, card.is_weak());
  object["stopped"] = fault_json(card.fatal_reply(), notation, card.is_weak());
  for (const SideResult& side_result : card.side_results()) {
    object[side_result.side == Stone::x ? "as_x" : "as_o"] = {
        {"beatable", side_result.defeat.has_value()},
        {"game", moves_json(side_result.defeat, notation)},
        {"lost_with_perfect_play", side_result.is_lost_anyway}};
  }
  object["choice_matters"] = tally_json(card.where_choice_matters(), is_whole);
  object["per_ply"] = split_json(card.by_ply(), "ply", is_whole);
  object["per_depth"] = split_json(card.by_depth(), "depth", is_whole);
  const auto times = card.move_times();
  object["seconds_per_move"] = times ? Json{{"median", times->median},
                                            {"p95", times->percentile_95},
                                            {"worst", times->worst},
                                            {"first", times->first}}
                                     : Json();
  if (const auto probability = card.probability_of_best())
    object["probability_of_best"] = *probability;
  if (card.value_errors().positions > 0) object["values"] = values_json(card);
  if (card.games()) object["games"] = games_json(*card.games(), notation, card.is_weak());
  object["exhaustive"] = is_whole;
  return object;
}

}  // namespace

Json grading_json(const Grading& grading, const Notation& notation) {
  Json object = scorecard_json(grading.cards[0], notation);
  object["unsolved"] = grading.unsolved;
  if (grading.cards.size() == 1) return object;
  const PairedCounts& counts = grading.counts;
  Json earliest = fault_json(grading.earliest_difference, notation, grading.cards[0].is_weak());
  if (!earliest.is_null()) earliest["engine"] = grading.first_differed ? "first" : "second";
  const auto more = counts.more_positions();
  object["against"] = scorecard_json(grading.cards[1], notation);
  object["comparison"] = {{"only_first_right", counts.only_first_right},
                          {"only_second_right", counts.only_second_right},
                          {"p_value", counts.p_value()},
                          {"stronger", counts.stronger()},
                          {"more_positions", more ? Json(*more) : Json()},
                          {"earliest", earliest}};
  return object;
}

}  // namespace inarow
