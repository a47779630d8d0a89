#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/rules.hpp"
#include "core/solver_options.hpp"

namespace inarow {

/// Reads `tictactoe`, `connect4`, `qubic`, `WxH[xD],k=K[,gravity][,misere]` or `W,H,K`.
/// Throws InputError.
Rules parse_game(std::string_view spec);

std::optional<Rules> try_parse_game(std::string_view spec);

/// Throws InputError.
Algorithm parse_algorithm(const std::string& name);

/// The shortest spec that `parse_game` reads as these rules.
std::string game_name(const Rules& rules);

}  // namespace inarow
