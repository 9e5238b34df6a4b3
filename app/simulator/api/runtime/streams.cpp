// The runtime API: streams and events.
#include "simulator/api/streams/streams.hpp"
#include "simulator/api/runtime/entry.hpp"

using namespace warpbook::simulator;

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return inContext([&](Device& device) { return createStream(device, stream, 0, 0); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return inContext([&](Device& device) { return createStream(device, stream, flags, 0); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return inContext([&](Device& device) { return createStream(device, stream, flags, priority); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return inContext([&](Device& device) { return destroyStream(device, stream); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* lowest, int* highest) {
  return inContext([&](Device&) { return getPriorityRange(lowest, highest); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return inContext([&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream& found) {
      return answer(priority, found.priority);
    });
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return inContext([&](Device& device) {
    return withStream(device, stream,
                      [&](CUstream, const Stream& found) { return answer(flags, found.flags); });
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return inContext([&](Device& device) {
    return withStream(device, stream,
                      [&](CUstream key, const Stream&) { return answer(id, toAddress(key)); });
  });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* ordinal) {
  return inContext([&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream&) { return answer(ordinal, 0); });
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
  return inContext(
      [&](Device& device) { return setStreamAttribute(device, stream, attribute, value); });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value) {
  return inContext(
      [&](Device& device) { return getStreamAttribute(device, stream, attribute, value); });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return inContext([&](Device& device) { return copyStreamAttributes(device, to, from); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return inContext([&](Device& device) { return queryStream(device, stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return inContext([&](Device& device) { return waitForStream(device, stream); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return inContext([&](Device& device) { return makeStreamWait(device, stream, event, flags); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return inContext([&](Device& device) {
    if (function == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return addHostFunction(device, stream, [=] { function(data); });
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data,
                                  unsigned flags) {
  return inContext([&](Device& device) {
    if (function == nullptr || flags != 0) return CUDA_ERROR_INVALID_VALUE;
    return addHostFunction(device, stream, [=] { function(stream, cudaSuccess, data); });
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return inContext([&](Device& device) { return createEvent(device, event, 0); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return inContext([&](Device& device) { return createEvent(device, event, flags); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return inContext([&](Device& device) { return destroyEvent(device, event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return inContext([&](Device& device) { return recordEvent(device, event, stream); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return inContext([&](Device& device) { return recordEvent(device, event, stream, flags); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return inContext([&](Device& device) { return queryEvent(device, event); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return inContext([&](Device& device) { return waitForEvent(device, event); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return inContext(
      [&](Device& device) { return getElapsedTime(device, milliseconds, start, end); });
}
