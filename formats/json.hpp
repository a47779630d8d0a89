#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "inarow/score.hpp"

namespace inarow {

using Json = nlohmann::ordered_json;

/// One line, without its end. A file's name in it need not be valid UTF-8.
inline std::string json_text(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

struct Answer;
Json as_json(const Answer& answer);

/// Adds `result` and `score`, and if the score is not known, `lower` and `upper`.
void add_value(Json& object, Bounds bounds);

}  // namespace inarow
