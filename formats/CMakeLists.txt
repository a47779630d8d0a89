find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(inarow_formats
  answer_json.cpp
  answer_text.cpp
  drawing.cpp
  game_spec.cpp
  line_reader.cpp
  notation.cpp
  output_file.cpp
  position_file.cpp
  profile_text.cpp
  text.cpp
  tree_input.cpp
  tree_output.cpp)
target_link_libraries(inarow_formats PUBLIC inarow_core fmt::fmt nlohmann_json::nlohmann_json)
compile_quickly(-O1 answer_json.cpp tree_output.cpp)
