cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

find_package(inarow 0.1 REQUIRED)
add_executable(user ../../released/0.1.0/program.cpp)
target_link_libraries(user PRIVATE inarow::inarow)
