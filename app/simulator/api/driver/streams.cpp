// The driver API: streams and events.
#include "simulator/api/streams/streams.hpp"
#include "simulator/api/entry/entry.hpp"

using namespace warpbook::simulator;

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return enter(Needs::Context,
               [&](Device& device) { return createStream(device, stream, flags, 0); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  return enter(Needs::Context,
               [&](Device& device) { return createStream(device, stream, flags, priority); });
}

CUresult cuStreamDestroy(CUstream stream) {
  return enter(Needs::Context, [&](Device& device) { return destroyStream(device, stream); });
}

CUresult cuCtxGetStreamPriorityRange(int* lowest, int* highest) {
  return enter(Needs::Context, [&](Device&) { return getPriorityRange(lowest, highest); });
}

CUresult cuStreamGetPriority(CUstream stream, int* priority) {
  return enter(Needs::Context, [&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream& found) {
      return answer(priority, found.priority);
    });
  });
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* flags) {
  return enter(Needs::Context, [&](Device& device) {
    return withStream(device, stream,
                      [&](CUstream, const Stream& found) { return answer(flags, found.flags); });
  });
}

CUresult cuStreamGetId(CUstream stream, unsigned long long* id) {
  return enter(Needs::Context, [&](Device& device) {
    return withStream(device, stream,
                      [&](CUstream key, const Stream&) { return answer(id, toAddress(key)); });
  });
}

CUresult cuStreamGetDevice(CUstream stream, CUdevice* ordinal) {
  return enter(Needs::Context, [&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream&) { return answer(ordinal, 0); });
  });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  return enter(Needs::Context, [&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream& found) {
      return answer(context, found.context != nullptr ? found.context : currentContext());
    });
  });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return enter(Needs::Context, [&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream&) {
      return answer(status, CU_STREAM_CAPTURE_STATUS_NONE);
    });
  });
}

CUresult cuStreamQuery(CUstream stream) {
  return enter(Needs::Context, [&](Device& device) { return queryStream(device, stream); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return enter(Needs::Context, [&](Device& device) { return waitForStream(device, stream); });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return enter(Needs::Context,
               [&](Device& device) { return makeStreamWait(device, stream, event, flags); });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* data) {
  return enter(Needs::Context, [&](Device& device) {
    if (function == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return addHostFunction(device, stream, [=] { function(data); });
  });
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback function, void* data,
                             unsigned flags) {
  return enter(Needs::Context, [&](Device& device) {
    if (function == nullptr || flags != 0) return CUDA_ERROR_INVALID_VALUE;
    return addHostFunction(device, stream, [=] { function(stream, CUDA_SUCCESS, data); });
  });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return enter(Needs::Context, [&](Device& device) { return createEvent(device, event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return enter(Needs::Context, [&](Device& device) { return destroyEvent(device, event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return enter(Needs::Context, [&](Device& device) { return recordEvent(device, event, stream); });
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned /*flags*/) {
  return enter(Needs::Context, [&](Device& device) { return recordEvent(device, event, stream); });
}

CUresult cuEventQuery(CUevent event) {
  return enter(Needs::Context, [&](Device& device) { return queryEvent(device, event); });
}

CUresult cuEventSynchronize(CUevent event) {
  return enter(Needs::Context, [&](Device& device) { return waitForEvent(device, event); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return enter(Needs::Context,
               [&](Device& device) { return getElapsedTime(device, milliseconds, start, end); });
}
