#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "inarow/rules.hpp"

namespace inarow {

/// Whether Gomoku's words for rules, such as `standard`, apply to the game.
inline bool is_five_in_a_row(const Rules& rules) { return rules.k == 5 && !rules.gravity; }

/// Throws InputError that names a rule of Gomoku's that is not solved here.
[[noreturn]] void refuse_rule(std::string_view rule);

/// Reads `tictactoe`, `connect4`, `qubic`, `gomoku`, `scorefour`,
/// `WxH[xD],k=K[,gravity][,misere][,exact]` or `W,H,K`. Throws InputError.
Rules parse_game(std::string_view spec);

std::optional<Rules> try_parse_game(std::string_view spec);

/// Whether any text has in it the name of such a game, other than tic-tac-toe.
bool mentions_a_larger_game(std::string_view text);

/// Whether words in lower case give a size, a length of line or a rule that the game lacks.
bool speaks_against(std::string_view text, const Rules& rules);

/// The shortest spec that `parse_game` reads as these rules.
std::string game_name(const Rules& rules);

}  // namespace inarow
