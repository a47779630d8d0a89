#include "app/program.hpp"

int main(int argc, char** argv) { return inarow::app::run_program(argc, argv); }
