#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace inarow {

using Json = nlohmann::ordered_json;

/// One line, without its end. A file's name in it need not be valid UTF-8.
inline std::string json_text(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace inarow
