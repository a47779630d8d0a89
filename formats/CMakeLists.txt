add_library(inarow_formats)
add_sources(inarow_formats *.cpp)
target_link_libraries(inarow_formats PUBLIC inarow_core fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::pcre2)
compile_together(32 inarow_formats)
target_compile_options(inarow_formats PRIVATE $<$<CONFIG:Release>:-O2>)

# The Python module reads no files, and needs none of these libraries.
if(INAROW_APP OR INAROW_BENCH OR INAROW_TESTS)
  add_library(inarow_input)
  add_sources(inarow_input input/*.cpp)
  target_include_directories(inarow_input SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
  target_link_libraries(inarow_input PUBLIC inarow_formats PRIVATE Iconv::Iconv ${CSV_LIBRARY})
  compile_together(32 inarow_input)
  target_compile_options(inarow_input PRIVATE $<$<CONFIG:Release>:-O2>)
endif()

if(INAROW_APP OR INAROW_TESTS)
  add_library(inarow_dataset dataset/npz_writer.cpp dataset/writer.cpp)
  target_link_libraries(inarow_dataset PUBLIC inarow_formats PRIVATE PkgConfig::minizip)
  compile_quickly(inarow_dataset)
endif()
