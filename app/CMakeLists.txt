add_library(inarow_commands OBJECT
  arguments.cpp
  bench.cpp
  book.cpp
  check.cpp
  command_line.cpp
  console.cpp
  count.cpp
  export.cpp
  installed.cpp
  judge.cpp
  ladder.cpp
  main.cpp
  merge.cpp
  on_cluster.cpp
  play.cpp
  prove.cpp
  solve.cpp
  tree.cpp
  verify.cpp)
target_compile_definitions(inarow_commands PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow_commands
  PUBLIC inarow_cluster inarow_dataset inarow_verify ${CMAKE_DL_LIBS} PRIVATE CLI11::CLI11)

add_executable(inarow serve.cpp)
target_link_libraries(inarow PRIVATE inarow_commands)

# The page is built into the server.
embed_files(page_files.inc NAME web/*)
add_executable(inarow-serve
  server/api.cpp server/connections.cpp server/listen.cpp server/routes.cpp server/solver_pool.cpp)
target_include_directories(inarow-serve PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow-serve PRIVATE inarow_commands httplib::httplib)

configure_file(connect4.store ${PROJECT_BINARY_DIR} COPYONLY)
if(NOT INAROW_SANITIZE) # None of the sanitizers' tests needs it.
  add_dependencies(inarow inarow-serve)
endif()
if(TARGET inarow_mpi)
  add_dependencies(inarow inarow_mpi)
endif()

# Options and text gain nothing from more, and would take longest to compile.
foreach(target inarow_commands inarow-serve)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
unoptimised_when_sanitized(inarow_commands inarow-serve)
compile_together(32 inarow_commands inarow-serve)
