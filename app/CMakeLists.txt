# The page is built in, so that the program is all that is needed.
embed_files(page_files.inc NAME web/*)

# embedded.hpp says why this is a module. It finds the rest of the code among the program's exports.
add_library(inarow_server MODULE server/connections.cpp server/listen.cpp server/routes.cpp)
set_target_properties(inarow_server PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(inarow_server PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_features(inarow_server PRIVATE cxx_std_20)
target_link_libraries(inarow_server PRIVATE httplib::httplib fmt::fmt nlohmann_json::nlohmann_json)

function(embed_in_program name path)
  set_property(SOURCE embedded.cpp APPEND PROPERTY OBJECT_DEPENDS ${path})
  set_property(SOURCE embedded.cpp APPEND PROPERTY COMPILE_DEFINITIONS "INAROW_${name}_FILE=\"${path}\"")
endfunction()
embed_in_program(SERVER ${CMAKE_CURRENT_BINARY_DIR}/libinarow_server.so)
embed_in_program(BOOK ${CMAKE_CURRENT_SOURCE_DIR}/connect4.store)

add_executable(inarow
  arguments.cpp
  bench.cpp
  book.cpp
  check.cpp
  command_line.cpp
  console.cpp
  count.cpp
  embedded.cpp
  export.cpp
  judge.cpp
  ladder.cpp
  main.cpp
  merge.cpp
  on_cluster.cpp
  play.cpp
  prove.cpp
  serve.cpp
  server/api.cpp
  server/solver_pool.cpp
  solve.cpp
  tree.cpp
  verify.cpp)
add_dependencies(inarow inarow_server)
if(TARGET inarow_mpi)
  embed_in_program(MPI ${PROJECT_BINARY_DIR}/cluster/libinarow_mpi.so)
  add_dependencies(inarow inarow_mpi)
endif()
set_target_properties(inarow PROPERTIES ENABLE_EXPORTS ON)
target_compile_definitions(inarow PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow PRIVATE inarow_cluster inarow_dataset inarow_verify CLI11::CLI11 ${CMAKE_DL_LIBS})
# Options and text gain nothing from more, and would take longest to compile.
foreach(target inarow inarow_server)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
unoptimised_when_sanitized(inarow inarow_server)
compile_together(12 inarow inarow_server)
