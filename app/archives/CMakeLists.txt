find_package(Iconv REQUIRED)

# The shared libarchive also loads an XML library and 33 MB of Unicode tables, for a format that is
# not read here. The static one needs only these.
find_library(ARCHIVE NAMES libarchive.a REQUIRED)
foreach(name bz2 crypto z zstd)
  find_library(ARCHIVE_${name} ${name} REQUIRED)
  list(APPEND ARCHIVE ${ARCHIVE_${name}})
endforeach()
find_library(ARCHIVE_lzma NAMES lzma liblzma.so.5 REQUIRED)

warpbook_library(warpbook_archives
  SOURCES unpacking.cpp zipping.cpp
  PUBLIC warpbook_base warpbook_report
  PRIVATE warpbook_text ${ARCHIVE} ${ARCHIVE_lzma} Iconv::Iconv)
