#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string_view>

#include "inarow/board.hpp"

// inarow._core, on which the typed package in inarow/ is built. Cells cross as bytes, so that the
// module does not depend on NumPy's version.
namespace inarow::python {

namespace py = pybind11;

/// Throws InputError.
Board board_from_bytes(const Rules& rules, std::string_view cells, Stone to_move_if_even);

void bind_board(py::module_& module);
void bind_solver(py::module_& module);

}  // namespace inarow::python
