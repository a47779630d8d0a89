#pragma once

// The public API. Installing joins these into one file, in this order.

// clang-format off
#include "core/errors.hpp"
#include "core/rules.hpp"
#include "core/score.hpp"
#include "core/board.hpp"
#include "core/search/profile.hpp"
#include "core/solution.hpp"
#include "core/solver_options.hpp"
#include "engine/solver.hpp"
// clang-format on
