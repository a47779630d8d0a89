#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/answer.hpp"
#include "formats/drawing.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

std::string final_verdict(const Board& board, Score score) {
  const auto winner = winner_of(board);
  if (!winner) return "The game is over: a draw (score 0).";
  return fmt::format("The game is over: {} has won (score {} for {}).", player_name(*winner),
                     score.value, player_name(board.to_move()));
}

std::string board_with_values(const Answer& answer) {
  return draw_board(answer.board, answer.notation, [&](Move cell) -> std::string {
    for (const auto& [move, bounds] : answer.solution.moves) {
      if (move == cell) return bounds.is_exact() ? score_word(bounds) : "?";
    }
    return "";
  });
}

/// It has its own moves where the report shows others, which may win by other means.
std::string sentence_of(const ForcedWin& win, const Answer& answer) {
  constexpr std::array kMeans{"by fours alone (VCF)", "by threes and fours (VCT)",
                              "with the help of quiet moves"};
  const Stone mover = answer.board.to_move();
  const char winner =
      player_name(answer.solution.bounds.lower > Score{0} ? mover : opponent_of(mover));
  const char* const means = kMeans.at(static_cast<int>(win.by));
  if (win.line == answer.solution.line)
    return fmt::format("{} wins within {} plies {}.\n", winner, win.plies, means);
  return fmt::format("{} can win {}, within {} plies: {}\n", winner, means, win.plies,
                     answer.notation.move_names(win.line));
}

}  // namespace

char player_name(Stone player) { return player == Stone::x ? 'X' : 'O'; }

std::string score_word(Bounds bounds) {
  return bounds.is_exact() ? std::to_string(bounds.lower.value) : "unknown";
}

std::string_view result_name(Bounds bounds) {
  if (bounds.lower.outcome() != bounds.upper.outcome()) return "unknown";
  if (bounds.lower.outcome() == Outcome::draw) return "draw";
  return bounds.lower.outcome() == Outcome::win ? "win" : "loss";
}

std::optional<Stone> winner_of(const Board& board) {
  const Score score = board.final_score().value_or(Score{0});
  if (score == Score{0}) return std::nullopt;
  return score > Score{0} ? board.to_move() : opponent_of(board.to_move());
}

std::string_view name_of(ForcedWin::By by) {
  constexpr std::array kNames{"VCF", "VCT", "quiet"};
  return kNames.at(static_cast<int>(by));
}

std::optional<int> most_plies(const Board& board, Bounds bounds) {
  if (bounds.lower > Score{1}) return board.plies_to_end(bounds.lower);
  if (bounds.upper < Score{-1}) return board.plies_to_end(bounds.upper);
  return std::nullopt;
}

std::string prospect(const Board& board, Bounds bounds, bool weak) {
  const std::string_view result = result_name(bounds);
  if (!bounds.is_exact()) {
    const auto most = most_plies(board, bounds);
    const std::string known = result == "unknown" ? "not solved"
                              : most ? fmt::format("a {} within {} plies", result, *most)
                                     : fmt::format("a {} of unknown length", result);
    return fmt::format("{}: stopped with the score between {} and {}", known, bounds.lower.value,
                       bounds.upper.value);
  }
  if (weak || result == "draw") {
    return fmt::format("a {} (score {})", result, bounds.lower.value);
  }
  const int plies = board.plies_to_end(bounds.lower);
  return fmt::format("a {} in {} {}, on ply {} (score {})", result, plies,
                     plies == 1 ? "ply" : "plies", board.stones() + plies, bounds.lower.value);
}

std::vector<MoveValue> moves_in_reading_order(const Answer& answer) {
  const Rules& rules = answer.board.rules();
  const auto place = [&](const MoveValue& value) {
    return rules.has_column_moves() ? rules.point_of(value.move.cell).column : value.move.cell;
  };
  std::vector<MoveValue> moves = answer.solution.moves;
  std::sort(moves.begin(), moves.end(),
            [&](const MoveValue& a, const MoveValue& b) { return place(a) < place(b); });
  return moves;
}

std::string as_report(const Answer& answer) {
  const Solution& solution = answer.solution;
  std::string text = board_with_values(answer) + '\n';
  if (answer.board.is_finished()) {
    text += final_verdict(answer.board, solution.bounds.lower) + '\n';
  } else {
    text += fmt::format("{} to move: {}.\n", player_name(answer.board.to_move()),
                        prospect(answer.board, solution.bounds, answer.weak));
  }
  // A line at once needs no name.
  if (solution.forced_win && solution.forced_win->plies > 1)
    text += sentence_of(*solution.forced_win, answer);
  for (const auto& [move, bounds] : moves_in_reading_order(answer)) {
    text += fmt::format("{:>6}  {}\n", answer.notation.move_name(move),
                        prospect(answer.board, bounds, answer.weak));
  }
  if (solution.best) text += "Best move: " + answer.notation.move_name(*solution.best) + '\n';
  if (solution.proved_move) {
    text += fmt::format("A move that {}: {}\n",
                        solution.bounds.lower > Score{0} ? "wins" : "does not lose",
                        answer.notation.move_name(*solution.proved_move));
  }
  if (!solution.line.empty()) {
    Board end = answer.board;
    for (const Move move : solution.line) end.play(move);
    const bool is_best = (solution.best && !answer.weak) || result_name(solution.bounds) == "draw";
    text += fmt::format("{}: {}{}\n", is_best ? "Best play" : "A winning line",
                        answer.notation.move_names(solution.line), end.is_finished() ? "" : " ...");
  }
  return text + fmt::format("{} in {}\n", counted(solution.nodes, "node"),
                            duration_text(solution.seconds));
}

std::string as_line(const Answer& answer) {
  std::string line = fmt::format("{} {}", answer.word, score_word(answer.solution.bounds));
  if (answer.lists_line && !answer.solution.line.empty())
    line += " # " + answer.notation.move_names(answer.solution.line);
  if (!answer.solution.moves.empty()) line += " #";
  for (const auto& [move, bounds] : moves_in_reading_order(answer)) {
    line += fmt::format(" {}={}", answer.notation.move_name(move), score_word(bounds));
  }
  return line;
}

}  // namespace inarow
