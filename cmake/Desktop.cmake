# The entry in a desktop's menu, and its icon. The entry has whole paths, since a desktop's PATH may
# lack the prefix, and is written at install time, when --prefix is known.

install(FILES packaging/warpbook.svg DESTINATION share/icons/hicolor/scalable/apps)
install(CODE "set(source [[${PROJECT_SOURCE_DIR}/packaging/warpbook.desktop.in]])")
install(CODE [[
  get_filename_component(WARPBOOK_PREFIX "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
  set(entry "${WARPBOOK_PREFIX}/share/applications/warpbook.desktop")
  configure_file("${source}" "$ENV{DESTDIR}${entry}" @ONLY NO_SOURCE_PERMISSIONS)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${entry}")
]])
