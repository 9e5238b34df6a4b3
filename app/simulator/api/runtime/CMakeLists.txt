set(soname libcudart.so.${CUDAToolkit_VERSION_MAJOR})
simulator_cuda_library(warpbook_cudart runtime ${soname}
  SOURCES copies.cpp copying.cpp devices.cpp graph_nodes.cpp graphs.cpp kernels.cpp memory.cpp
    streams.cpp textures.cpp
  PRIVATE warpbook_simulator warpbook_base ${CMAKE_DL_LIBS})
warpbook_export_only(warpbook_cudart ${soname} "cuda*; __cuda*")
