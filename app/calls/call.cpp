#include "app/calls/call.hpp"

#include <fmt/format.h>

#include "formats/position/symbols.hpp"
#include "formats/text.hpp"

namespace inarow::calls {

Json parse_call(std::string_view text) {
  const auto refuse_nesting = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 1) throw InputError("the body must be a flat object; a tree goes in a string");
    return true;
  };
  try {
    Json call = Json::parse(text, refuse_nesting);
    if (call.is_object()) return call;
  } catch (const Json::parse_error& error) {
    throw InputError(fmt::format("the body is not JSON, at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("a number in the body is too large");
  }
  throw InputError("the body must be a JSON object");
}

void allow_only(const Json& call, const std::set<std::string>& keys) {
  for (const auto& item : call.items()) {
    if (!keys.contains(item.key())) throw InputError("unknown key " + printable(item.key()));
  }
}

std::string text_in(const Json& call, const char* key, const char* otherwise) {
  if (!call.contains(key)) return otherwise;
  if (!call[key].is_string()) throw InputError(fmt::format("{} must be a string", key));
  return call[key];
}

std::optional<int> count_in(const Json& call, const char* key, int least, int most) {
  if (!call.contains(key)) return std::nullopt;
  if (call[key].is_number_unsigned() && call[key].get<double>() >= least &&
      call[key].get<double>() <= most) {
    return call[key].get<int>();
  }
  throw InputError(fmt::format("{} must be a whole number from {} to {}", key, least, most));
}

bool flag_in(const Json& call, const char* key) {
  if (!call.contains(key)) return false;
  if (!call[key].is_boolean()) throw InputError(fmt::format("{} must be true or false", key));
  return call[key];
}

api::Position position_in(const Json& call, std::set<std::string> other_keys) {
  other_keys.insert({"game", "position", "moves", "to_move", "zero_based"});
  allow_only(call, other_keys);
  const Notation notation{api::read_game(text_in(call, "game", "tictactoe")),
                          flag_in(call, "zero_based"), parse_side(text_in(call, "to_move", "x"))};
  const std::string text = text_in(call, "position", "start");
  const std::string moves = text_in(call, "moves", "");
  return api::read_position(
      {notation, text,
       call.contains("moves") ? std::optional<std::string_view>(moves) : std::nullopt});
}

}  // namespace inarow::calls
