#pragma once

// Which techniques is a search to do without?

#include "engine/engine.hpp"

namespace inarow::api {

/// Names from any family's list, with commas between them, or `none`. Throws InputError.
std::vector<std::string_view> read_techniques(std::string_view names);

/// A warning, if the options switch off a technique that the search of this game does not have.
std::optional<std::string> warning_on_techniques(const Rules& rules, const EngineOptions& options);

}  // namespace inarow::api
