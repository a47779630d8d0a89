// A review as JSON, and in words.

#include <fmt/ranges.h>

#include "api/review.hpp"
#include "formats/drawing.hpp"
#include "formats/game_spec.hpp"

namespace inarow::api {
namespace {

/// Such as "X's b2 turned a win into a draw".
std::string change_in_words(const ReviewedMove& each, const Notation& notation) {
  const auto in_words = [](Bounds result) {
    if (result.is_exact()) return fmt::format("a {}", result_name(result));
    return fmt::format("a draw or {}", result.upper > Score{0} ? "win" : "loss");
  };
  return fmt::format("ply {}: {}'s {} turned {} into {}{}", each.ply, player_name(each.side),
                     notation.move_name(each.move), in_words(each.result),
                     in_words(each.result_after),
                     each.best ? fmt::format(" (best: {})", notation.move_name(*each.best)) : "");
}

std::vector<std::string> changes_in(const ReviewReply& reply) {
  std::vector<std::string> changes;
  for (const ReviewedMove& each : reply.moves) {
    if (each.is_kept() == false) changes.push_back(change_in_words(each, reply.position.notation));
  }
  return changes;
}

}  // namespace

Json ReviewReply::json() const {
  const Notation& notation = position.notation;
  Json list = Json::array();
  for (const ReviewedMove& each : moves) {
    const std::optional<bool> is_kept = each.is_kept();
    list.push_back({{"ply", each.ply},
                    {"move", notation.move_name(each.move)},
                    {"result", result_name(each.result)},
                    {"kept", is_kept ? Json(*is_kept) : Json()},
                    {"best", each.best ? Json(notation.move_name(*each.best)) : Json()}});
  }
  return {{"position", position.word},
          {"to_move", std::string(1, letter_of(position.board.to_move()))},
          {"result", result_name(result)},
          {"game", game_name(notation.rules)},
          {"moves", list}};
}

std::string ReviewReply::report() const {
  constexpr std::string_view kRow = "{:>4}  {:<4}  {:<5}  {:<7}  {:<7}  {}";
  const Notation& notation = position.notation;
  std::string text = draw_board(position.board, notation) + '\n';
  text += fmt::format(kRow, "ply", "side", "move", "before", "after", "best\n");
  for (const ReviewedMove& each : moves) {
    text += fmt::format(kRow, each.ply, player_name(each.side), notation.move_name(each.move),
                        result_name(each.result), result_name(each.result_after),
                        each.best ? notation.move_name(*each.best) : "-") +
            '\n';
  }
  text += '\n';
  const std::vector<std::string> changes = changes_in(*this);
  for (const std::string& change : changes) text += "On " + change + ".\n";
  if (changes.empty())
    text += is_whole() ? "No move changed the result.\n"
                       : "No move is proved to have changed the result.\n";
  return is_whole() ? text : text + "Not every position was solved in time.\n";
}

std::string ReviewReply::line() const {
  std::vector<std::string> changes = changes_in(*this);
  const auto unknown =
      std::ranges::count_if(moves, [](const ReviewedMove& each) { return !each.is_kept(); });
  if (unknown > 0) changes.push_back(counted(unknown, "move") + " not judged in time");
  return fmt::format("{} {}{}{}", position.word, result_name(result), changes.empty() ? "" : " # ",
                     fmt::join(changes, "; "));
}

}  // namespace inarow::api
