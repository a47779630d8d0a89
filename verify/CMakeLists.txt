# The referee and the proof checker link nothing, so they cannot share a fault with the solver.
add_library(inarow_referee
  proof/checker.cpp proof/plans.cpp proof/rules.cpp proof/witnesses.cpp referee.cpp)
target_include_directories(inarow_referee PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(inarow_referee PUBLIC cxx_std_20)

add_library(inarow_verify
  audit.cpp
  cases.cpp
  engine_process.cpp
  game_size.cpp
  judge/interview.cpp
  judge/questions.cpp
  judge/report.cpp
  judge/scorecard.cpp
  proof/prover.cpp
  proof/witness_search.cpp
  selection.cpp
  self_check.cpp)
target_link_libraries(inarow_verify PUBLIC inarow_library inarow_formats inarow_referee)
compile_quickly(-O1 judge/report.cpp)
unoptimised_when_sanitized(inarow_verify)
compile_together(16 inarow_referee inarow_verify)
