find_package(CLI11 REQUIRED)

add_executable(inarow
  arguments.cpp
  bench.cpp
  check.cpp
  command_line.cpp
  console.cpp
  count.cpp
  judge.cpp
  ladder.cpp
  main.cpp
  prove.cpp
  solve.cpp
  verify.cpp)
target_compile_definitions(inarow PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow PRIVATE inarow_verify CLI11::CLI11)
# Options and text gain nothing from more, and would take longest to compile.
target_compile_options(inarow PRIVATE $<$<CONFIG:Release>:-O1>)
