add_library(warpbook_base STATIC
  demangle.cpp file_lock.cpp files.cpp layout.cpp loader.cpp new_folder.cpp numbers.cpp slot_cache.cpp
  unicode.cpp wire.cpp words.cpp writing.cpp)
target_link_libraries(warpbook_base PUBLIC ${CMAKE_DL_LIBS})

# Apart from the rest, which is also loaded into CUDA programs and must not need iconv.
find_package(Iconv REQUIRED)
add_library(warpbook_text STATIC encoding.cpp source_text.cpp)
target_link_libraries(warpbook_text PUBLIC warpbook_base PRIVATE Iconv::Iconv)
