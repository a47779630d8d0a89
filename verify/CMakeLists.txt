# It links nothing, so it cannot share a fault with the solver.
add_library(inarow_referee referee.cpp)
target_include_directories(inarow_referee PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(inarow_referee PUBLIC cxx_std_20)

add_library(inarow_verify engine_process.cpp)
target_link_libraries(inarow_verify PUBLIC inarow_formats)
