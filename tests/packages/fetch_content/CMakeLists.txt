cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(inarow GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(inarow)
add_executable(user ../../released/0.1.0/program.cpp)
target_link_libraries(user PRIVATE inarow::inarow)

if(TARGET inarow-tests OR TARGET inarow-bench OR TARGET inarow)
  message(FATAL_ERROR "A project that fetches the library should get nothing else.")
endif()
