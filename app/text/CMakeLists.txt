find_package(Iconv REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(utf8proc REQUIRED)

# Apart from base, which is also loaded into CUDA programs and must not need these libraries.
warpbook_library(warpbook_text
  SOURCES diff.cpp encoding.cpp source_text.cpp toml_file.cpp unicode.cpp
  PUBLIC warpbook_base warpbook_report tomlplusplus::tomlplusplus
  PRIVATE Iconv::Iconv utf8proc::utf8proc)
