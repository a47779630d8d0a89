find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# The page is built in, so that the program is all that is needed.
embed_files(page_files.inc NAME web/*)

# serve.cpp says why this is a module. It finds the rest of the code among the program's exports.
add_library(inarow_server MODULE server/bounded_server.cpp server/listen.cpp server/routes.cpp)
set_target_properties(inarow_server PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(inarow_server PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_features(inarow_server PRIVATE cxx_std_20)
target_link_libraries(inarow_server PRIVATE PkgConfig::httplib fmt::fmt nlohmann_json::nlohmann_json)
set(module ${CMAKE_CURRENT_BINARY_DIR}/libinarow_server.so)
set_source_files_properties(serve.cpp PROPERTIES
  OBJECT_DEPENDS ${module} COMPILE_DEFINITIONS "INAROW_SERVER_MODULE=\"${module}\"")

add_executable(inarow
  arguments.cpp
  bench.cpp
  check.cpp
  command_line.cpp
  console.cpp
  count.cpp
  export.cpp
  judge.cpp
  ladder.cpp
  main.cpp
  play.cpp
  prove.cpp
  serve.cpp
  server/api.cpp
  server/solver_pool.cpp
  solve.cpp
  tree.cpp
  verify.cpp)
add_dependencies(inarow inarow_server)
set_target_properties(inarow PROPERTIES ENABLE_EXPORTS ON)
target_compile_definitions(inarow PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow PRIVATE inarow_dataset inarow_verify CLI11::CLI11 ${CMAKE_DL_LIBS})
# Options and text gain nothing from more, and would take longest to compile.
foreach(target inarow inarow_server)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
endforeach()
