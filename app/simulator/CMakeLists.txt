set(CMAKE_UNITY_BUILD OFF)
include_directories("${PROJECT_SOURCE_DIR}/app")

# The interpreter. It knows nothing of CUDA's API, and the tests link it directly.
add_library(warpbook_machine OBJECT)
target_include_directories(warpbook_machine SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(warpbook_machine PRIVATE
  warpbook_base warpbook_report nlohmann_json::nlohmann_json Threads::Threads)
target_compile_options(warpbook_machine PRIVATE
  # A register is read as whatever type an instruction names.
  -fno-strict-aliasing
  # A multiply and an add must round twice unless the PTX says fma.
  -ffp-contract=off
  -fno-math-errno -fno-trapping-math -fno-semantic-interposition
  # GCC inlines into a handler's AVX2 copy only from this baseline, and conda sets another.
  -march=x86-64 -mtune=generic)
target_precompile_headers(warpbook_machine PRIVATE ../../cmake/standard_headers.hpp)

foreach(folder ptx machine machine/instructions observers checks trace api)
  add_subdirectory(${folder})
endforeach()
