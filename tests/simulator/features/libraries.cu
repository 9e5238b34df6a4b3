// cuBLAS and cuRAND. The matrices hold small whole numbers, so that no order of a sum rounds.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand.h>
#include <curand_kernel.h>

#include "recorded.cuh"

#define NUMBERED(call) std::printf("%s: %d\n", #call, static_cast<int>(call))

namespace {

constexpr int kM = 12;
constexpr int kN = 7;
constexpr int kK = 20;
constexpr int kLeading = 24;
constexpr int kMatrix = kLeading * kLeading;
constexpr int kBatches = 3;
constexpr cublasOperation_t kOperations[] = {CUBLAS_OP_N, CUBLAS_OP_T};

Random numbers;
cublasHandle_t blas = nullptr;

template <class T>
std::vector<T> smallNumbers(std::size_t count = std::size_t{kBatches} * kMatrix) {
  return valuesOf<T>(count, [](std::size_t) { return static_cast<float>(numbers.bits() % 9) - 4; });
}

// A sum of zero may have either sign.
template <class T>
void showValues(const std::string& name, const OnDevice<T>& array) {
  const std::vector<T> values = array.read();
  show(name, valuesOf<double>(values.size(), [&](std::size_t index) {
         return static_cast<double>(static_cast<float>(values[index])) + 0.0;
       }));
}

void tryVectors() {
  const OnDevice<float> x(smallNumbers<float>(300));
  const OnDevice<float> y(smallNumbers<float>(300));
  const float two = 2;
  const float three = 3;
  MUST(cublasSaxpy(blas, 100, &two, x.data, 3, y.data, -2));
  MUST(cublasSscal(blas, 50, &three, y.data, 4));
  MUST(cublasScopy(blas, 20, y.data, 1, x.data, 5));
  MUST(cublasSswap(blas, 30, x.data, 2, y.data, 1));
  MUST(cublasSrot(blas, 40, x.data, 1, y.data, 2, &two, &three));
  showValues("level 1 x", x);
  showValues("level 1 y", y);
  std::vector<float> sums(3);
  std::vector<int> places(2);
  MUST(cublasSdot(blas, 100, x.data, 1, y.data, 3, &sums[0]));
  MUST(cublasSasum(blas, 150, x.data, 2, &sums[1]));
  MUST(cublasSnrm2(blas, 300, y.data, 1, &sums[2]));
  MUST(cublasIsamax(blas, 300, x.data, 1, &places[0]));
  MUST(cublasIsamin(blas, 100, y.data, 3, &places[1]));
  showRoughly("dot, asum and nrm2", 1e-4, sums);
  showNumbers("amax and amin", places);

  const OnDevice<double> z(smallNumbers<double>(300));
  const OnDevice<double> scalars(std::vector<double>{-2, 0});
  MUST(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  MUST(cublasDscal(blas, 300, scalars.data, z.data, 1));
  MUST(cublasDdot(blas, 300, z.data, 1, z.data, 1, scalars.data + 1));
  MUST(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));
  showValues("scalars on the device", scalars);

  std::vector<float> host = smallNumbers<float>(300);
  MUST(cublasSetVector(20, sizeof(float), host.data(), 2, x.data, 3));
  MUST(cublasSetMatrix(5, 4, sizeof(float), host.data(), 7, x.data + 100, 9));
  MUST(cublasGetVector(30, sizeof(float), x.data, 2, host.data(), 1));
  MUST(cublasGetMatrix(6, 5, sizeof(float), x.data + 90, 8, host.data() + 100, 6));
  show("set and get", valuesOf<int>(host.size(), [&](std::size_t at) { return host[at]; }));
}

template <class T, class Gemv, class Ger, class Gemm, class Geam>
void tryMatrices(const std::string& type, Gemv gemv, Ger ger, Gemm gemm, Geam geam) {
  const OnDevice<T> a(smallNumbers<T>());
  const OnDevice<T> b(smallNumbers<T>());
  const T alpha = 2;
  const T beta = -1;
  for (const cublasOperation_t first : kOperations) {
    const OnDevice<T> y(smallNumbers<T>());
    MUST(gemv(blas, first, kM, kK, &alpha, a.data, kLeading, b.data, 2, &beta, y.data, 3));
    MUST(ger(blas, kM, kN, &alpha, a.data, 1, b.data, 2, y.data + 100, kLeading));
    showValues(type + " gemv and ger", y);
    for (const cublasOperation_t second : kOperations) {
      const OnDevice<T> c(smallNumbers<T>());
      MUST(gemm(blas, first, second, kM, kN, kK, &alpha, a.data, kLeading, b.data, kLeading - 1,
                &beta, c.data, kM + 1));
      MUST(geam(blas, first, second, kM, kN, &alpha, a.data, kLeading, &beta, b.data, kLeading,
                c.data + kMatrix, kM));
      showValues(type + " gemm and geam", c);
    }
  }
}

void tryBatches() {
  const OnDevice<float> a(smallNumbers<float>());
  const OnDevice<float> b(smallNumbers<float>());
  const OnDevice<float> c(std::vector<float>(std::size_t{kBatches} * kMatrix, NAN));
  const float one = 1;
  const float zero = 0;
  MUST(cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_T, kLeading, kLeading, kK, &one,
                                 a.data, kLeading, kMatrix, b.data, kLeading, 0, &zero, c.data,
                                 kLeading, kMatrix, kBatches));
  showValues("strided batches over NaN", c);
  const auto backwards = [](const OnDevice<float>& array) {
    return valuesOf<float*>(
        kBatches, [&](std::size_t batch) { return array.data + (kBatches - 1 - batch) * kMatrix; });
  };
  const OnDevice<float*> as(backwards(a));
  const OnDevice<float*> bs(backwards(b));
  const OnDevice<float*> cs(backwards(c));
  MUST(cublasSgemmBatched(blas, CUBLAS_OP_T, CUBLAS_OP_N, kM, kN, kK, &one, as.data, kLeading,
                          bs.data, kLeading, &one, cs.data, kLeading, kBatches));
  showValues("batches of pointers", c);
}

