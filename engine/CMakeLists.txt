add_library(inarow_engine OBJECT)
add_sources(inarow_engine "*.cpp;store/*.cpp;backends/*/*.cpp")
target_link_libraries(inarow_engine PRIVATE inarow_parallel SQLite::SQLite3)
compile_together(16 inarow_engine)

# The searches: a file a family, and all that a package compiles once for each instruction set.
function(add_backends target)
  add_library(${target} OBJECT)
  add_sources(${target} backends/*.cpp)
  target_link_libraries(${target} PRIVATE inarow_parallel)
endfunction()

add_backends(inarow_backends)
if(INAROW_ONLY)
  set(shapes "7x6|64|128|256|512|switches64|switches128|3x3")
  string(REGEX MATCH "^([a-z]+)/(${shapes})$" is_shape ${INAROW_ONLY})
  if(NOT is_shape OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/backends/${CMAKE_MATCH_1}.cpp)
    message(FATAL_ERROR "'${INAROW_ONLY}' is not FAMILY/SHAPE, such as gravity/7x6; see docs/profiling.md")
  endif()
  set_target_properties(inarow_backends PROPERTIES
    SOURCES "backends/${CMAKE_MATCH_1}.cpp;backends/ladder.cpp;backends/vectors.cpp")
  set_source_files_properties(backends/${CMAKE_MATCH_1}.cpp PROPERTIES
    COMPILE_DEFINITIONS INAROW_ONLY_SHAPE="${CMAKE_MATCH_2}")
  set_source_files_properties(families.cpp PROPERTIES
    COMPILE_DEFINITIONS INAROW_ONLY_FAMILY=${CMAKE_MATCH_1}_family)
endif()
foreach(level IN LISTS INAROW_LEVELS)
  add_backends(inarow_backends_${level})
  target_compile_options(inarow_backends_${level} PRIVATE -march=${level})
  # Highway would otherwise wait for these two instructions, which the levels do not promise.
  target_compile_definitions(inarow_backends_${level} PRIVATE HWY_DISABLE_PCLMUL_AES)
endforeach()
