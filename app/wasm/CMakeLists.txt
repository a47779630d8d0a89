# The solver for the page's Web Workers, which scripts/site builds with Emscripten. It is the same
# source, without what needs threads, files or SQLite.
cmake_minimum_required(VERSION 3.22)
project(inarow_wasm LANGUAGES CXX)

option(INAROW_WERROR "Treat warnings as errors" OFF)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# These libraries are used as headers alone. Their neighbours on the host must stay out of sight.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(header hwy/highway.h fmt/format.h nlohmann/json.hpp)
  get_filename_component(library ${header} DIRECTORY)
  find_path(${library}_HEADERS ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_HEADERS}/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()
include_directories(${root} ${root}/include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)

find_program(SQLITE sqlite3 REQUIRED)
execute_process(
  COMMAND ${SQLITE} -batch -init /dev/null -readonly ${root}/app/connect4.store
          "SELECT printf('{\"%s\", %d},', position, lower) FROM bounds WHERE lower = upper ORDER BY position"
  OUTPUT_VARIABLE rows COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/app/connect4.store)
configure_file(book_rows.cpp.in book_rows.cpp @ONLY)

math(EXPR stack_bytes "52 << 20")
math(EXPR memory_bytes "2047 << 20")
add_compile_options(-fwasm-exceptions -msimd128 -ffp-contract=off
  -Wall -Wextra -Wpedantic $<$<BOOL:${INAROW_WERROR}>:-Werror>)
add_compile_definitions(NDEBUG FMT_HEADER_ONLY INAROW_ONLY_BEST
  INAROW_STACK_BYTES=${stack_bytes} INAROW_MEMORY_BYTES=${memory_bytes})

# Usage: list_sources(VARIABLE PATTERN... [EXCEPT FILE...]), with paths from the root.
function(list_sources variable)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" EXCEPT)
  list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND ${root}/)
  list(TRANSFORM given_EXCEPT PREPEND ${root}/)
  file(GLOB files CONFIGURE_DEPENDS ${given_UNPARSED_ARGUMENTS})
  list(REMOVE_ITEM files "" ${given_EXCEPT})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

list_sources(searches engine/backends/*.cpp)
add_library(searches OBJECT ${searches})
target_compile_options(searches PRIVATE -O3)

list_sources(engine core/*.cpp core/*/*.cpp parallel/browser/*.cpp engine/*.cpp engine/store/busy_timeout.cpp
  verify/checker/*.cpp verify/prover/claims.cpp verify/prover/memory.cpp verify/prover/player.cpp
  EXCEPT engine/perft.cpp engine/solver.cpp verify/checker/main.cpp)
add_library(engine OBJECT ${engine})
target_compile_options(engine PRIVATE -O2)

list_sources(text formats/*.cpp formats/position/*.cpp formats/input/*.cpp api/*.cpp app/calls/*.cpp app/wasm/*.cpp
  EXCEPT formats/interruptible_writer.cpp formats/output_file.cpp formats/quantities.cpp
         api/book.cpp api/judge.cpp api/prove.cpp)
add_library(text OBJECT ${text})
target_compile_options(text PRIVATE -Oz)
set_target_properties(engine text PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(inarow ${PROJECT_BINARY_DIR}/book_rows.cpp)
target_link_libraries(inarow PRIVATE searches engine text)
# A higher level would run wasm-opt, and conda-forge pairs Emscripten with one that is too old.
target_link_options(inarow PRIVATE -O1 -Wno-version-check -fwasm-exceptions -msimd128 --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sSTACK_SIZE=${stack_bytes} -sINITIAL_MEMORY=68MB -sMAXIMUM_MEMORY=${memory_bytes}
  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH
  -sEXPORTED_FUNCTIONS=_inarow_start,_inarow_call,_inarow_add_proof,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=addFunction,lengthBytesUTF8,stringToNewUTF8,UTF8ToString)
