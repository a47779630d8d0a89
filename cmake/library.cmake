# libinarow: core, parallel and engine as one library, for the programs and for users.

function(add_inarow_library target kind backends)
  add_library(${target} ${kind})
  foreach(layer ${backends} inarow_engine inarow_parallel inarow_core)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${layer}>)
    add_dependencies(${target} ${layer})
  endforeach()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE hwy::hwy SQLite::SQLite3 TBB::tbb Threads::Threads)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME inarow EXPORT_NAME inarow SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(kind STREQUAL SHARED)
    # A program's own copy of a function may be for another vector width.
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
  endif()
endfunction()

if(INAROW_DISPATCH)
  add_inarow_library(inarow_library SHARED inarow_backends)
else()
  add_inarow_library(inarow_library STATIC inarow_backends)
endif()
add_library(inarow::inarow ALIAS inarow_library)

# The same library again, with the searches for AVX2 and for AVX-512. The dynamic loader of glibc
# 2.33 and later takes the best that the processor can run from the folders under glibc-hwcaps.
foreach(level IN LISTS INAROW_LEVELS)
  add_inarow_library(inarow_${level} SHARED inarow_backends_${level})
  set_target_properties(inarow_${level} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/glibc-hwcaps/${level})
endforeach()

function(install_levels destination)
  foreach(level IN LISTS INAROW_LEVELS)
    install(TARGETS inarow_${level} LIBRARY DESTINATION ${destination}/glibc-hwcaps/${level} NAMELINK_SKIP)
  endforeach()
endfunction()
