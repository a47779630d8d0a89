# libinarow: core, parallel and engine as one library, for the programs and for users.

set(layers inarow_core inarow_parallel inarow_engine)

function(add_inarow_library target kind)
  add_library(${target} ${kind} ${ARGN})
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

set(objects "")
set(sources "")
foreach(layer IN LISTS layers)
  list(APPEND objects $<TARGET_OBJECTS:${layer}>)
  get_target_property(folder ${layer} SOURCE_DIR)
  get_target_property(files ${layer} SOURCES)
  list(TRANSFORM files PREPEND ${folder}/)
  list(APPEND sources ${files})
endforeach()

set(INAROW_X86_LEVELS x86-64-v3 x86-64-v4 CACHE STRING "What INAROW_DISPATCH can choose from")
set(INAROW_LEVELS "")
if(INAROW_DISPATCH)
  add_inarow_library(inarow_library SHARED ${objects})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    set(INAROW_LEVELS ${INAROW_X86_LEVELS})
  endif()
else()
  add_inarow_library(inarow_library STATIC ${objects})
endif()
add_dependencies(inarow_library ${layers})
add_library(inarow::inarow ALIAS inarow_library)

# The same library again for AVX2 and for AVX-512. The dynamic loader of glibc 2.33 and later takes
# the best that the processor can run from the folders under glibc-hwcaps.
foreach(level IN LISTS INAROW_LEVELS)
  add_inarow_library(inarow_${level} SHARED ${sources})
  target_compile_options(inarow_${level} PRIVATE -march=${level})
  # Highway would otherwise wait for these two instructions, which the levels do not promise.
  target_compile_definitions(inarow_${level} PRIVATE HWY_DISABLE_PCLMUL_AES)
  set_target_properties(inarow_${level} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/glibc-hwcaps/${level})
endforeach()

function(install_levels destination)
  foreach(level IN LISTS INAROW_LEVELS)
    install(TARGETS inarow_${level} LIBRARY DESTINATION ${destination}/glibc-hwcaps/${level} NAMELINK_SKIP)
  endforeach()
endfunction()
