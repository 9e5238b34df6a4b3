// NVIDIA's libraries beyond the runtime, the driver and NVRTC.
#pragma once

#include <array>
#include <string_view>

namespace warpbook::toolchain {

struct Library {
  std::string_view name;
  std::string_view stem;     // how its file, its headers and its functions begin
  std::string_view package;  // of conda-forge; a simulated library's headers are there already
  bool isSimulated = false;
};

inline constexpr auto kLibraries = std::to_array<Library>({
    {"cuBLAS", "cublas", "libcublas", true},
    {"cuFFT", "cufft", "libcufft-dev"},
    {"cuRAND", "curand", "libcurand", true},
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