template <class In, class Out, class Scale>
void tryMixed(const std::string& name, cudaDataType in, cudaDataType out,
              cublasComputeType_t compute) {
  const OnDevice<In> a(smallNumbers<In>());
  const OnDevice<In> b(smallNumbers<In>());
  const OnDevice<Out> c(smallNumbers<Out>());
  const auto alpha = static_cast<Scale>(1.0F);
  const auto beta = static_cast<Scale>(1.0F);
  MUST(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, kM, 8, kK, &alpha, a.data, in, kLeading, b.data,
                    in, kLeading, &beta, c.data, out, kLeading, compute, CUBLAS_GEMM_DEFAULT));
  showValues("GemmEx " + name, c);
}

// With tf32 the inputs lose digits, which shows far above a float's own rounding.
void tryRounding() {
  constexpr int kSide = 256;
  const auto fractions = [](std::size_t) { return numbers.between(-1, 1); };
  const OnDevice<float> a(valuesOf<float>(std::size_t{kSide} * kSide, fractions));
  const OnDevice<float> c(std::size_t{kSide} * kSide);
  const float one = 1;
  const float zero = 0;
  for (const cublasMath_t mode : {CUBLAS_DEFAULT_MATH, CUBLAS_TF32_TENSOR_OP_MATH}) {
    MUST(cublasSetMathMode(blas, mode));
    MUST(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, a.data, kSide,
                     a.data, kSide, &zero, c.data, kSide));
    showRoughly("fractions in mode " + std::to_string(mode), 5e-5, c.read());
  }
  MUST(cublasSetMathMode(blas, CUBLAS_DEFAULT_MATH));
}

__global__ void drawInKernel(unsigned* drawn) {
  curandState state;
  curand_init(7, threadIdx.x, 3, &state);
  drawn[threadIdx.x] = curand(&state);
}

