#include "simulator/api/runtime/copying.hpp"

#include "simulator/api/kernels/registration.hpp"
#include "simulator/api/memory/textures.hpp"

namespace warpbook::simulator {

// With an array at either end, the width counts its texels and not bytes.
CUresult describeBox(const Device& device, const cudaMemcpy3DParms* box, Copy& copy) {
  if (box == nullptr) return CUDA_ERROR_INVALID_VALUE;
  std::size_t texelBytes = 1;
  for (cudaArray_t handle : {box->srcArray, box->dstArray}) {
    TexelArray array;
    if (handle == nullptr) continue;
    if (const CUresult status = findArray(device, asArray(handle), array)) return status;
    texelBytes = array.texels.format.bytes();
  }
  copy = {.extent = {box->extent.width * texelBytes, box->extent.height, box->extent.depth},
          .kind = box->kind};
  const auto describe = [&](cudaArray_t array, cudaPitchedPtr pitched, cudaPos place, End& end) {
    if (array != nullptr)
      return endInArray(device, asArray(array), {place.x * texelBytes, place.y, place.z},
                        copy.extent, end);
    return answer(&end, End{pitched.ptr, Side::Any, pitched.pitch, pitched.ysize}.at(
                            place.x, place.y, place.z));
  };
  if (const CUresult status = describe(box->dstArray, box->dstPtr, box->dstPos, copy.to))
    return status;
  return describe(box->srcArray, box->srcPtr, box->srcPos, copy.from);
}

CUresult describeSymbolCopy(Device& device, const void* symbol, std::size_t offset, bool toSymbol,
                            Copy& copy) {
  Region variable;
  if (const CUresult status = resolveSymbol(device, symbol, variable)) return status;
  (toSymbol ? copy.to : copy.from) = End{toPointer(variable.start + offset), Side::Device};
  return CUDA_SUCCESS;
}

// An end that is already known to be on the device is a symbol or an array.
CUresult applyDirection(Copy& copy) {
  const CUresult wrong = runtimeStatus(cudaErrorInvalidMemcpyDirection);
  const cudaMemcpyKind kind = copy.kind;
  if (kind == cudaMemcpyDefault) {
    copy.to.side = copy.from.side = Side::Any;
    return CUDA_SUCCESS;
  }
  const bool toDevice = kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyHostToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDeviceToHost;
  if ((copy.to.side == Side::Device && !toDevice) ||
      (copy.from.side == Side::Device && !fromDevice)) {
    const char* wanted =
        copy.to.side == Side::Device ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost";
    return reportMistake(
        {FindingKind::InvalidCopy, {"api.symbol_direction", {Call::name(), wanted}}}, wrong);
  }
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault)
    return reportMistake({FindingKind::InvalidCopy, {"api.copy_no_direction", {Call::name()}}},
                         wrong);
  copy.to.side = toDevice ? Side::Device : Side::Host;
  copy.from.side = fromDevice ? Side::Device : Side::Host;
  return CUDA_SUCCESS;
}

CUresult submitCopy(Device& device, Copy copy, Queue queue) {
  if (const CUresult status = applyDirection(copy)) return status;
  return copyMemory(device, copy.to, copy.from, copy.extent, queue);
}

}  // namespace warpbook::simulator
