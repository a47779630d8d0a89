// A released path of this public header.
#include "../include/inarow/solution.hpp"
