add_library(inarow_formats
  answer_json.cpp
  answer_text.cpp
  drawing.cpp
  game_spec.cpp
  input/fields.cpp
  input/json_reader.cpp
  input/list_reader.cpp
  input/record.cpp
  input/source.cpp
  input/table_layout.cpp
  input/table_reader.cpp
  line_reader.cpp
  notation.cpp
  outlet.cpp
  output_file.cpp
  position_file.cpp
  profile_text.cpp
  text.cpp
  text_decoder.cpp
  tree_input.cpp
  tree_output.cpp)
target_link_libraries(inarow_formats PUBLIC inarow_core fmt::fmt nlohmann_json::nlohmann_json)
# Text is read and written far faster than positions are solved.
target_compile_options(inarow_formats PRIVATE $<$<CONFIG:Release>:-O1>)
compile_together(32 inarow_formats)
unoptimised_when_sanitized(inarow_formats)

if(INAROW_APP OR INAROW_TESTS)
  add_library(inarow_dataset dataset/npz_writer.cpp dataset/writer.cpp)
  target_link_libraries(inarow_dataset PUBLIC inarow_formats PRIVATE PkgConfig::minizip)
  target_compile_options(inarow_dataset PRIVATE $<$<CONFIG:Release>:-O1>)
  compile_together(16 inarow_dataset)
  unoptimised_when_sanitized(inarow_dataset)
endif()
