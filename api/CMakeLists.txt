add_library(inarow_api)
add_sources(inarow_api *.cpp)
target_link_libraries(inarow_api PUBLIC inarow_verify)
compile_quickly(inarow_api)
