add_library(inarow_cluster coordinator.cpp proof_top.cpp worker.cpp)
target_link_libraries(inarow_cluster PUBLIC inarow_library)
compile_quickly(inarow_cluster)

if(MPI_FOUND)
  add_library(inarow_mpi MODULE mpi_link.cpp)
  target_include_directories(inarow_mpi PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_features(inarow_mpi PRIVATE cxx_std_20)
  target_link_libraries(inarow_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(inarow_mpi PROPERTIES 
    PREFIX "" OUTPUT_NAME inarow-mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
