add_library(warpbook_test_support STATIC desktop.cpp support.cpp)
target_include_directories(warpbook_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(warpbook_test_support PUBLIC warpbook_answer_check warpbook_class_marks
  warpbook_exporter warpbook_pack_check warpbook_pack_making warpbook_saved warpbook_background)
# The benchmarks link it too; see bench/CMakeLists.txt.
target_compile_options(warpbook_test_support PRIVATE ${WARPBOOK_LIGHT_OPTIMISATION})

if(WARPBOOK_GUI)
  find_package(X11 REQUIRED)
  target_sources(warpbook_test_support PRIVATE weston.cpp)
  # Xlib's macros would spoil the files after it.
  set_source_files_properties(weston.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(warpbook_test_support PRIVATE X11::X11)
endif()

add_library(older_driver MODULE older_driver.cpp)
target_include_directories(older_driver SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(older_driver PRIVATE ${CMAKE_DL_LIBS})
target_link_options(older_driver PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
set_target_properties(older_driver PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(warpbook_test_support older_driver)

# A second Warpbook, whose one lesson goes wrong on request. Its folder has an awkward name.
set(prefix "${PROJECT_BINARY_DIR}/tests/故障 course")
file(MAKE_DIRECTORY "${prefix}/bin" "${prefix}/share/warpbook")
file(CREATE_LINK ../../lib "${prefix}/lib" SYMBOLIC)
foreach(folder assets fonts include)
  file(CREATE_LINK "../../../../share/warpbook/${folder}" "${prefix}/share/warpbook/${folder}"
    SYMBOLIC)
endforeach()
foreach(folder kernels lessons)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tests/course_of_faults/${folder}"
    "${prefix}/share/warpbook/${folder}" SYMBOLIC)
endforeach()
add_custom_target(course_of_faults
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different $<TARGET_FILE:warpbook> "${prefix}/bin" VERBATIM)
add_dependencies(tests course_of_faults)
