#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/position.hpp"

// What the body of a call says. All throw InputError.
namespace inarow::calls {

/// The text must be one flat JSON object.
Json parse_call(std::string_view text);

void allow_only(const Json& call, const std::set<std::string>& keys);

std::string text_in(const Json& call, const char* key, const char* otherwise);
std::optional<int> count_in(const Json& call, const char* key, int least, int most);
bool flag_in(const Json& call, const char* key);

/// The call's position. The call may have the keys of one, and these others.
api::Position position_in(const Json& call, std::set<std::string> other_keys = {});

}  // namespace inarow::calls
