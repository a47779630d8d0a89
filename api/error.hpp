#pragma once

#include "formats/json.hpp"
#include "formats/refusal.hpp"

namespace inarow::api {

std::string_view name_of(Refusal::Code code);

/// A Refusal's code; `limit` if the work needed more than it may have; or else `failed`.
std::string_view code_of(const std::exception& error);

/// `error` and `code`, and for a refusal its `cause`, and those of `move`, `word`, `line` and
/// `column` that apply.
Json error_json(const std::exception& error);

}  // namespace inarow::api
