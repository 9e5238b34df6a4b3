warpbook_guest_library(warpbook_kit image.cpp inputs.cpp judge.cpp judge_kernel.cpp
  modules.cpp session.cpp timing.cpp verify.cpp words.cpp)
target_link_libraries(warpbook_kit PRIVATE warpbook_base warpbook_report)
# The lesson has a copy of CHECK's function too, and what that throws the kit could not catch.
target_link_options(warpbook_kit PRIVATE LINKER:-Bsymbolic)

# Lessons are compiled against these when they first run.
foreach(header kit/kit.hpp kit/check.hpp kit/judge.hpp
    report/events.hpp report/phrase.hpp report/shapes.hpp)
  get_filename_component(folder "${header}" DIRECTORY)
  configure_file("../${header}" "${WARPBOOK_SHARE}/include/${header}" COPYONLY)
  install(FILES "../${header}" DESTINATION "share/warpbook/include/${folder}")
endforeach()
