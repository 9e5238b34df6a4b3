# The boundaries that docs/developers/architecture.md promises. Each test has the compiler look for a
# header on a target's own include path.

# warpbook_layer(TARGET HEADER_THAT_IT_SEES HEADER_THAT_IT_MUST_NOT...)
function(warpbook_layer target seen)
  set(source "#if !__has_include(\"${seen}\")\n#error ${target} does not see ${seen}\n#endif\n")
  foreach(hidden IN LISTS ARGN)
    if(NOT EXISTS "${PROJECT_SOURCE_DIR}/app/${hidden}")
      message(FATAL_ERROR "app/${hidden} is gone. Name another header of its folder here.")
    endif()
    string(APPEND source "#if __has_include(\"${hidden}\")\n#error ${target} sees ${hidden}\n#endif\n")
  endforeach()
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  file(CONFIGURE OUTPUT "${file}" CONTENT "${source}")
  add_test(NAME Layers.${target} COMMAND_EXPAND_LISTS
    COMMAND "${CMAKE_CXX_COMPILER}" -fsyntax-only "${file}"
      "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>")
  set_tests_properties(Layers.${target} PROPERTIES LABELS host)
endfunction()

warpbook_layer(warpbook_course report/report.hpp runner/runner.hpp saved/progress.hpp)
warpbook_layer(warpbook_toolchain process/process.hpp course/lesson.hpp runner/runner.hpp)
warpbook_layer(warpbook_xray report/trace.hpp runner/runner.hpp process/process.hpp)
warpbook_layer(warpbook_session course/lesson.hpp
  background/thread_backend.hpp runner/runner.hpp ui/draw/widgets.hpp)
warpbook_layer(warpbook_tap report/events.hpp course/lesson.hpp runner/runner.hpp)
if(WARPBOOK_GUI)
  warpbook_layer(warpbook_ui_draw editing/tokens.hpp session/page.hpp ui/editor/code_editor.hpp)
  warpbook_layer(warpbook_ui_views session/page.hpp background/thread_backend.hpp runner/runner.hpp)
endif()

warpbook_layer(simulator_machine simulator/ptx/kernel.hpp
  simulator/checks/findings.hpp simulator/counts/counter.hpp)
warpbook_layer(simulator_core simulator/machine/launch.hpp
  simulator/api/state/device.hpp process/process.hpp)
warpbook_layer(simulator_api_kernels simulator/core/simulator.hpp
  simulator/checks/findings.hpp simulator/machine/launch.hpp simulator/ptx/kernel.hpp)
