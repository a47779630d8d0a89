#pragma once

#include "inarow/rules.hpp"

namespace inarow::bench {

/// Prints a suite: different positions after so many plies of careful random play, with their
/// scores. The same arguments give the same file on any machine. Throws InputError if there are not
/// enough such positions.
void print_suite(const Rules& rules, int plies, int count, int seed);

}  // namespace inarow::bench
