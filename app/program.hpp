#pragma once

namespace inarow::app {

/// Reads the command line, runs its command and reports any error. Returns the exit status.
int run_program(int argc, char** argv);

}  // namespace inarow::app
