// Mistakes in single calls, and correct code that looks like them.
#pragma once

#include "scenario.cuh"

__constant__ int table[4];
static int host[kCount];

__global__ void __launch_bounds__(32) narrow(int* values) { values[threadIdx.x] = 1; }
__global__ void greet() { printf("hello from the device\n"); }

SCENARIO(gridRoundsToZero) {
  int* values = nullptr;
  cudaMalloc(&values, kBytes);
  // finds invalid-launch: a grid of 0 blocks
  number<<<kCount / 256, 256>>>(values);
  cudaGetLastError();
  const Array other;
  copy<<<1, kCount>>>(other, values);
  cudaMemcpy(host, values, kBytes, cudaMemcpyDeviceToHost);
  cudaFree(values);
}

SCENARIO(blockTooDeep) {
  // finds invalid-launch: 128 threads along z, and the limit is 64
  number<<<1, dim3(1, 1, 128)>>>(Array());
}

SCENARIO(beyondLaunchBounds) {
  // finds invalid-launch: __launch_bounds__ allow 32
  narrow<<<1, kCount>>>(Array());
}

SCENARIO(addressOfDevicePointer) {
  Array array;
  // finds invalid-copy: Remove the &
  cudaMemcpy(&array.values, host, kBytes, cudaMemcpyHostToDevice);
}

SCENARIO(addressOfHostPointer) {
  int* values = nullptr;
  int* result = host;
  cudaMalloc(&values, 1 << 20);
  // finds invalid-copy: the pointer and not its address
  cudaMemcpy(&result, values, 2048, cudaMemcpyDeviceToHost);
  cudaFree(values);
}

SCENARIO(hostSizedInElements) {
  void* result = std::malloc(kCount);
  // finds invalid-copy: moves 256 bytes, but the host's array has room for only about 72
  cudaMemcpy(result, Array(), kBytes, cudaMemcpyDeviceToHost);
}

SCENARIO(largeHostArrayTooSmall) {
  int* values = nullptr;
  cudaMalloc(&values, 4 << 20);
  // finds invalid-copy: the host's array has room
  cudaMemcpy(values, std::malloc(1 << 20), 4 << 20, cudaMemcpyHostToDevice);
  cudaFree(values);
}

SCENARIO(dataThatLooksLikeAHeader) {
  auto* words = new long[kCount]{0, 33};
  cudaMemcpy(Array(), words + 2, kBytes, cudaMemcpyHostToDevice);
}

SCENARIO(offsetInBytes) {
  const Array array;
  // finds invalid-copy: writes 128 bytes from byte 512 of
  cudaMemcpy(array + kBytes / 2, host, kBytes / 2, cudaMemcpyHostToDevice);
}

SCENARIO(bothOnDevice) {
  // finds invalid-copy: Use cudaMemcpyDeviceToDevice
  cudaMemcpy(Array(), Array(), kBytes, cudaMemcpyHostToDevice);
}

SCENARIO(pitchInElements) {
  // finds invalid-copy: rows of 32 bytes, but a pitch of only 8
  cudaMemcpy2D(Array(), 32, host, 8, 32, 8, cudaMemcpyHostToDevice);
}

SCENARIO(variableWithPlainCopy) {
  // finds invalid-copy: the device variable table
  cudaMemcpy(table, host, sizeof table, cudaMemcpyHostToDevice);
}

SCENARIO(variableTooSmall) {
  // finds invalid-copy: of table, which has only 16
  cudaMemcpyToSymbol(table, host, kBytes);
}

SCENARIO(copyAfterFree) {
  int* values = nullptr;
  cudaMalloc(&values, kBytes);
  cudaFree(values);  // other
  // finds use-after-free: cudaMemcpy uses values (calls.cuh:
  cudaMemcpy(host, values, kBytes, cudaMemcpyDeviceToHost);
}

SCENARIO(unwrittenAfterMoving) {
  int* fresh = nullptr;
  const Array array;
  cudaMalloc(&fresh, kBytes);
  cudaMemcpy(array + 8, fresh, 32, cudaMemcpyDeviceToDevice);
  cudaMemcpy(host, array, kBytes, cudaMemcpyDeviceToHost);
  // warns uninitialized-read: copies 32 bytes
  cudaMemcpy(host, array + 8, 32, cudaMemcpyDeviceToHost);
  cudaFree(fresh);
}

SCENARIO(freeInterior) {
  int* values = nullptr;
  cudaMalloc(&values, kBytes);
  // finds invalid-pointer: byte 12 of values
  cudaFree(values + 3);
}

