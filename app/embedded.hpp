#pragma once

#include <memory>
#include <span>

#include "engine/solver.hpp"

// Files that are built into the program, so that it is all that is needed.
namespace inarow::app {

/// Their libraries take longer to load than tic-tac-toe takes to solve, and MPI's may be missing.
/// So these are loaded only when they are used.
enum class Module { server, mpi };

/// The address of a function of a module. Throws LimitError, or InputError if it was not built.
void* load_function(Module module, const char* name);

/// For standard Connect Four, the solver answers from the opening book where it can.
void consult_book(Solver& solver, const Rules& rules);

}  // namespace inarow::app
