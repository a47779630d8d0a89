#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <vector>

#include "api/position.hpp"
#include "engine/engine.hpp"

// inarow._core, on which the typed package in inarow/ is built. Arrays cross as bytes, so that the
// module does not depend on NumPy's version.
namespace inarow::python {

namespace py = pybind11;

/// In an array of scores, it stands for one that a time limit left unknown.
inline constexpr Score kUnsolvedScore{-127};

/// Many positions: a byte for each cell, and one for the side to move where the counts are equal.
struct Boards {
  std::string cells;
  std::string sides;

  std::size_t size() const { return sides.size(); }
  void add(const Board& board);

  /// Throws InputError, which names the index.
  Board at(const Rules& rules, std::size_t index) const;
};

/// The readers of text take more stack than a thread of Python's need have.
inline constexpr std::size_t kReaderStackBytes = 256 << 10;

/// Throws Refusal, in words that name Python's arguments.
api::Position read_position(const std::string& game, const std::string& text, bool zero_based,
                            const std::optional<std::string>& side);

/// Throws InputError.
Board after_action(const Board& board, std::int64_t action);

/// For a board that was not written as text.
api::Position position_of(const Board& board);

/// A signed byte for each action.
std::string action_scores(const Rules& rules, const std::vector<MoveValue>& moves);

void bind_board(py::module_& module);
void bind_solver(py::module_& module);
void bind_judge(py::module_& module);
void bind_proofs(py::module_& module);

}  // namespace inarow::python
