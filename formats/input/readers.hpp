#pragma once

#include <memory>

#include "formats/input/source.hpp"

// Each settles the source's notation before it returns, and throws InputError if it cannot.
namespace inarow {

/// A position to a line, or a board to a few lines.
std::unique_ptr<RecordReader> read_list(Source& source);

/// The cells, if the line is one row of a board so wide.
std::optional<std::string> board_row(std::string_view line, int width);

/// ConnectX observations, and our own JSON.
std::unique_ptr<RecordReader> read_json(Source& source);

bool begins_json(std::string_view line);

}  // namespace inarow
