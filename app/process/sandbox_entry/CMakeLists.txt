find_library(SECCOMP seccomp REQUIRED)

warpbook_helper_program(warpbook_sandbox
  SOURCES main.cpp system_calls.cpp
  PRIVATE warpbook_base warpbook_process "${SECCOMP}")
set_target_properties(warpbook_sandbox PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
