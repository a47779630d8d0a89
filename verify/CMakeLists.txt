# The referee and the proof checker link nothing, so they cannot share a fault with the solver.
add_library(inarow_referee
  proof/attacks.cpp proof/checker.cpp proof/plans.cpp proof/rules.cpp proof/witnesses.cpp referee.cpp)
target_include_directories(inarow_referee PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(inarow_referee PUBLIC cxx_std_20)

add_library(inarow_verify proof/attack_writer.cpp proof/player.cpp proof/prover.cpp proof/witness_search.cpp)
add_sources(inarow_verify "*.cpp;judge/*.cpp" referee.cpp)
target_link_libraries(inarow_verify PUBLIC inarow_library inarow_formats inarow_referee PRIVATE Boost::headers)
compile_together(16 inarow_referee inarow_verify)
