# Lessons, kernels, assets and the programs of `calibrate`: linked into the build tree, so that an
# edit needs no build, and copied by an install.

file(MAKE_DIRECTORY "${WARPBOOK_SHARE}/scripts")
foreach(folder assets calibration kernels lessons)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${WARPBOOK_SHARE}/${folder}" SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/warpbook)
endforeach()
# Gradescope's autograder installs its compilers with these.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scripts/lib" "${WARPBOOK_SHARE}/scripts/lib" SYMBOLIC)
install(DIRECTORY scripts/lib DESTINATION share/warpbook/scripts)
install(DIRECTORY docs licences DESTINATION share/doc/warpbook)
install(FILES CHANGELOG.md CONTRIBUTING.md README.md THIRD_PARTY.md DESTINATION share/doc/warpbook)
