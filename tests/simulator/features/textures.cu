// Textures and surfaces: every kind of storage, address mode and filter.
#include <cuda_fp16.h>

#include "recorded.cuh"

namespace {

constexpr int kFetches = 1024;
constexpr int kWidth = 13;
constexpr int kHeight = 8;
constexpr int kDepth = 6;
const char* const kModeNames[] = {"wrap", "clamp", "mirror", "border"};

Random numbers;

enum class Shape { Line, Plane, Volume, Lines, Planes, Cube, Gather };
const char* const kShapeNames[] = {"1D", "2D", "3D", "1D layers", "2D layers", "cube", "gather"};

template <class Value>
__global__ void fetchAt(cudaTextureObject_t texture, Shape shape, const float* places, Value* out) {
  const unsigned own = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = places[3 * own];
  const float y = places[3 * own + 1];
  const float z = places[3 * own + 2];
  const int layer = static_cast<int>(own % (kDepth + 1));
  if (shape == Shape::Line) out[own] = tex1D<Value>(texture, x);
  if (shape == Shape::Plane) out[own] = tex2D<Value>(texture, x, y);
  if (shape == Shape::Volume) out[own] = tex3D<Value>(texture, x, y, z);
  if (shape == Shape::Lines) out[own] = tex1DLayered<Value>(texture, x, layer);
  if (shape == Shape::Planes) out[own] = tex2DLayered<Value>(texture, x, y, layer);
  if (shape == Shape::Cube) out[own] = texCubemap<Value>(texture, x, y, z);
  if (shape == Shape::Gather) out[own] = tex2Dgather<Value>(texture, x, y, 1);
}

template <class Value>
__global__ void fetchByIndex(cudaTextureObject_t texture, Value* out) {
  out[threadIdx.x] = tex1Dfetch<Value>(texture, static_cast<int>(threadIdx.x) - 4);
}

struct Storage {
  Shape shape;
  cudaExtent extent;
  unsigned flags;
};
constexpr Storage kStorages[] = {
    {Shape::Line, {kWidth, 0, 0}, 0},
    {Shape::Plane, {kWidth, kHeight, 0}, 0},
    {Shape::Volume, {kWidth, kHeight, kDepth}, 0},
    {Shape::Lines, {kWidth, 0, kDepth}, cudaArrayLayered},
    {Shape::Planes, {kWidth, kHeight, kDepth}, cudaArrayLayered},
    {Shape::Cube, {kHeight, kHeight, 6}, cudaArrayCubemap},
    {Shape::Gather, {kWidth, kHeight, 0}, cudaArrayTextureGather},
};

template <class Texel>
cudaArray_t filledArray(const Storage& storage, const cudaChannelFormatDesc& format,
                        std::vector<Texel> channels) {
  cudaArray_t array = nullptr;
  MUST(cudaMalloc3DArray(&array, &format, storage.extent, storage.flags));
  const auto [width, height, depth] = storage.extent;
  cudaMemcpy3DParms copy{};
  copy.extent = {width, height > 0 ? height : 1, depth > 0 ? depth : 1};
  const std::size_t texelBytes = (format.x + format.y + format.z + format.w) / 8;
  copy.srcPtr = {channels.data(), width * texelBytes, width, copy.extent.height};
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  MUST(cudaMemcpy3D(&copy));
  return array;
}

cudaResourceDesc resourceOf(cudaArray_t array) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

cudaTextureDesc samplerOf(int mode, bool isLinear, bool isNormalised, bool readsFractions) {
  cudaTextureDesc sampler{};
  for (cudaTextureAddressMode& ofAxis : sampler.addressMode) {
    ofAxis = static_cast<cudaTextureAddressMode>(mode);
  }
  sampler.filterMode = isLinear ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.normalizedCoords = isNormalised ? 1 : 0;
  sampler.readMode = readsFractions ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  return sampler;
}

template <class Value>
std::vector<std::uint32_t> fetched(const cudaResourceDesc& resource, const cudaTextureDesc& sampler,
                                   Shape shape) {
  cudaTextureObject_t texture = 0;
  MUST(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
  const float reach = sampler.normalizedCoords != 0 ? 1 : kHeight;
  const OnDevice<float> places(valuesOf<float>(std::size_t{3} * kFetches, [&](std::size_t) {
    return shape == Shape::Cube ? numbers.between(-1, 1) : numbers.between(-reach, 2 * reach);
  }));
  const OnDevice<std::uint32_t> out(kFetches * sizeof(Value) / sizeof(std::uint32_t));
  fetchAt<<<kFetches / 128, 128>>>(texture, shape, places.data, reinterpret_cast<Value*>(out.data));
  std::vector<std::uint32_t> values = out.read();
  MUST(cudaDestroyTextureObject(texture));
  return values;
}

constexpr std::size_t kChannels = std::size_t{4} * kWidth * kHeight * kDepth;

std::vector<float> randomFloats() {
  return valuesOf<float>(kChannels, [](std::size_t) { return numbers.between(-100, 100); });
}

std::vector<std::uint32_t> randomWords() {
  return valuesOf<std::uint32_t>(kChannels, [](std::size_t) { return numbers.bits(); });
}

void tryModes() {
  for (const Storage& storage : kStorages) {
    cudaArray_t array = filledArray(storage, cudaCreateChannelDesc<float4>(), randomFloats());
    for (int choice = 0; choice < 16; ++choice) {
      const int mode = choice % 4;
      const bool isLinear = (choice & 4) != 0;
      const bool isNormalised = (choice & 8) != 0;
      if (storage.shape == Shape::Cube && (!isNormalised || mode > 1)) continue;
      const cudaTextureDesc sampler = samplerOf(mode, isLinear, isNormalised, false);
      show(std::string(kShapeNames[static_cast<int>(storage.shape)]) + " " + kModeNames[mode] +
               (isLinear ? " linear" : " point") + (isNormalised ? " normalised" : ""),
           fetched<float4>(resourceOf(array), sampler, storage.shape));
    }
    MUST(cudaFreeArray(array));
  }
}

template <class Value, class Texel>
void tryFormat(const std::string& name, const cudaChannelFormatDesc& format, bool readsFractions,
               const std::vector<Texel>& channels) {
  cudaArray_t array = filledArray(kStorages[1], format, channels);
  const bool canFilter = readsFractions || format.f == cudaChannelFormatKindFloat;
  for (const bool isLinear : {false, true}) {
    if (isLinear && !canFilter) continue;
    cudaTextureDesc sampler = samplerOf(cudaAddressModeBorder, isLinear, false, readsFractions);
    if (format.x == 32 && canFilter) sampler.borderColor[0] = 0.75F;
    const std::vector<std::uint32_t> bits =
        fetched<Value>(resourceOf(array), sampler, Shape::Plane);
    // Only a blend of signed bytes is not exact on the simulator. It can be off by 2^-15.
    if (isLinear && format.x == 8 && format.f == cudaChannelFormatKindSigned) {
      std::vector<float> values(bits.size());
      std::memcpy(values.data(), bits.data(), bits.size() * sizeof(float));
      showRoughly(name + " linear", 3.1e-5, values);
    } else {
      show(name + (isLinear ? " linear" : " point"), bits);
    }
  }
  MUST(cudaFreeArray(array));
}

void tryFormats() {
  tryFormat<float4>("float", cudaCreateChannelDesc<float>(), false, randomFloats());
  const std::vector<float> floats = randomFloats();
  tryFormat<float2>("half2", cudaCreateChannelDescHalf2(), false,
                    valuesOf<__half>(kChannels, [&](std::size_t at) { return floats[at]; }));
  tryFormat<float4>("uchar4 as fractions", cudaCreateChannelDesc<uchar4>(), true, randomWords());
  tryFormat<float>("char as fractions", cudaCreateChannelDesc<signed char>(), true, randomWords());
  tryFormat<float>("ushort as fractions", cudaCreateChannelDesc<ushort1>(), true, randomWords());
  tryFormat<float2>("short2 as fractions", cudaCreateChannelDesc<short2>(), true, randomWords());
  tryFormat<uchar4>("uchar4", cudaCreateChannelDesc<uchar4>(), false, randomWords());
  tryFormat<int4>("short2", cudaCreateChannelDesc<short2>(), false, randomWords());
  tryFormat<int>("int", cudaCreateChannelDesc<int>(), false, randomWords());
}

void tryPlainMemory() {
  const OnDevice<float> memory(randomFloats());
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {memory.data, cudaCreateChannelDesc<float>(), kWidth, kHeight, 128};
  show("pitched", fetched<float>(resource, samplerOf(0, true, true, false), Shape::Plane));

  resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {memory.data, cudaCreateChannelDesc<float2>(), 20 * sizeof(float2)};
  const cudaTextureDesc sampler{};
  cudaTextureObject_t texture = 0;
  MUST(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
  const OnDevice<float2> out(32);
  fetchByIndex<<<1, 32>>>(texture, out.data);
  show("by index", out.read());
  MUST(cudaDestroyTextureObject(texture));
}

// The grid is larger than the surfaces.
__global__ void useSurfaces(cudaSurfaceObject_t from, cudaSurfaceObject_t to) {
  const int x = static_cast<int>(threadIdx.x) - 1;
  const int y = static_cast<int>(threadIdx.y) - 1;
  const int z = static_cast<int>(blockIdx.x);
  const auto clamped = surf2Dread<uchar4>(from, 4 * (x + 2), y + 1, cudaBoundaryModeClamp);
  const auto zeroed = surf2Dread<unsigned char>(from, 4 * x - 3, y - 1, cudaBoundaryModeZero);
  surf3Dwrite(make_float2(clamped.y, static_cast<float>(zeroed + z)), to, 8 * x, y, z,
              cudaBoundaryModeZero);
}

void trySurfaces() {
  cudaArray_t from = filledArray({Shape::Plane, {kWidth, kHeight, 0}, cudaArraySurfaceLoadStore},
                                 cudaCreateChannelDesc<uchar4>(), randomWords());
  cudaArray_t to = filledArray({Shape::Volume, kStorages[2].extent, cudaArraySurfaceLoadStore},
                               cudaCreateChannelDesc<float2>(), randomFloats());
  cudaSurfaceObject_t surfaces[2] = {};
  for (const int index : {0, 1}) {
    const cudaResourceDesc resource = resourceOf(index == 0 ? from : to);
    MUST(cudaCreateSurfaceObject(&surfaces[index], &resource));
  }
  useSurfaces<<<kDepth - 1, dim3(16, 10)>>>(surfaces[0], surfaces[1]);
  std::vector<float2> written(std::size_t{kWidth} * kHeight * kDepth);
  cudaMemcpy3DParms copy{};
  copy.srcArray = to;
  copy.dstPtr = {written.data(), kWidth * sizeof(float2), kWidth, kHeight};
  copy.extent = kStorages[2].extent;
  copy.kind = cudaMemcpyDeviceToHost;
  MUST(cudaMemcpy3D(&copy));
  show("surfaces", written);

  std::vector<std::uint32_t> words = randomWords();
  MUST(cudaMemcpy2DToArray(from, 8, 1, words.data(), 40, 20, 3, cudaMemcpyHostToDevice));
  MUST(cudaMemcpy2DFromArray(words.data(), 64, from, 4, 0, 48, kHeight, cudaMemcpyDeviceToHost));
  show("parts of an array", words);
  cudaChannelFormatDesc format{};
  cudaExtent extent{};
  unsigned flags = 0;
  MUST(cudaArrayGetInfo(&format, &extent, &flags, to));
  showNumbers(
      "an array's description",
      {format.x, format.y, format.z, format.f, static_cast<int>(extent.width),
       static_cast<int>(extent.height), static_cast<int>(extent.depth), static_cast<int>(flags)});
  for (const cudaSurfaceObject_t surface : surfaces) {
    MUST(cudaDestroySurfaceObject(surface));
  }
  MUST(cudaFreeArray(from));
  MUST(cudaFreeArray(to));
}

__global__ void writeOutside(cudaSurfaceObject_t surface) { surf2Dwrite(1, surface, 0, kHeight); }

void tryMistakes() {
  const cudaChannelFormatDesc ofInts = cudaCreateChannelDesc<int>();
  const cudaChannelFormatDesc ofThree{32, 32, 32, 0, cudaChannelFormatKindFloat};
  cudaArray_t array = nullptr;
  ANSWER(cudaMallocArray(&array, &ofThree, 4, 4));
  ANSWER(cudaMallocArray(&array, &ofInts, 0, 4));
  ANSWER(cudaMallocArray(&array, &ofInts, 1 << 20, 4));
  ANSWER(cudaMalloc3DArray(&array, &ofInts, {4, 5, 6}, cudaArrayCubemap));
  MUST(cudaMallocArray(&array, &ofInts, kWidth, kHeight));
  std::vector<int> host(1000);
  ANSWER(cudaMemcpy2DToArray(array, 0, 0, host.data(), 64, 64, 2, cudaMemcpyHostToDevice));
  ANSWER(cudaMemcpy2DToArray(array, 0, 0, host.data(), 16, 32, 2, cudaMemcpyHostToDevice));
  ANSWER(cudaMemcpy2DToArray(array, 0, 0, host.data(), 32, 32, 2, cudaMemcpyDeviceToHost));
  cudaResourceDesc resource = resourceOf(array);
  cudaTextureObject_t texture = 0;
  const cudaTextureDesc filtering = samplerOf(0, true, false, false);
  const cudaTextureDesc fractions = samplerOf(0, false, false, true);
  const cudaTextureDesc plain{};
  ANSWER(cudaCreateTextureObject(&texture, &resource, &filtering, nullptr));
  ANSWER(cudaCreateTextureObject(&texture, &resource, &fractions, nullptr));
  cudaSurfaceObject_t surface = 0;
  ANSWER(cudaCreateSurfaceObject(&surface, &resource));
  const OnDevice<int> memory(1000);
  cudaResourceDesc inMemory{};
  inMemory.resType = cudaResourceTypePitch2D;
  inMemory.res.pitch2D = {memory.data, ofInts, kWidth, kHeight, kWidth * sizeof(int)};
  ANSWER(cudaCreateTextureObject(&texture, &inMemory, &plain, nullptr));
  inMemory.res.pitch2D = {memory.data + 1, ofInts, kWidth, kHeight, 64};
  ANSWER(cudaCreateTextureObject(&texture, &inMemory, &plain, nullptr));
  ANSWER(cudaCreateSurfaceObject(&surface, &inMemory));
  ANSWER(cudaDestroyTextureObject(0));
  ANSWER(cudaFreeArray(nullptr));
  MUST(cudaMallocArray(&array, &ofInts, kWidth, kHeight, cudaArraySurfaceLoadStore));
  resource = resourceOf(array);
  MUST(cudaCreateSurfaceObject(&surface, &resource));
  writeOutside<<<1, 1>>>(surface);
  ANSWER(cudaDeviceSynchronize());
}

}  // namespace

int main(int count, char** /*arguments*/) {
  if (wantsMistakes(count)) {
    tryMistakes();
    return 0;
  }
  tryModes();
  tryFormats();
  tryPlainMemory();
  trySurfaces();
}
