if(NOT CPACK_INAROW_DISPATCH)
  message(FATAL_ERROR "This build may run only on the processor that made it. For a package, "
                      "use `cmake --preset package`, or -DINAROW_DISPATCH=ON.")
endif()
