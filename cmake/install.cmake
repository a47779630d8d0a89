# `cmake --install`: the program, the library, its headers and its CMake package. And CPack's .deb.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY include/inarow TYPE INCLUDE)
install(TARGETS inarow_library EXPORT inarow INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install_levels(${CMAKE_INSTALL_LIBDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inarow)
install(EXPORT inarow NAMESPACE inarow:: FILE inarow-targets.cmake DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/inarow-config.cmake.in inarow-config.cmake @ONLY)
write_basic_package_version_file(inarow-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/inarow-config.cmake ${PROJECT_BINARY_DIR}/inarow-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The program finds its other files beside itself, so they have a folder, and bin has a link.
if(TARGET inarow)
  set(folder ${CMAKE_INSTALL_LIBDIR}/inarow)
  if(INAROW_DISPATCH)
    set_target_properties(inarow inarow-serve PROPERTIES INSTALL_RPATH $ORIGIN/..)
  endif()
  install(TARGETS inarow inarow-serve DESTINATION ${folder})
  install(FILES app/connect4.store DESTINATION ${folder})
  if(TARGET inarow_mpi)
    # As data, so that a package does not depend on MPI.
    install(FILES $<TARGET_FILE:inarow_mpi> DESTINATION ${folder})
  endif()
  file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/inarow/inarow)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/link)
  file(CREATE_LINK ${program} ${PROJECT_BINARY_DIR}/link/inarow SYMBOLIC)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/link/ TYPE BIN)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The inarow project")
set(CPACK_PACKAGE_DESCRIPTION "A program and a C++ library for tic-tac-toe, Connect Four, m,n,k games and Qubic.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
file(WRITE ${PROJECT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
set(CPACK_STRIP_FILES ON)
set(CPACK_INAROW_DISPATCH ${INAROW_DISPATCH})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/before_packing.cmake)
include(CPack)
