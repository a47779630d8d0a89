add_library(inarow_commands OBJECT)
add_sources(inarow_commands *.cpp main.cpp pbrain.cpp serve.cpp)
target_compile_definitions(inarow_commands PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(inarow_commands
  PUBLIC inarow_cluster inarow_dataset inarow_input inarow_verify ${CMAKE_DL_LIBS} PRIVATE CLI11::CLI11)

add_executable(inarow main.cpp serve.cpp)
add_executable(pbrain-inarow pbrain.cpp serve.cpp)
foreach(program inarow pbrain-inarow)
  target_link_libraries(${program} PRIVATE inarow_commands)
endforeach()
add_dependencies(inarow pbrain-inarow)

# The page is built into the server.
embed_files(page_files.inc NAME web/*)
add_executable(inarow-serve main.cpp)
add_sources(inarow-serve server/*.cpp)
target_include_directories(inarow-serve PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow-serve PRIVATE inarow_commands httplib::httplib)

configure_file(connect4.store ${PROJECT_BINARY_DIR} COPYONLY)
if(NOT INAROW_SANITIZE) # None of the sanitizers' tests needs it.
  add_dependencies(inarow inarow-serve)
endif()
if(TARGET inarow_mpi)
  add_dependencies(inarow inarow_mpi)
endif()
compile_quickly(inarow_commands inarow inarow-serve pbrain-inarow)
