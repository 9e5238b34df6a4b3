add_library(warpbook_base STATIC
  demangle.cpp file_lock.cpp files.cpp layout.cpp loader.cpp numbers.cpp slot_cache.cpp
  unicode.cpp wire.cpp words.cpp)
target_link_libraries(warpbook_base PUBLIC ${CMAKE_DL_LIBS})
