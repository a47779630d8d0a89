#pragma once

// The opening book, from which games and reviews take their first plies. `solve` never does.

#include "engine/engine.hpp"

namespace inarow::api {

/// A front end says in which folder it was installed.
inline constexpr const char* kBookName = "connect4.store";

/// It has the score of every position with up to so many stones.
inline constexpr int kBookPlies = 6;

inline bool has_book(const Rules& rules) { return rules == Rules::connect4(); }

/// For `Engine::use_book`, in a game that `has_book`.
std::shared_ptr<FactSource> open_book(const std::string& path);

}  // namespace inarow::api