void tryGenerator(const std::string& name, unsigned long long seed, unsigned long long offset) {
  curandGenerator_t generator = nullptr;
  MUST(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
  if (seed != 0) MUST(curandSetPseudoRandomGeneratorSeed(generator, seed));
  if (offset != 0) MUST(curandSetGeneratorOffset(generator, offset));
  constexpr std::size_t kCount = 10'002;
  const OnDevice<unsigned> bits(kCount);
  const OnDevice<float> floats(kCount);
  const OnDevice<double> doubles(kCount);
  for (int round = 0; round < 2; ++round) {
    MUST(curandGenerate(generator, bits.data, kCount - 1));
    show(name + " bits", bits.read());
    MUST(curandGenerateUniform(generator, floats.data, kCount));
    show(name + " uniform", floats.read());
    MUST(curandGenerateNormal(generator, floats.data, kCount, 1, 2));
    showRoughly(name + " normal", 2e-5, floats.read());
    MUST(curandGenerateUniformDouble(generator, doubles.data, kCount));
    show(name + " uniform doubles", doubles.read());
    MUST(curandGenerateNormalDouble(generator, doubles.data, kCount, 1, 2));
    showRoughly(name + " normal doubles", 1e-12, doubles.read());
    MUST(curandGenerateLogNormal(generator, floats.data, kCount, 0, 0.5F));
    showRoughly(name + " log-normal", 2e-5, floats.read());
    MUST(curandGenerateLogNormalDouble(generator, doubles.data, kCount, 0, 0.5));
    showRoughly(name + " log-normal doubles", 1e-12, doubles.read());
  }
  MUST(curandSetPseudoRandomGeneratorSeed(generator, seed + 1));
  MUST(curandGenerate(generator, bits.data, kCount));
  show(name + " seeded again", bits.read());
  MUST(curandDestroyGenerator(generator));
}

void tryRandomNumbers() {
  tryGenerator("no seed", 0, 0);
  tryGenerator("seed and offset", 0x123456789AB, 5001);
  curandGenerator_t onHost = nullptr;
  std::vector<float> values(5000);
  MUST(curandCreateGeneratorHost(&onHost, CURAND_RNG_PSEUDO_XORWOW));
  MUST(curandSetPseudoRandomGeneratorSeed(onHost, 99));
  MUST(curandGenerateUniform(onHost, values.data(), values.size()));
  MUST(curandDestroyGenerator(onHost));
  show("on the host", values);
  const OnDevice<unsigned> drawn(8);
  drawInKernel<<<1, 8>>>(drawn.data);
  show("in a kernel", drawn.read());
}

void tryMistakes() {
  const OnDevice<float> array(kMatrix);
  float* const a = array.data;
  const float one = 1;
  const cublasOperation_t n = CUBLAS_OP_N;
  const cublasOperation_t t = CUBLAS_OP_T;
  NUMBERED(cublasSgemm(blas, n, n, 4, 3, 5, &one, a, 3, a, 5, &one, a, 4));
  NUMBERED(cublasSgemm(blas, t, n, 4, 3, 5, &one, a, 4, a, 5, &one, a, 4));
  NUMBERED(cublasSgemm(blas, n, n, 4, 3, 5, &one, a, 4, a, 3, &one, a, 4));
  NUMBERED(cublasSgemm(blas, n, n, 4, 3, 5, &one, a, 4, a, 5, &one, a, 3));
  NUMBERED(cublasSgemm(blas, n, n, -4, 3, 5, &one, a, 4, a, 5, &one, a, 4));
  NUMBERED(cublasSgemm(blas, n, n, 0, 3, 5, &one, a, 4, a, 5, &one, a, 4));
  NUMBERED(cublasSgemm(nullptr, n, n, 4, 3, 5, &one, a, 4, a, 5, &one, a, 4));
  NUMBERED(cublasSgemv(blas, n, 4, 3, &one, a, 3, a, 1, &one, a, 1));
  NUMBERED(cublasSgemv(blas, n, 4, 3, &one, a, 4, a, 0, &one, a, 1));
  NUMBERED(cublasSgeam(blas, t, n, 4, 4, &one, a, 4, &one, a + 64, 4, a, 4));
  NUMBERED(cublasSgeam(blas, n, n, 4, 4, &one, a, 4, &one, a + 64, 4, a, 4));
  NUMBERED(cublasSaxpy(blas, -1, &one, a, 1, a, 1));
  NUMBERED(cublasSetVector(4, 4, &one, 0, a, 1));
  NUMBERED(cublasGemmEx(blas, n, n, 4, 4, 4, &one, a, CUDA_R_32F, 4, a, CUDA_R_16F, 4, &one, a + 64,
                        CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  std::printf("%s, %s\n", cublasGetStatusName(CUBLAS_STATUS_INVALID_VALUE),
              cublasGetStatusName(CUBLAS_STATUS_NOT_SUPPORTED));
  curandGenerator_t generator = nullptr;
  MUST(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
  NUMBERED(curandGenerateNormal(generator, a, 7, 0, 1));
  NUMBERED(curandGenerateUniform(generator, a, 0));
  NUMBERED(curandGenerateUniform(nullptr, a, 8));
  NUMBERED(curandGenerateLongLong(generator, reinterpret_cast<unsigned long long*>(a), 8));
  NUMBERED(curandSetQuasiRandomGeneratorDimensions(generator, 2));
  ANSWER(cudaDeviceSynchronize());
  NUMBERED(cublasSscal(blas, 4, &one, nullptr, 1));
  const float two = 2;
  NUMBERED(cublasSscal(blas, 4, &two, reinterpret_cast<float*>(64), 1));
  ANSWER(cudaDeviceSynchronize());
}

}  // namespace

int main(int count, char** /*arguments*/) {
  MUST(cublasCreate(&blas));
  if (wantsMistakes(count)) {
    tryMistakes();
    return 0;
  }
  tryVectors();
  tryMatrices<float>("float", cublasSgemv, cublasSger, cublasSgemm, cublasSgeam);
  tryMatrices<double>("double", cublasDgemv, cublasDger, cublasDgemm, cublasDgeam);
  tryBatches();
  tryMixed<__half, float, float>("half", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  tryMixed<__half, __half, __half>("all half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  tryMixed<__nv_bfloat16, __nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF,
                                                CUBLAS_COMPUTE_32F);
  tryMixed<float, float, float>("tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
  tryMixed<signed char, int, int>("int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  tryRounding();
  MUST(cublasDestroy(blas));
  tryRandomNumbers();
}
