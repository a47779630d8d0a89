#pragma once

#include "formats/input/source.hpp"

// A position on one line, with or without a label, or a list that goes on over several.
namespace inarow {

/// Whether a line in lower case is a legal position, and perhaps its label.
bool is_legal_line(const Source& source, std::string_view text);

/// Whether it is written as one, of the game or of one that the file may yet imply.
bool has_shape_of_line(const Source& source, std::string_view text);

/// Words that stand above or under a board, such as `Puzzle 7`.
bool is_caption(const Source& source, std::string_view text);

/// Takes the next line of content if it is a caption. Throws InputError if it speaks of another
/// game.
bool skip_caption(Source& source);

/// Takes a line, and those that a list in it goes on over. Requires: `peek` has given it.
SourceLine take_line_or_list(Source& source);

/// The position of such a line. Its label goes to the record. Throws InputError.
std::string_view position_in(const SourceLine& line, const Notation& notation,
                             PositionRecord& record);

}  // namespace inarow
