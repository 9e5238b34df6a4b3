# The window's fonts, taken from the environment and laid beside the program.

set(fonts "")
function(warpbook_font name source)
  find_file(WARPBOOK_FONT_${name} "${source}" PATH_SUFFIXES fonts NO_CMAKE_FIND_ROOT_PATH
    PATHS ENV CONDA_PREFIX)
  if(NOT WARPBOOK_FONT_${name})
    message(FATAL_ERROR "The font ${source} was not found. Build in the environment of "
      "environment.yml, give its path as -DWARPBOOK_FONT_${name}=FILE, or use -DWARPBOOK_GUI=OFF.")
  endif()
  set(output "${WARPBOOK_SHARE}/fonts/${name}.ttf")
  if(ARGN)
    find_program(HB_SUBSET hb-subset REQUIRED)
    set(command "${HB_SUBSET}" "${WARPBOOK_FONT_${name}}" ${ARGN} -o "${output}")
  else()
    set(command "${CMAKE_COMMAND}" -E copy "${WARPBOOK_FONT_${name}}" "${output}")
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${WARPBOOK_SHARE}/fonts"
    COMMAND ${command}
    DEPENDS "${WARPBOOK_FONT_${name}}" COMMENT "Preparing the font ${name}" VERBATIM)
  set(fonts ${fonts} "${output}" PARENT_SCOPE)
endfunction()

warpbook_font(text Inter-Regular.ttf)
warpbook_font(strong Inter-SemiBold.ttf)
warpbook_font(emphasis Inter-Italic.ttf)
warpbook_font(code SourceCodePro-Medium.ttf)
# This one is a variable font, which ImGui would draw at its thinnest weight.
# The names 7, 13 and 14 are its trademark and licence notices, which hb-subset would drop.
set(chinese --unicodes=2E80-303F,4E00-9FFF,FF00-FFEF --layout-features= --no-hinting
  --name-IDs+=7,13,14)
warpbook_font(chinese NotoSansCJKsc-VF.ttf --variations=wght=400 ${chinese})
warpbook_font(chinese-strong NotoSansCJKsc-VF.ttf --variations=wght=700 ${chinese})

# The Open Font License asks for its text to go with every copy of a font.
foreach(family inter noto-sans-cjk source-code-pro)
  set(licence "${WARPBOOK_SHARE}/fonts/${family}-licence.txt")
  configure_file("${PROJECT_SOURCE_DIR}/licences/fonts/${family}.txt" "${licence}" COPYONLY)
  install(FILES "${licence}" DESTINATION share/warpbook/fonts)
endforeach()

add_custom_target(warpbook_fonts ALL DEPENDS ${fonts})
add_dependencies(product warpbook_fonts)
install(FILES ${fonts} DESTINATION share/warpbook/fonts)
