#pragma once

#include "formats/text.hpp"

// Who is to move, in words. Text is in lower case, and has been through `plain`.
namespace inarow {

/// The symbol in a line such as `o to move: ...`, which we print too, or `current player: red`.
/// The whole line if it speaks of a side and a move in some other way, and else nothing.
std::string_view side_in_words(std::string_view line);

/// Whether a comment begins as `O to move` or `turn: O` does.
bool gives_o_the_move(std::string_view comment);

}  // namespace inarow
