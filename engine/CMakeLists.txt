add_library(inarow_engine
  backend.cpp
  backends/attack128.cpp
  backends/attack64.cpp
  backends/connect4.cpp
  backends/gravity128.cpp
  backends/gravity64.cpp
  backends/grid128.cpp
  backends/grid64.cpp
  backends/proof_numbers.cpp
  backends/tictactoe.cpp
  explain.cpp
  inquiry.cpp
  lookahead.cpp
  opponent.cpp
  solver.cpp)
target_link_libraries(inarow_engine PUBLIC inarow_parallel)
add_library(inarow::solver ALIAS inarow_engine)
