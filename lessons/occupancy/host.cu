// Blocks that mostly wait for memory, and note when and where they
// ran. The pictures are drawn from those notes.
#include <cuda_runtime.h>

#include "kernels/occupancy/many_walks.cu"
#include "kernels/occupancy/one_walk.cu"
#include "kit/kit.hpp"
#include "lessons/common/device_array.cuh"
#include "picture.hpp"
#include "problem.hpp"

static int ask(cudaDeviceAttr attribute) {
  int value = 0;
  CHECK(cudaDeviceGetAttribute(&value, attribute, kit::device()));
  return value;
}

void lesson() {
  const int block = kit::number("block");
  const int hops = kit::number("hops");
  const std::string variant = kit::choice("variant");

  auto* kernel = singleWalk;
  if (variant == "4-walks") kernel = fourWalks;
  if (variant == "64-walks") kernel = manyWalks;
  if (variant == "64-bounded") kernel = boundedWalks;
  const int walks = std::stoi(variant);

  // Set aside for each block, although no kernel here touches it.
  const size_t sharedBytes = size_t{1024} * kit::number("shared_kib");

  CHECK(cudaSetDevice(kit::device()));
  const int sms = ask(cudaDevAttrMultiProcessorCount);
  const int grid = sms * kit::number("per_sm") + kit::number("extra");
  const size_t threads = static_cast<size_t>(grid) * block;

  // How many such blocks fit on one SM. A wave is sms * room.
  int room = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &room, kernel, block, sharedBytes));

  const std::vector<unsigned> table = makeTable();
  const size_t endBytes = threads * sizeof(unsigned);
  const size_t stampBytes = grid * sizeof(BlockStamp);
  const DeviceArray<unsigned> next(kPlaces);
  const DeviceArray<unsigned> ends(threads);
  const DeviceArray<BlockStamp> stamps(grid);
  CHECK(cudaMemcpy(next.data(), table.data(),
                   kPlaces * sizeof(unsigned), cudaMemcpyHostToDevice));
  CHECK(cudaMemset(ends.data(), kit::kPoison, endBytes));
  CHECK(cudaMemset(stamps.data(), kit::kPoison, stampBytes));

  const auto launch = [&] {
    kernel<<<grid, block, sharedBytes>>>(next.data(), ends.data(), hops,
                                         stamps.data());
    CHECK(cudaGetLastError());
  };
  launch();
  CHECK(cudaDeviceSynchronize());

  std::vector<unsigned> answer(threads);
  CHECK(cudaMemcpy(answer.data(), ends.data(), endBytes,
                   cudaMemcpyDeviceToHost));
  if (!kit::verify("ends", answer,
                   endsOnHost(table, threads, walks, hops))) {
    return;
  }

  // The repeats write new stamps, with the caches warm.
  kit::timeKernel(launch);
  std::vector<BlockStamp> clocks(grid);
  CHECK(cudaMemcpy(clocks.data(), stamps.data(), stampBytes,
                   cudaMemcpyDeviceToHost));

  cudaFuncAttributes compiled{};
  CHECK(cudaFuncGetAttributes(&compiled, kernel));
  Shape shape;
  shape.sms = sms;
  shape.room = room;
  shape.hops = hops;
  shape.walks = walks;
  shape.warps = (block + 31) / 32;
  shape.registers = compiled.numRegs;
  shape.sharedBytes =
      static_cast<int>(sharedBytes + compiled.sharedSizeBytes) +
      ask(cudaDevAttrReservedSharedMemoryPerBlock);
  shape.smWarps = ask(cudaDevAttrMaxThreadsPerMultiProcessor) / 32;
  shape.smRegisters = ask(cudaDevAttrMaxRegistersPerMultiprocessor);
  shape.smSharedBytes =
      ask(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  shape.smBlocks = ask(cudaDevAttrMaxBlocksPerMultiprocessor);
  Residents(clocks, shape).show();
}

int main() { return kit::serve(lesson); }
