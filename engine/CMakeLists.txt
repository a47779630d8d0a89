add_library(inarow_engine OBJECT)
add_sources(inarow_engine "*.cpp;store/*.cpp")
target_link_libraries(inarow_engine PRIVATE inarow_parallel SQLite::SQLite3)
compile_together(16 inarow_engine)

# The searches: a file a family, and all that a package compiles once for each instruction set.
function(add_backends target)
  add_library(${target} OBJECT)
  add_sources(${target} backends/*.cpp)
  target_link_libraries(${target} PRIVATE inarow_parallel)
endfunction()

add_backends(inarow_backends)
foreach(level IN LISTS INAROW_LEVELS)
  add_backends(inarow_backends_${level})
  target_compile_options(inarow_backends_${level} PRIVATE -march=${level})
  # Highway would otherwise wait for these two instructions, which the levels do not promise.
  target_compile_definitions(inarow_backends_${level} PRIVATE HWY_DISABLE_PCLMUL_AES)
endforeach()
