#include <fmt/format.h>

#include "formats/answer.hpp"
#include "formats/drawing.hpp"
#include "formats/text.hpp"
#include "verify/judge/grading.hpp"

namespace inarow {
namespace {

constexpr std::string_view kRow = "{:>14} {:>10} {:>10} {:>10} {:>10} {:>10}\n";

std::string header_of(std::string_view name) {
  return fmt::format(kRow, name, "positions", "optimal", "slower", "blunders", "illegal");
}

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

std::string position_text(const TestPosition& question, const Notation& notation) {
  const std::string board = Notation::board_word(question.board);
  const bool has_moves = question.moves && !question.moves->empty();
  return fmt::format("{}{}\n\n{}\n", board,
                     has_moves ? ", after " + notation.move_names(*question.moves) : "",
                     draw_board(question.board, notation));
}

std::string fault_text(const GradedReply& fault, const Notation& notation, bool weak) {
  const auto& [question, reply, grade] = fault;
  const std::optional<Case>& truth = question.truth;
  const char mover = player_name(question.board.to_move());
  std::string text = position_text(question, notation);
  if (reply.is_fatal) return text + fmt::format("The engine {}.\n", reply.objection);
  if (reply.score) {
    return text + fmt::format("The engine scored it {}. For {} it is {}.\n", reply.word, mover,
                              worth(truth->score, weak));
  }
  text += reply.move ? fmt::format("{} played {}: {}.\n", mover, notation.move_name(*reply.move),
                                   truth ? worth(*fault.value(), weak) : "a blunder")
                     : fmt::format("{} played {}: {}.\n", mover, reply.word, reply.objection);
  if (!truth) return text;
  return text + fmt::format("Right: {}, for {}.\n", notation.move_names(truth->best_moves(weak)),
                            worth(truth->score, weak));
}

std::string showing_text(const SideResult& side_result, const Notation& notation) {
  const char side = player_name(side_result.side);
  if (!side_result.defeat) return fmt::format("As {} it cannot be beaten.\n", side);
  return fmt::format(
      "As {} it can be beaten{}: {}{}\n", side,
      side_result.is_lost_anyway ? ", as perfect play can" : "",
      side_result.defeat->empty() ? "start" : notation.move_names(*side_result.defeat),
      side_result.ends_illegally ? ", and then its reply is illegal" : "");
}

/// Such as `25.0% (19.2 to 31.6)`.
std::string share_text(std::uint64_t hits, std::uint64_t trials) {
  const auto [low, high] = share_interval(hits, trials);
  return fmt::format("{:.1f}% ({:.1f} to {:.1f})",
                     100 * static_cast<double>(hits) / static_cast<double>(trials), 100 * low,
                     100 * high);
}

std::string tables_of(const Scorecard& card) {
  std::string text = header_of("ply");
  for (const auto& [ply, tally] : card.by_ply()) text += row_of(std::to_string(ply), tally);
  text += row_of("all", card.all());
  if (card.where_choice_matters().positions() > 0)
    text += row_of("choice matters", card.where_choice_matters());
  if (!card.by_depth().empty()) text += '\n' + header_of("must look");
  for (const auto& [depth, tally] : card.by_depth())
    text += row_of(fmt::format("{}-{} plies", depth == 2 ? 1 : depth / 2 + 1, depth), tally);
  return text;
}

std::string values_table(const Scorecard& card) {
  constexpr std::string_view kValuesRow = "{:>14} {:>10} {:>14} {:>14} {:>15}\n";
  const auto row = [&](const std::string& name, const ValueErrors& errors, const Tally& tally) {
    return fmt::format(kValuesRow, name, with_commas(errors.positions),
                       fmt::format("{:.1f}%", 100 * tally.share_of(Grade::optimal)),
                       fmt::format("{:.3f}", errors.mean_squared()),
                       fmt::format("{:.3f}", errors.mean_absolute()));
  };
  std::string text = fmt::format(kValuesRow, "ply", "positions", "right results", "squared error",
                                 "absolute error");
  for (const auto& [ply, errors] : card.value_errors_by_ply())
    text += row(std::to_string(ply), errors, card.by_ply().at(ply));
  return text + row("all", card.value_errors(), card.all());
}

std::string figures_of(const Scorecard& card) {
  std::string text;
  const Tally& all = card.all();
  if (!card.is_whole_game() && card.value_errors().positions > 0) {
    text += fmt::format("Right results, with a 95% interval: {}.\n",
                        share_text(all[Grade::optimal], all.positions()));
  } else if (!card.is_whole_game() && all.positions() > 0) {
    text += "With 95% intervals:\n";
    for (std::size_t grade = 0; grade < kGradeNames.size(); ++grade) {
      text += fmt::format("{:>14} {}\n", kGradeNames[grade],
                          share_text(all.by_grade[grade], all.positions()));
    }
  }
  if (const auto probability = card.probability_of_best())
    text += fmt::format("It put {:.1f}% of its probability on best moves.\n", 100 * *probability);
  if (const auto times = card.move_times()) {
    text +=
        fmt::format("Time per move: median {}, 95th percentile {}, worst {}; the first took {}.\n",
                    duration_text(times->median), duration_text(times->percentile_95),
                    duration_text(times->worst), duration_text(times->first));
  }
  return text;
}

std::string games_text(const GamesRecord& games, const Notation& notation, bool weak) {
  std::string text;
  if (games.played() > 0) {
    text += fmt::format("It kept its result in {} of {} against best play: {}.\n",
                        with_commas(games.results_kept), counted(games.played(), "game"),
                        share_text(games.results_kept, games.played()));
  }
  if (games.unsolved > 0)
    text += fmt::format("The time limit ended {}.\n", counted(games.unsolved, "game"));
  if (!games.earliest) return text;
  text += fmt::format("\n{:>14} {:>10}\n", "let go on ply", "games");
  for (const auto& [ply, count] : games.let_go)
    text += fmt::format("{:>14} {:>10}\n", ply, with_commas(count));
  return text + "\nThe earliest of those is on " + fault_text(*games.earliest, notation, weak);
}

std::string scorecard_text(const Scorecard& card, const Notation& notation) {
  std::string text = (card.value_errors().positions > 0 ? values_table(card) : tables_of(card)) +
                     '\n' + figures_of(card);
  for (const SideResult& side_result : card.side_results())
    text += showing_text(side_result, notation);
  if (const auto& fault = card.earliest_fault(); fault && !fault->reply.is_fatal) {
    text += "\nThe earliest fault is on " + fault_text(*fault, notation, card.is_weak());
  }
  if (const auto& last = card.fatal_reply()) {
    text += "\nThe engine was stopped on " + fault_text(*last, notation, card.is_weak());
  }
  if (card.games()) text += '\n' + games_text(*card.games(), notation, card.is_weak());
  return text;
}

std::string comparison_text(const Grading& grading, const Notation& notation) {
  const PairedCounts& counts = grading.counts;
  std::string text;
  if (const auto& fault = grading.earliest_difference) {
    text += fmt::format("The earliest position that only the {} engine gets wrong is {}\n",
                        grading.first_differed ? "first" : "second",
                        fault_text(*fault, notation, grading.cards[0].is_weak()));
  }
  text += fmt::format(
      "Of {}, only the first engine is right on {}, and only the second on {} (p = {:.2g}).\n",
      counted(counts.positions, "position"), with_commas(counts.only_first_right),
      with_commas(counts.only_second_right), counts.p_value());
  if (const std::string_view stronger = counts.stronger(); stronger != "undecided") {
    return text + fmt::format("The first engine is {} than the second.\n",
                              stronger == "first" ? "stronger" : "weaker");
  }
  const auto more = counts.more_positions();
  return text +
         (more ? fmt::format(
                     "Undecided. A true difference of this size needs about {} more positions.\n",
                     with_commas(*more))
               : "Undecided. No difference shows, so there is no telling how many more positions "
                 "it needs.\n");
}

}  // namespace

std::string grading_text(const Grading& grading, const Notation& notation) {
  std::string first = scorecard_text(grading.cards[0], notation);
  if (grading.cards.size() == 1) return first;
  return fmt::format("THE FIRST ENGINE\n\n{}\nTHE SECOND ENGINE\n\n{}\nTHE TWO COMPARED\n\n{}",
                     first, scorecard_text(grading.cards[1], notation),
                     comparison_text(grading, notation));
}

}  // namespace inarow
