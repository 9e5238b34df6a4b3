// Makes the driver behind it an old one, which runs the CUDA in OLDER_DRIVER_VERSION and refuses
// all PTX. The simulator runs no machine code, so in its place it gets the PTX that was last
// refused.
#include <cuda.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

#define BEHIND(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, QUOTED(function)))
#define QUOTED(function) #function

namespace {

std::string lastRefused;

bool refuses(const void* image) {
  if (std::strstr(static_cast<const char*>(image), ".version") == nullptr) return false;
  lastRefused = static_cast<const char*>(image);
  return true;
}

void* runnable(const void* image) {
  const bool simulated = dlsym(RTLD_DEFAULT, "warpbookSimulatorBeginRun") != nullptr;
  const bool isCubin = std::memcmp(image, "\177ELF", 4) == 0;
  return simulated && isCubin ? lastRefused.data() : const_cast<void*>(image);
}

}  // namespace

CUresult cuDriverGetVersion(int* version) {
  const char* chosen = std::getenv("OLDER_DRIVER_VERSION");
  *version = chosen != nullptr ? static_cast<int>(std::strtol(chosen, nullptr, 10))
                               : CUDA_VERSION / 1000 * 1000;
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  if (refuses(image)) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  return BEHIND(cuModuleLoadData)(module, runnable(image));
}

CUresult cuModuleLoad(CUmodule* module, const char* file) {
  std::string text;
  std::getline(std::ifstream(file), text, '\0');
  if (refuses(text.c_str())) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  return BEHIND(cuModuleLoad)(module, file);
}

// It passes no option on, so a log can only have come from ptxas.
CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count,
                            CUjit_option* names, void** values) {
  for (unsigned index = 0; index < count; ++index) {
    if (names[index] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES) values[index] = nullptr;
  }
  if (refuses(image)) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  return BEHIND(cuModuleLoadData)(module, runnable(image));
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* image, CUjit_option* names,
                           void** values, unsigned count, CUlibraryOption* libraryNames,
                           void** libraryValues, unsigned libraryCount) {
  if (refuses(image)) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  return BEHIND(cuLibraryLoadData)(library, runnable(image), names, values, count, libraryNames,
                                   libraryValues, libraryCount);
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes,
                       const char* name, unsigned count, CUjit_option* names, void** values) {
  if (refuses(data)) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  if (runnable(data) != data) {
    type = CU_JIT_INPUT_PTX;
    bytes = lastRefused.size() + 1;
  }
  return BEHIND(cuLinkAddData)(link, type, runnable(data), bytes, name, count, names, values);
}
