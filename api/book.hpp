#pragma once

// The opening book, from which games and reviews take their first plies. `solve` never does.

#include "engine/engine.hpp"

namespace inarow::api {

/// A front end says in which folder it was installed.
inline constexpr const char* kBookName = "connect4.store";

bool has_book(const Rules& rules);

/// From now on the solver answers from the book where it can. Requires: its game `has_book`.
void use_book(Engine& solver, const std::string& path);

}  // namespace inarow::api
