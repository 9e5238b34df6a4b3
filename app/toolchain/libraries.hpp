// NVIDIA's libraries beyond the runtime, the driver and NVRTC. The simulator runs none of them.
#pragma once

#include <array>
#include <string_view>

namespace warpbook::toolchain {

struct Library {
  std::string_view name;
  std::string_view stem;     // how its file, its headers and its functions begin
  std::string_view package;  // of conda-forge
};

inline constexpr auto kLibraries = std::to_array<Library>({
    {"cuBLAS", "cublas", "libcublas-dev"},
    {"cuFFT", "cufft", "libcufft-dev"},
    {"cuRAND", "curand", "libcurand-dev"},
    {"cuSPARSE", "cusparse", "libcusparse-dev"},
    {"cuSOLVER", "cusolver", "libcusolver-dev"},
    {"cuDNN", "cudnn", "cudnn"},
    {"NPP", "npp", "libnpp-dev"},
    {"nvJPEG", "nvjpeg", "libnvjpeg-dev"},
    {"nvJitLink", "nvJitLink", "libnvjitlink-dev"},
    {"NCCL", "nccl", "nccl"},
    {"NVML", "nvml", "cuda-nvml-dev"},
});

}  // namespace warpbook::toolchain
