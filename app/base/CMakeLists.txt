warpbook_library(warpbook_base
  SOURCES cbor.cpp demangle.cpp file_lock.cpp files.cpp free_memory.cpp layout.cpp loader.cpp
    new_folder.cpp numbers.cpp readable_name.cpp slot_cache.cpp spawn.cpp words.cpp writing.cpp
  PUBLIC warpbook_report nlohmann_json::nlohmann_json
  PRIVATE ${CMAKE_DL_LIBS})
