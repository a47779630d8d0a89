# The suites are built in, so that the program runs wherever it is copied.
embed_files(suite_texts.inc NAME_WE suites/*.txt)

add_custom_target(inarow_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  BYPRODUCTS commit.inc)

add_library(inarow_compare compare/result_file.cpp compare/sampling.cpp compare/statistics.cpp compare/verdict.cpp)
target_link_libraries(inarow_compare PUBLIC inarow_formats)

add_executable(inarow-fit fit/examples.cpp fit/main.cpp fit/training.cpp)
target_link_libraries(inarow-fit PRIVATE inarow_verify inarow_engine CLI11::CLI11)

add_executable(inarow-tune EXCLUDE_FROM_ALL fit/tune.cpp)
target_link_libraries(inarow-tune PRIVATE inarow_formats CLI11::CLI11)

add_executable(inarow-bench
  compare/build.cpp
  compare/compare.cpp
  context.cpp
  experiments/ablation.cpp
  experiments/calibration.cpp
  experiments/ladder.cpp
  experiments/long_solves.cpp
  experiments/primitives.cpp
  experiments/proofs.cpp
  experiments/race.cpp
  experiments/scaling.cpp
  experiments/solved.cpp
  experiments/suites.cpp
  generator.cpp
  harness.cpp
  main.cpp
  workload.cpp)
add_dependencies(inarow-bench inarow_commit)
target_compile_definitions(inarow-bench PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
# From 1.8 on the library warns of a time without its unit, which 1.7 refuses.
target_compile_definitions(inarow-bench PRIVATE
  INAROW_MIN_TIME_UNIT="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
target_include_directories(inarow-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow-bench PRIVATE
  inarow_compare inarow_verify inarow_engine benchmark::benchmark CLI11::CLI11)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_CXX_FLAGS_${build_type}} ${CMAKE_CXX_FLAGS})
if(INAROW_ARCH)
  string(APPEND flags " -march=${INAROW_ARCH}")
endif()
set_source_files_properties(context.cpp PROPERTIES COMPILE_DEFINITIONS
  "INAROW_FLAGS=\"${flags}\";INAROW_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
compile_quickly(-O0 main.cpp experiments/long_solves.cpp experiments/calibration.cpp fit/main.cpp compare/build.cpp compare/compare.cpp compare/result_file.cpp)
unoptimised_when_sanitized(inarow_compare)
