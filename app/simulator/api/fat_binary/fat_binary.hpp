// Finds the PTX in a fat binary, the container in which nvcc embeds device code, and in a cubin.
// NVIDIA does not document the layout: it is as observed with CUDA 12.9 and 13.0.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::simulator {

// What an Unsupported from here says.
inline constexpr const char* kMachineCode = "cubin";
inline constexpr const char* kCompressedCode = "nvcc --compress-mode";

// The extent of a module image, which CUDA's calls pass with no size: a fat binary (nvcc's wrapper
// around one is removed), a cubin, or else text up to its terminating zero.
std::string_view imageAt(const void* image);
// The same, but the wrapper of a program built with -rdc=true gives an image for each file.
std::vector<std::string_view> imagesAt(const void* image);

bool isFatBinary(std::string_view image);
bool isCubin(std::string_view image);

// The newest PTX that a card of this capability (90 for sm_90) can run; nothing if the container
// is damaged or has code for newer cards only. Throws Unsupported if the only code that would do
// is machine code, or is compressed and the system has no library for that.
std::optional<std::string> ptxInFatBinary(std::string_view image, int capability);

// A cubin has no PTX of its own. This adds some in a section that other tools ignore, so that it
// goes wherever the bytes do. The cubin may be empty.
std::string cubinWithPtx(std::string_view cubin, const std::vector<std::string>& texts);
// Throws Unsupported for any other cubin.
std::vector<std::string> ptxInCubin(std::string_view image);

}  // namespace warpbook::simulator
