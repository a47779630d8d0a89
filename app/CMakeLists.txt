add_library(inarow_commands OBJECT)
add_sources(inarow_commands *.cpp main.cpp pbrain.cpp)
target_compile_definitions(inarow_commands PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow_commands
  PUBLIC inarow_api inarow_cluster inarow_dataset inarow_input ${CMAKE_DL_LIBS} PRIVATE CLI11::CLI11)

# The page is built into the server.
embed_files(page_files.inc NAME web/*)
add_library(inarow_server OBJECT)
add_sources(inarow_server "calls/*.cpp;server/*.cpp")
target_include_directories(inarow_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow_server PRIVATE inarow_commands Boost::headers)

add_executable(inarow main.cpp)
add_executable(pbrain-inarow pbrain.cpp)
foreach(program inarow pbrain-inarow)
  target_link_libraries(${program} PRIVATE inarow_commands inarow_server)
endforeach()
add_dependencies(inarow pbrain-inarow)

configure_file(connect4.store ${PROJECT_BINARY_DIR} COPYONLY)
if(TARGET inarow_mpi)
  add_dependencies(inarow inarow_mpi)
endif()
compile_quickly(inarow_commands inarow_server inarow pbrain-inarow)
