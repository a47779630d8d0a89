# The suites are built in, so that the program runs wherever it is copied.
embed_files(suite_texts.inc NAME_WE suites/*.txt)

add_custom_target(inarow_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  BYPRODUCTS commit.inc)

add_library(inarow_compare
  compare/build.cpp
  compare/compare.cpp
  compare/result_file.cpp
  compare/sampling.cpp
  compare/statistics.cpp
  compare/verdict.cpp)
target_link_libraries(inarow_compare PUBLIC inarow_verify)
target_compile_options(inarow_compare PRIVATE -O1)
unoptimised_when_sanitized(inarow_compare)
compile_together(16 inarow_compare)

add_executable(inarow-fit fit/examples.cpp fit/main.cpp fit/training.cpp)
target_link_libraries(inarow-fit PRIVATE inarow_verify inarow_parallel CLI11::CLI11)

add_executable(inarow-tune EXCLUDE_FROM_ALL fit/tune.cpp)
target_link_libraries(inarow-tune PRIVATE inarow_formats CLI11::CLI11)

# These only set up what is timed.
add_library(inarow_experiments OBJECT
  context.cpp
  experiments/ablation.cpp
  experiments/calibration.cpp
  experiments/long_solves.cpp
  experiments/proofs.cpp
  experiments/race.cpp
  experiments/solved.cpp
  experiments/suites.cpp
  generator.cpp
  harness.cpp
  ordered_table.cpp
  workload.cpp)
add_dependencies(inarow_experiments inarow_commit)
target_include_directories(inarow_experiments PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow_experiments PUBLIC inarow_compare inarow_parallel benchmark::benchmark)
target_compile_options(inarow_experiments PRIVATE -O1)
compile_together(16 inarow_experiments)

add_executable(inarow-bench
  experiments/ladder.cpp experiments/primitives.cpp experiments/scaling.cpp main.cpp)
target_link_libraries(inarow-bench PRIVATE inarow_experiments CLI11::CLI11)
# From 1.8 on the library warns of a time without its unit, which 1.7 refuses.
target_compile_definitions(inarow-bench PRIVATE INAROW_VERSION="${PROJECT_VERSION}"
  INAROW_MIN_TIME_UNIT="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_CXX_FLAGS_${build_type}} ${CMAKE_CXX_FLAGS})
if(INAROW_ARCH)
  string(APPEND flags " -march=${INAROW_ARCH}")
endif()
set_source_files_properties(context.cpp PROPERTIES COMPILE_DEFINITIONS
  "INAROW_FLAGS=\"${flags}\";INAROW_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
compile_quickly(-O0 main.cpp fit/main.cpp)
