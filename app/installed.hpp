#pragma once

#include <filesystem>

#include "engine/engine.hpp"

namespace inarow::app {

/// A file beside the program: the opening book, or the module for MPI, whose libraries take longer
/// to load than tic-tac-toe takes to solve.
std::filesystem::path installed_file(const char* name);

/// Null, with a complaint, if it is missing.
std::shared_ptr<FactSource> installed_book();

/// If its game has an opening book, the solver answers from that where it can.
void consult_book(Engine& solver);

}  // namespace inarow::app
