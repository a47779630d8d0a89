include(GoogleTest)

set(INAROW_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared/data
    CACHE PATH "Optional published scores; the tests that need them are skipped without")

# These only run the programs, so optimising them would only make the build longer.
add_library(inarow_program_tests OBJECT
  app/command_line_test.cpp
  app/export_test.cpp
  app/files_test.cpp
  app/game_record_test.cpp
  app/gomocup_test.cpp
  app/input_file_test.cpp
  app/input_formats_test.cpp
  app/judge_test.cpp
  app/long_solve_test.cpp
  app/play_test.cpp
  app/prove_test.cpp
  app/review_test.cpp
  app/tree_test.cpp
  app/verify_test.cpp
  app/without_test.cpp
  bench/program_test.cpp
  support/shell.cpp
  support/verified.cpp)
target_compile_options(inarow_program_tests PRIVATE -O0 -fno-sanitize=all)

add_executable(inarow-tests
  bench/simulator_test.cpp
  bench/statistics_test.cpp
  core/board_test.cpp
  core/gravity_rules_test.cpp
  core/local_table_test.cpp
  core/pattern_table_test.cpp
  core/patterns_test.cpp
  core/placement_rules_test.cpp
  core/table_test.cpp
  core/top_test.cpp
  engine/conformance_test.cpp
  engine/exact_test.cpp
  engine/forecaster_test.cpp
  engine/known_answers_test.cpp
  engine/opponent_test.cpp
  engine/perft_test.cpp
  engine/placement_test.cpp
  engine/proof_top_test.cpp
  engine/solver_test.cpp
  engine/store_test.cpp
  engine/techniques_test.cpp
  engine/weak_move_test.cpp
  engine/winning_line_test.cpp
  formats/formats_test.cpp
  formats/grid_test.cpp
  formats/misreading_test.cpp
  formats/notation_test.cpp
  parallel/batch_test.cpp
  parallel/helpers_test.cpp
  parallel/machine_test.cpp
  parallel/stack_test.cpp
  support/printing.cpp
  verify/attacks_test.cpp
  verify/audit_test.cpp
  verify/chance_test.cpp
  verify/decisive_test.cpp
  verify/exact_proof_test.cpp
  verify/player_test.cpp
  verify/proof_test.cpp
  verify/referee_test.cpp
  verify/verified_test.cpp)
# These have slow tests for the most part, which the sanitizers do not run.
if(NOT INAROW_SANITIZE)
  target_sources(inarow-tests PRIVATE
    core/threats_test.cpp engine/time_limit_test.cpp engine/word_edges_test.cpp)
endif()
foreach(target inarow-tests inarow_program_tests)
  target_compile_definitions(${target} PRIVATE
    INAROW_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    INAROW_HAS_MPI=$<TARGET_EXISTS:inarow_mpi>
    INAROW_SOURCE="${PROJECT_SOURCE_DIR}"
    INAROW_REFERENCE_DATA="${INAROW_REFERENCE_DATA}")
  target_link_libraries(${target} PRIVATE inarow_verify GTest::gmock)
  compile_together(12 ${target})
endforeach()
target_link_libraries(inarow-tests PRIVATE
  inarow_program_tests inarow_cluster inarow_compare inarow_input inarow_parallel inarow_simulator GTest::gtest_main)
add_dependencies(inarow-tests inarow)

# A test is labelled slow if its name ends with _Slow, or its parameters are listed under Slow.
set(slow "*_Slow:*_Slow/*:Slow/*")
gtest_discover_tests(inarow-tests DISCOVERY_MODE PRE_TEST TEST_FILTER "${slow}" PROPERTIES LABELS slow)
gtest_discover_tests(inarow-tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-${slow}" PROPERTIES LABELS quick)

# The tests' own code gains little from more, and would take longest to compile.
target_compile_options(inarow-tests PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(inarow-stress
  stress/schedule_stress_test.cpp stress/solver_stress_test.cpp stress/table_stress_test.cpp)
target_link_libraries(inarow-stress PRIVATE inarow_library inarow_parallel GTest::gtest_main)
# ThreadSanitizer misreports through an uninstrumented oneTBB, so under it a stand-in takes its place.
if(INAROW_SANITIZE STREQUAL thread)
  target_include_directories(inarow_parallel BEFORE PUBLIC stress/stand_in)
endif()
target_compile_options(inarow-stress PRIVATE -O1)
compile_together(3 inarow-stress)
gtest_discover_tests(inarow-stress DISCOVERY_MODE PRE_TEST PROPERTIES LABELS threads)

add_executable(inarow-signature core/node_signature.cpp)
target_link_libraries(inarow-signature PRIVATE inarow_core)

# Only compiled here, for the warnings and the linter. The scripts make programs of them.
foreach(source fuzz/input_fuzzer fuzz/proof_fuzzer)
  get_filename_component(name ${source} NAME)
  add_library(inarow_compile_${name} OBJECT ${source}.cpp)
  target_link_libraries(inarow_compile_${name} PRIVATE inarow_verify)
  target_compile_options(inarow_compile_${name} PRIVATE -O0)
endforeach()

add_executable(inarow-released released/0.1.0/program.cpp)
target_link_libraries(inarow-released PRIVATE inarow::inarow)
target_compile_options(inarow-released PRIVATE -O0)
add_test(NAME Released.cpp COMMAND inarow-released)
set_tests_properties(Released.cpp PROPERTIES LABELS "quick;released")

if(INAROW_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  function(add_python_test name path label)
    add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
                                  ${CMAKE_CURRENT_SOURCE_DIR}/${path})
    set_tests_properties(${name} PROPERTIES LABELS ${label} COST 100 ENVIRONMENT_MODIFICATION
      "OMP_NUM_THREADS=set:1;OPENBLAS_NUM_THREADS=set:1;PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
  endfunction()
  add_python_test(Python.arrays python/test_arrays.py python)
  add_python_test(Python.batches python/test_batches.py python)
  add_python_test(Python.export python/test_export.py python)
  add_python_test(Python.front_ends python/test_front_ends.py python)
  add_python_test(Python.limits python/test_limits.py python)
  add_python_test(Python.module python/test_module.py python)
  add_python_test(Python.training python/test_training.py python)
  add_python_test(Released.replay released released)
endif()
