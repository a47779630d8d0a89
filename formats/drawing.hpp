#pragma once

#include <functional>
#include <string>

#include "formats/notation.hpp"

namespace inarow {

/// The board as lines of text with its coordinates, layer under layer. `label_of` may give the text
/// of an empty cell.
std::string draw_board(const Board& board, const Notation& notation,
                       const std::function<std::string(Move)>& label_of = nullptr);

}  // namespace inarow
