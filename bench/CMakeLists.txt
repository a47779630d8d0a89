# The suites are built in, so that the program runs wherever it is copied.
embed_files(suite_texts.inc NAME_WE suites/*.txt)

add_custom_target(inarow_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  BYPRODUCTS commit.inc)

add_library(inarow_compare)
add_sources(inarow_compare compare/*.cpp)
target_link_libraries(inarow_compare PUBLIC inarow_verify)

add_library(inarow_simulator)
add_sources(inarow_simulator simulator/*.cpp)
target_link_libraries(inarow_simulator PUBLIC inarow_core)

add_executable(inarow-fit fit/main.cpp)
add_sources(inarow-fit fit/*/*.cpp)
target_link_libraries(inarow-fit PRIVATE inarow_verify inarow_input inarow_parallel CLI11::CLI11)

# The other files only set up what is timed.
set(timed experiments/ladder.cpp experiments/primitives.cpp experiments/scaling.cpp)
add_library(inarow_experiments OBJECT)
add_sources(inarow_experiments "*.cpp;experiments/*.cpp" main.cpp ${timed})
add_dependencies(inarow_experiments inarow_commit)
target_include_directories(inarow_experiments PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow_experiments PUBLIC inarow_api inarow_compare inarow_input inarow_parallel inarow_simulator benchmark::benchmark)
compile_quickly(inarow_compare inarow_experiments)

if(INAROW_ONLY)
  # These compile searches of their own.
  set(timed "")
  set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS INAROW_HAS_ONE_SEARCH)
endif()
add_executable(inarow-bench main.cpp ${timed})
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
set_source_files_properties(main.cpp fit/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
