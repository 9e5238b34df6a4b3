#include "simulator/api/calls/status_text.hpp"

#include <cuda.h>
#include <driver_types.h>

#include <span>
#include <utility>

namespace warpbook::simulator {
namespace {

using Entry = std::pair<int, const char*>;

constexpr Entry kRuntimeNames[] = {
#include "runtime_statuses.inc"
};

constexpr Entry kDriverNames[] = {
#include "driver_statuses.inc"
};

constexpr Entry kTexts[] = {
    {cudaSuccess, "no error"},
    {cudaErrorInvalidValue, "invalid argument"},
    {cudaErrorMemoryAllocation, "out of memory"},
    {cudaErrorInitializationError, "initialization error"},
    {cudaErrorInvalidConfiguration, "invalid configuration argument"},
    {cudaErrorInvalidPitchValue, "invalid pitch argument"},
    {cudaErrorInvalidSymbol, "invalid device symbol"},
    {cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"},
    {cudaErrorMissingConfiguration, "__global__ function call is not configured"},
    {cudaErrorInvalidDeviceFunction, "invalid device function"},
    {cudaErrorNoDevice, "no CUDA-capable device is detected"},
    {cudaErrorInvalidDevice, "invalid device ordinal"},
    {cudaErrorInvalidKernelImage, "device kernel image is invalid"},
    {cudaErrorDeviceUninitialized, "invalid device context"},
    {cudaErrorNoKernelImageForDevice, "no kernel image is available for execution on the device"},
    {cudaErrorUnsupportedLimit, "limit is not supported on this architecture"},
    {cudaErrorInvalidPtx, "a PTX JIT compilation failed"},
    {cudaErrorUnsupportedPtxVersion,
     "the provided PTX was compiled with an unsupported toolchain."},
    {cudaErrorFileNotFound, "file not found"},
    {cudaErrorInvalidResourceHandle, "invalid resource handle"},
    {cudaErrorSymbolNotFound, "named symbol not found"},
    {cudaErrorNotReady, "device not ready"},
    {cudaErrorIllegalAddress, "an illegal memory access was encountered"},
    {cudaErrorLaunchOutOfResources, "too many resources requested for launch"},
    {cudaErrorLaunchTimeout, "the launch timed out and was terminated"},
    {cudaErrorPeerAccessNotEnabled, "peer access has not been enabled"},
    {cudaErrorContextIsDestroyed, "context is destroyed"},
    {cudaErrorAssert, "device-side assert triggered"},
    {cudaErrorHostMemoryAlreadyRegistered,
     "part or all of the requested memory range is already mapped"},
    {cudaErrorHostMemoryNotRegistered, "pointer does not correspond to a registered memory region"},
    {cudaErrorMisalignedAddress, "misaligned address"},
    {cudaErrorLaunchFailure, "unspecified launch failure"},
    {cudaErrorNotPermitted, "operation not permitted"},
    {cudaErrorNotSupported, "operation not supported"},
};

const char* lookUp(std::span<const Entry> entries, int status) {
  for (const auto& [known, text] : entries) {
    if (known == status) return text;
  }
  return nullptr;
}

}  // namespace

const char* findStatusName(int status, bool inRuntime) {
  return inRuntime ? lookUp(kRuntimeNames, status) : lookUp(kDriverNames, status);
}

const char* statusName(int status, bool inRuntime) {
  const char* name = findStatusName(status, inRuntime);
  return name != nullptr ? name : "unrecognized error code";
}

const char* describeStatus(int status, bool inRuntime) {
  const char* text = lookUp(kTexts, status);
  return text != nullptr ? text : statusName(status, inRuntime);
}

}  // namespace warpbook::simulator