SCENARIO(freeHostArray) {
  // finds invalid-pointer: CUDA did not allocate
  cudaFree(host);
}

SCENARIO(freePinnedAsDevice) {
  int* pinned = nullptr;
  cudaMallocHost(&pinned, kBytes);
  // finds invalid-pointer: Use cudaFreeHost
  cudaFree(pinned);
}

SCENARIO(freeAfterReset) {
  int* values = nullptr;
  cudaMalloc(&values, kBytes);
  cudaDeviceReset();  // other
  // finds double-free: has been freed already
  cudaFree(values);
}

SCENARIO(plainFree) {
  int* values = nullptr;
  cudaMallocManaged(&values, kBytes);
  // finds invalid-pointer: to free or delete
  std::free(values);
}

SCENARIO(hostReadsDevice) {
  const Array array;
  // finds invalid-pointer: which is device memory
  std::printf("%d\n", array[3]);
}

SCENARIO(hostReadsFreed) {
  int* values = nullptr;
  cudaMallocManaged(&values, kBytes);
  cudaFree(values);  // other
  // finds use-after-free: Host code reads or writes values
  std::printf("%d\n", values[0]);
}

SCENARIO(negativeSize) {
  int* values = nullptr;
  // finds api-error: A negative or overflowed int
  cudaMalloc(&values, (host[0] - kCount) * sizeof(int));
  cudaMemcpy(values, host, kBytes, cudaMemcpyHostToDevice);
  number<<<1, kCount>>>(values);
  cudaMemcpy(host, values, kBytes, cudaMemcpyDeviceToHost);
}

SCENARIO(forgottenInit) {
  CUdevice device = 0;
  CUdeviceptr values = 0;
  // finds api-error: Call cuInit(0)
  cuDeviceGet(&device, 0);
  cuMemAlloc(&values, kBytes);
  cuMemFree(values);
}

SCENARIO(destroyedStream) {
  const Streams streams;
  cudaStreamDestroy(streams.first);
  // finds api-error: cudaStreamSynchronize failed with cudaErrorInvalidResourceHandle
  cudaStreamSynchronize(streams.first);
}

SCENARIO(leakPinned) {
  int* pinned = nullptr;
  // warns leak: Call cudaFreeHost
  cudaMallocHost(&pinned, kBytes);
}

SCENARIO(resetFreesAll) {
  int* values = nullptr;
  cudaMalloc(&values, kBytes);
  cudaDeviceReset();
}

SCENARIO(destructorFrees) { static const Array lasting; }

SCENARIO(questionsAreNotMistakes) {
  const Array array;
  unsigned type = 0;
  number<<<1, kCount>>>(array);
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
  }
  cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CUdeviceptr(host));
}

// The mistake is on the kernel's line.
SCENARIO(neverAwaited) { number<<<1, 1>>>(nullptr); }

// The second greeting is never waited for.
SCENARIO(printsInOrder) {
  greet<<<1, 1>>>();
  std::puts("launched");
  cudaDeviceSynchronize();
  std::puts("finished");
  greet<<<1, 1>>>();
}

// Never touched.
SCENARIO(threeGibibytes) {
  void* values = nullptr;
  std::puts(cudaGetErrorName(cudaMallocManaged(&values, std::size_t{3} << 30)));
  cudaFree(values);
}

SCENARIO(hostWritesJustPastManaged) {
  int* values = nullptr;
  // finds out-of-bounds: has written byte 256
  cudaMallocManaged(&values, kBytes);
  for (int index = 0; index <= kCount; ++index)
    values[index] = 0;
  cudaFree(values);
}

SCENARIO(freeAddressOfPointer) {
  Array array;
  // finds invalid-pointer: Remove the &
  cudaFree(&array.values);
}

SCENARIO(hostArrayAsDeviceEnd) {
  int other[kCount];
  // finds invalid-copy: was given the host's variable other
  cudaMemcpy(other, host, kBytes, cudaMemcpyHostToDevice);
}

SCENARIO(deviceSizedInElements) {
  int* values = nullptr;
  cudaMalloc(&values, kCount);
  // finds invalid-copy: give the allocation its size in bytes
  cudaMemcpy(values, host, kBytes, cudaMemcpyHostToDevice);
  cudaFree(values);
}

SCENARIO(outputNeverAwaited) {
  // warns lost-output: greet printed something
  greet<<<1, 1>>>();
}
