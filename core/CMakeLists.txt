add_library(inarow_core
  board.cpp
  geometry.cpp
  packed_board.cpp
  rules.cpp
  search/job.cpp
  table/pages.cpp)
target_include_directories(inarow_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_features(inarow_core PUBLIC cxx_std_20)
target_link_libraries(inarow_core PUBLIC hwy::hwy)
compile_together(16 inarow_core)
