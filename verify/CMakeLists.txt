# The referee and the checker link nothing, so they cannot share a fault with the solver.
add_library(inarow_referee referee/referee.cpp)
add_library(inarow_checker)
add_sources(inarow_checker checker/*.cpp checker/main.cpp)
foreach(target inarow_referee inarow_checker)
  target_include_directories(${target} INTERFACE ${PROJECT_SOURCE_DIR})
  target_compile_features(${target} PUBLIC cxx_std_20)
endforeach()

# As docs/proofs.md builds it.
target_compile_options(inarow_checker PRIVATE $<$<CONFIG:Release>:-O2>)

add_library(inarow_verify)
add_sources(inarow_verify "judge/*.cpp;prover/*.cpp;sampling/*.cpp;self_check/*.cpp")
target_link_libraries(inarow_verify
  PUBLIC inarow_library inarow_formats inarow_checker inarow_referee PRIVATE Boost::headers)
compile_together(24 inarow_checker inarow_verify)
