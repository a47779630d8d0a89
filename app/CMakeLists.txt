find_package(CLI11 REQUIRED)

add_executable(inarow
  arguments.cpp
  bench.cpp
  command_line.cpp
  console.cpp
  count.cpp
  ladder.cpp
  main.cpp
  solve.cpp)
target_compile_definitions(inarow PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow PRIVATE inarow_engine inarow_formats CLI11::CLI11)
# Parsing options gains nothing from more, and would take longest to compile.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
