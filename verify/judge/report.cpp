#include "verify/judge/scorecard.hpp"

#include <fmt/format.h>

#include "formats/answer.hpp"
#include "formats/drawing.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

constexpr std::string_view kRow = "{:>14} {:>10} {:>10} {:>10} {:>10} {:>10}\n";
constexpr std::array<std::string_view, 4> kGradeNames{"optimal", "slower", "blunder", "illegal"};

std::string row_of(const std::string& name, const Tally& tally) {
  return fmt::format(kRow, name, with_commas(tally.positions()), with_commas(tally[Grade::optimal]),
                     with_commas(tally[Grade::slower]), with_commas(tally[Grade::blunder]),
                     with_commas(tally[Grade::illegal]));
}

/// Such as "a win (score 2)".
std::string worth(Score score, bool weak) {
  const std::string_view result = result_name(Bounds::exactly(score));
  return weak ? fmt::format("a {}", result) : fmt::format("a {} (score {})", result, score.value);
}

std::string position_text(const Question& question, const Notation& notation) {
  const std::string board = Notation::board_word(question.board);
  const bool has_moves = question.moves && !question.moves->empty();
  return fmt::format("{}{}\n\n{}\n", board,
                     has_moves ? ", after " + notation.move_names(*question.moves) : "",
                     draw_board(question.board, notation));
}

std::string fault_text(const GradedReply& fault, const Notation& notation, bool weak) {
  const auto& [question, reply, truth, grade] = fault;
  const char mover = player_name(question.board.to_move());
  std::string text = position_text(question, notation);
  if (reply.is_fatal) return text + fmt::format("The engine {}.\n", reply.objection);
  if (reply.score) {
    return text + fmt::format("The engine scored it {}. For {} it is {}.\n", reply.word, mover,
                              worth(truth->score, weak));
  }
  text += reply.move ? fmt::format("{} played {}: {}.\n", mover, notation.move_name(*reply.move),
                                   worth(*fault.value(), weak))
                     : fmt::format("{} played {}: {}.\n", mover, reply.word, reply.objection);
  return text + fmt::format("Right: {}, for {}.\n", notation.move_names(truth->best_moves(weak)),
                            worth(truth->score, weak));
}

std::string showing_text(const Showing& showing, const Notation& notation) {
  const char side = player_name(showing.side);
  if (!showing.defeat) return fmt::format("As {} it cannot be beaten.\n", side);
  return fmt::format("As {} it can be beaten{}: {}{}\n", side,
                     showing.is_lost_anyway ? ", as perfect play can" : "",
                     showing.defeat->empty() ? "start" : notation.move_names(*showing.defeat),
                     showing.ends_illegally ? ", and then its reply is illegal" : "");
}

Json tally_json(const Tally& tally) {
  return {{"positions", tally.positions()},
          {"optimal", tally[Grade::optimal]},
          {"slower", tally[Grade::slower]},
          {"blunders", tally[Grade::blunder]},
          {"illegal", tally[Grade::illegal]}};
}

Json moves_json(const std::optional<std::vector<Move>>& moves, const Notation& notation) {
  if (!moves) return nullptr;
  Json names = Json::array();
  for (const Move move : *moves) names.push_back(notation.move_name(move));
  return names;
}

Json fault_json(const std::optional<GradedReply>& fault, const Notation& notation, bool weak) {
  if (!fault) return nullptr;
  const auto& [question, reply, truth, grade] = *fault;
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

}  // namespace

std::string scorecard_text(const Scorecard& card, const Notation& notation) {
  std::string text =
      fmt::format(kRow, "ply", "positions", "optimal", "slower", "blunders", "illegal");
  for (const auto& [ply, tally] : card.by_ply()) text += row_of(std::to_string(ply), tally);
  text += row_of("all", card.all());
  if (card.where_choice_matters().positions() > 0) {
    text += row_of("choice matters", card.where_choice_matters());
  }
  if (!card.showings().empty()) text += '\n';
  for (const Showing& showing : card.showings()) text += showing_text(showing, notation);
  if (const auto& fault = card.earliest_fault(); fault && !fault->reply.is_fatal) {
    text += "\nThe earliest fault is on " + fault_text(*fault, notation, card.is_weak());
  }
  if (const auto& last = card.fatal_reply()) {
    text += "\nThe engine was stopped on " + fault_text(*last, notation, card.is_weak());
  }
  return text;
}

Json scorecard_json(const Scorecard& card, const Notation& notation) {
  Json object = tally_json(card.all());
  object["counterexample"] = fault_json(card.earliest_fault(), notation, card.is_weak());
  object["stopped"] = fault_json(card.fatal_reply(), notation, card.is_weak());
  for (const Showing& showing : card.showings()) {
    object[showing.side == Stone::x ? "as_x" : "as_o"] = {
        {"beatable", showing.defeat.has_value()},
        {"game", moves_json(showing.defeat, notation)},
        {"lost_with_perfect_play", showing.is_lost_anyway}};
  }
  object["choice_matters"] = tally_json(card.where_choice_matters());
  object["per_ply"] = Json::array();
  for (const auto& [ply, tally] : card.by_ply()) {
    object["per_ply"].push_back(tally_json(tally));
    object["per_ply"].back()["ply"] = ply;
  }
  return object;
}

}  // namespace inarow
