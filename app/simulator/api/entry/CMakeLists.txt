# The device, and all that the two APIs have in common.
warpbook_loaded_library(warpbook_simulator
  SOURCES entry.cpp program_exit.cpp
  PUBLIC simulator_api_calls simulator_api_checks simulator_api_clock simulator_api_graphs
    simulator_api_host_access simulator_api_host_program simulator_api_kernels
    simulator_api_libraries simulator_api_memory simulator_api_speed simulator_api_state
    simulator_api_streams simulator_api_timeline
  PRIVATE warpbook_profiles)
# It lasts to the very end of the process; see program_exit.cpp.
target_link_options(warpbook_simulator PRIVATE
  LINKER:-z,nodelete LINKER:--wrap=__cxa_atexit LINKER:--wrap=__cxa_thread_atexit)

# The two APIs use this library's copy of the core, which --exclude-libs would hide. The list of
# exports hides the C++ runtime instead.
get_target_property(options warpbook_simulator LINK_OPTIONS)
list(FILTER options EXCLUDE REGEX exclude-libs)
set_target_properties(warpbook_simulator PROPERTIES LINK_OPTIONS "${options}")
warpbook_export_only(warpbook_simulator "" "_ZN8warpbook9simulator*; _ZNK8warpbook9simulator*")
