#pragma once

#include <filesystem>

#include "engine/engine.hpp"

namespace inarow::app {

/// A file beside the program. The server and MPI are such, since their libraries take longer to
/// load than tic-tac-toe takes to solve.
std::filesystem::path installed_file(const char* name);

/// For standard Connect Four, the engine answers from the opening book where it can.
void consult_book(Engine& engine);

}  // namespace inarow::app
