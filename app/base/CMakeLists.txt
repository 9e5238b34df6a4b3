warpbook_library(warpbook_base
  SOURCES demangle.cpp file_lock.cpp files.cpp layout.cpp loader.cpp new_folder.cpp
    numbers.cpp slot_cache.cpp spawn.cpp wire.cpp words.cpp writing.cpp
  PUBLIC warpbook_report nlohmann_json::nlohmann_json
  PRIVATE ${CMAKE_DL_LIBS})
