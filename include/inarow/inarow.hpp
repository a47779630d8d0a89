#pragma once

// The public API: this folder, and nothing else.
#include "solver.hpp"
