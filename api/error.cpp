#include "api/error.hpp"

namespace inarow::api {

std::string_view name_of(Refusal::Code code) {
  switch (code) {
    using enum Refusal::Code;
    case bad_game:
      return "bad_game";
    case bad_position:
      return "bad_position";
    case bad_move:
      return "bad_move";
    case zero_among_moves:
      return "zero_among_moves";
    case base_in_doubt:
      return "base_in_doubt";
    case game_over:
      return "game_over";
    case needs_moves:
      return "needs_moves";
    case bad_tree:
      return "bad_tree";
    case bad_input:
      break;
  }
  return "bad_input";
}

std::string_view code_of(const std::exception& error) {
  if (const auto* const input = dynamic_cast<const InputError*>(&error))
    return name_of(Refusal::of(*input, Refusal::Code::bad_input).code);
  const bool is_limit = dynamic_cast<const LimitError*>(&error) != nullptr ||
                        dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return is_limit ? "limit" : "failed";
}

Json error_json(const std::exception& error) {
  Json object{{"error", error.what()}, {"code", code_of(error)}};
  const auto* const input = dynamic_cast<const InputError*>(&error);
  if (input == nullptr) return object;
  const Refusal refusal = Refusal::of(*input, Refusal::Code::bad_input);
  const auto& [move, word, line, column] = refusal.place;
  object["cause"] = refusal.cause;
  if (move != 0) object["move"] = move;
  if (!word.empty()) object["word"] = word;
  if (line != 0) object.update({{"line", line}, {"column", column}});
  return object;
}

}  // namespace inarow::api
