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
  solver.cpp
  store/database.cpp
  store/patience.cpp
  store/store.cpp
  store/store_file.cpp
  store/stored_backend.cpp)
target_link_libraries(inarow_engine PUBLIC inarow_parallel PRIVATE SQLite::SQLite3)
compile_together(16 inarow_engine)
# The searches stay apart, so that they compile side by side and each is optimised alone.
if(NOT CMAKE_UNITY_BUILD)
  file(GLOB searches backends/*.cpp)
  set_source_files_properties(${searches} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
add_library(inarow::solver ALIAS inarow_engine)
