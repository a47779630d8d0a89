find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(inarow_python NO_EXTRAS board.cpp judge.cpp module.cpp solver.cpp)
target_link_libraries(inarow_python PRIVATE inarow_api)
target_compile_definitions(inarow_python PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
compile_quickly(inarow_python)
set_target_properties(inarow_python PROPERTIES
  OUTPUT_NAME _core INSTALL_RPATH $ORIGIN/lib
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/inarow)

set(book ${PROJECT_SOURCE_DIR}/app/connect4.store)
if(SKBUILD)
  install(TARGETS inarow_python DESTINATION inarow)
  install(FILES ${book} DESTINATION inarow)
  if(INAROW_DISPATCH)
    install(TARGETS inarow_library LIBRARY DESTINATION inarow/lib NAMELINK_SKIP)
    install_levels(inarow/lib)
  endif()
else()
  # With these beside the module, the build folder's python/ serves as PYTHONPATH.
  file(GLOB files CONFIGURE_DEPENDS inarow/*.py inarow/*.pyi inarow/py.typed)
  foreach(file IN LISTS files book)
    get_filename_component(name ${file} NAME)
    configure_file(${file} inarow/${name} COPYONLY)
  endforeach()
endif()
