# Runs at every build, and rewrites commit.inc only when the commit has changed.
execute_process(COMMAND git rev-parse --short HEAD WORKING_DIRECTORY ${SOURCE}
  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND git status --porcelain --untracked-files=no -- "*.cpp" "*.hpp" "*.txt"
  WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE changes ERROR_QUIET)
if(commit STREQUAL "")
  set(commit unknown)
elseif(changes)
  string(APPEND commit "+changes")
endif()
file(CONFIGURE OUTPUT commit.inc CONTENT "\"${commit}\"\n")
