// Which lane holds which element of a matrix, and every bit of the products.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "recorded.cuh"

namespace {

namespace wmma = nvcuda::wmma;
using Words = std::vector<std::uint32_t>;

constexpr int kLanes = 32;
constexpr int kWarps = 8;
constexpr int kStride = 48;  // elements from one row to the next
constexpr int kMatrixWords = 2 * 32 * kStride;

Random numbers;

// Ordinary numbers, numbers of very different sizes, tiny ones, and any bits at all.
enum class Spread { Ordinary, Wide, Tiny, Any };
const char* const kSpreadNames[] = {"ordinary", "wide", "tiny", "any"};

struct Format {
  int bits;
  int exponentBits;  // 0 for integers
};
constexpr Format kHalf{16, 5};
constexpr Format kBrain{16, 8};
constexpr Format kSingle{32, 8};
constexpr Format kDouble{64, 11};
constexpr Format kInteger{32, 0};

std::uint32_t randomTop(Format format, int width, Spread spread) {
  const std::uint32_t bits = numbers.bits() >> (32 - width);
  if (format.exponentBits == 0 || spread == Spread::Any) return bits;
  const int shift = width - 1 - format.exponentBits;
  const std::uint32_t bias = (1U << (format.exponentBits - 1)) - 1;
  std::uint32_t exponent = bias - numbers.bits() % 3;
  if (spread == Spread::Wide) exponent = bias + 4 - numbers.bits() % 19;
  if (spread == Spread::Tiny) exponent = numbers.bits() % 3;
  return (bits & ~((2 * bias + 1) << shift)) | exponent << shift;
}

Words randomWords(std::size_t count, Format format, Spread spread) {
  return valuesOf<std::uint32_t>(count, [&](std::size_t index) {
    if (format.bits == 64 && index % 2 == 0) return numbers.bits();
    if (format.bits > 16) return randomTop(format, 32, spread);
    const std::uint32_t low = randomTop(format, 16, spread);
    return low | randomTop(format, 16, spread) << 16;
  });
}

// A tiny matrix times a tiny one is only zero, so the second is ordinary then.
Spread ofSecond(Spread spread) { return spread == Spread::Tiny ? Spread::Ordinary : spread; }

template <class Fragment, class Stored>
__global__ void loadFragment(const Stored* matrix, Stored* held) {
  Fragment fragment;
  wmma::load_matrix_sync(fragment, matrix, kStride);
  for (int element = 0; element < fragment.num_elements; ++element) {
    held[threadIdx.x * fragment.num_elements + element] = fragment.x[element];
  }
}

template <class Fragment, class Stored>
__global__ void loadAccumulator(const Stored* matrix, Stored* held) {
  Fragment fragment;
  wmma::load_matrix_sync(fragment, matrix, kStride, wmma::mem_row_major);
  for (int element = 0; element < fragment.num_elements; ++element) {
    held[threadIdx.x * fragment.num_elements + element] = fragment.x[element];
  }
}

// Each element of the matrix is its row in one run, and its column in the other.
template <class Fragment, class Stored>
void showLayout(const std::string& name, void (*kernel)(const Stored*, Stored*)) {
  std::vector<int> places(kLanes * Fragment::num_elements);
  for (const bool rows : {true, false}) {
    const OnDevice<Stored> matrix(valuesOf<Stored>(32 * kStride, [&](std::size_t index) {
      return static_cast<float>(rows ? index / kStride : index % kStride);
    }));
    const OnDevice<Stored> held(places.size());
    kernel<<<1, kLanes>>>(matrix.data, held.data);
    const std::vector<Stored> values = held.read();
    for (std::size_t at = 0; at < places.size(); ++at) {
      places[at] = places[at] << 8 | static_cast<int>(static_cast<float>(values[at]));
    }
  }
  show(name, places);
}

template <class A, class B, class C, class In, class Out>
__global__ void multiplyTiles(const In* a, const In* b, Out* c) {
  A left;
  B right;
  C sum;
  wmma::load_matrix_sync(left, a, kStride);
  wmma::load_matrix_sync(right, b, kStride);
  wmma::load_matrix_sync(sum, c, kStride, wmma::mem_col_major);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c, sum, kStride, wmma::mem_row_major);
}

template <int M, int N, int K, class Named, class In, class Out>
void tryWmma(const std::string& type, Format in, Format out) {
  const std::string name = "wmma " + type + " " + std::to_string(M) + "x" + std::to_string(N);
  using ARows = wmma::fragment<wmma::matrix_a, M, N, K, Named, wmma::row_major>;
  using AColumns = wmma::fragment<wmma::matrix_a, M, N, K, Named, wmma::col_major>;
  using BRows = wmma::fragment<wmma::matrix_b, M, N, K, Named, wmma::row_major>;
  using BColumns = wmma::fragment<wmma::matrix_b, M, N, K, Named, wmma::col_major>;
  using C = wmma::fragment<wmma::accumulator, M, N, K, Out>;
  showLayout<ARows, In>(name + " a by rows", loadFragment<ARows, In>);
  showLayout<AColumns, In>(name + " a by columns", loadFragment<AColumns, In>);
  showLayout<BRows, In>(name + " b by rows", loadFragment<BRows, In>);
  showLayout<BColumns, In>(name + " b by columns", loadFragment<BColumns, In>);
  showLayout<C, Out>(name + " c", loadAccumulator<C, Out>);
  for (const auto kernel :
       {multiplyTiles<ARows, BColumns, C, In, Out>, multiplyTiles<AColumns, BRows, C, In, Out>}) {
    const OnDevice<std::uint32_t> a(randomWords(kMatrixWords, in, Spread::Wide));
    const OnDevice<std::uint32_t> b(randomWords(kMatrixWords, in, Spread::Wide));
    const OnDevice<std::uint32_t> c(randomWords(kMatrixWords, out, Spread::Wide));
    kernel<<<1, kLanes>>>(reinterpret_cast<In*>(a.data), reinterpret_cast<In*>(b.data),
                          reinterpret_cast<Out*>(c.data));
    show(name + " product", c.read());
  }
}

template <class In, class Out>
void tryWmmaShapes(const std::string& type, Format in, Format out) {
  tryWmma<16, 16, 16, In, In, Out>(type, in, out);
  tryWmma<32, 8, 16, In, In, Out>(type, in, out);
  tryWmma<8, 32, 16, In, In, Out>(type, in, out);
}

// Each thread has 16 words of each matrix, and uses the first few.
constexpr int kThreadWords = 16;

#define REGISTERS_1(first) "{%" #first "}"
#define REGISTERS_2(first, second) "{%" #first ",%" #second "}"
#define C_1 REGISTERS_1(0)
#define C_2 REGISTERS_2(0, 1)
#define C_4 "{%0,%1,%2,%3}"
#define A_1 REGISTERS_1(4)
#define A_2 REGISTERS_2(4, 5)
#define A_4 "{%4,%5,%6,%7}"
#define B_1 REGISTERS_1(8)
#define B_2 REGISTERS_2(8, 9)

// NOLINTBEGIN(bugprone-macro-parentheses): they are types and parts of a string
#define MMA(kernel, form, aCount, bCount, cCount, In, in, Out, out)                              \
  __global__ void kernel(const std::uint32_t* aWords, const std::uint32_t* bWords,               \
                         std::uint32_t* cWords) {                                                \
    const auto* a = reinterpret_cast<const In*>(aWords + threadIdx.x * kThreadWords);            \
    const auto* b = reinterpret_cast<const In*>(bWords + threadIdx.x * kThreadWords);            \
    auto* c = reinterpret_cast<Out*>(cWords + threadIdx.x * kThreadWords);                       \
    asm("mma.sync.aligned." form " " C_##cCount "," A_##aCount "," B_##bCount "," C_##cCount ";" \
        : "+" out(c[0]), "+" out(c[1]), "+" out(c[2]), "+" out(c[3])                             \
        : in(a[0]), in(a[1]), in(a[2]), in(a[3]), in(b[0]), in(b[1]));                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

MMA(half8, "m16n8k8.row.col.f32.f16.f16.f32", 2, 1, 4, unsigned, "r", float, "f")
MMA(half16, "m16n8k16.row.col.f32.f16.f16.f32", 4, 2, 4, unsigned, "r", float, "f")
MMA(halfSum8, "m16n8k8.row.col.f16.f16.f16.f16", 2, 1, 2, unsigned, "r", unsigned, "r")
MMA(halfSum16, "m16n8k16.row.col.f16.f16.f16.f16", 4, 2, 2, unsigned, "r", unsigned, "r")
MMA(brain8, "m16n8k8.row.col.f32.bf16.bf16.f32", 2, 1, 4, unsigned, "r", float, "f")
MMA(brain16, "m16n8k16.row.col.f32.bf16.bf16.f32", 4, 2, 4, unsigned, "r", float, "f")
MMA(tensor4, "m16n8k4.row.col.f32.tf32.tf32.f32", 2, 1, 4, unsigned, "r", float, "f")
MMA(tensor8, "m16n8k8.row.col.f32.tf32.tf32.f32", 4, 2, 4, unsigned, "r", float, "f")
MMA(bytesSmall, "m8n8k16.row.col.s32.s8.s8.s32", 1, 1, 2, unsigned, "r", int, "r")
MMA(bytes16, "m16n8k16.row.col.s32.u8.s8.s32", 2, 1, 4, unsigned, "r", int, "r")
MMA(bytes32, "m16n8k32.row.col.satfinite.s32.u8.u8.s32", 4, 2, 4, unsigned, "r", int, "r")
MMA(doubleSmall, "m8n8k4.row.col.f64.f64.f64.f64", 1, 1, 2, double, "d", double, "d")
MMA(double8, "m16n8k8.row.col.f64.f64.f64.f64", 4, 2, 4, double, "d", double, "d")

using MmaKernel = void (*)(const std::uint32_t*, const std::uint32_t*, std::uint32_t*);

void tryMma(const std::string& name, MmaKernel kernel, Format in, Format out) {
  constexpr std::size_t kCount = std::size_t{kWarps} * kLanes * kThreadWords;
  for (const Spread spread : {Spread::Ordinary, Spread::Wide, Spread::Tiny, Spread::Any}) {
    // Which of several NaNs a double's product gives is not simulated.
    if (in.bits == 64 && spread == Spread::Any) continue;
    const OnDevice<std::uint32_t> a(randomWords(kCount, in, spread));
    const OnDevice<std::uint32_t> b(randomWords(kCount, in, ofSecond(spread)));
    const OnDevice<std::uint32_t> c(randomWords(kCount, out, spread));
    kernel<<<1, kWarps * kLanes>>>(a.data, b.data, c.data);
    show("mma " + name + " " + kSpreadNames[static_cast<int>(spread)], c.read());
  }
}

// The rows of the small matrices lie in shared memory in a scrambled order.
__global__ void moveMatrices(const std::uint32_t* in, std::uint32_t* out) {
  __shared__ alignas(16) std::uint32_t tile[4 * kLanes];
  const int lane = threadIdx.x;
  for (int word = lane; word < 4 * kLanes; word += kLanes) {
    tile[word] = in[word];
  }
  __syncwarp();
  const auto row = static_cast<unsigned>(__cvta_generic_to_shared(&tile[4 * (lane * 5 % kLanes)]));
  unsigned r[12];
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(r[0]) : "r"(row));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];"
               : "=r"(r[1]), "=r"(r[2])
               : "r"(row));
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(r[3]), "=r"(r[4]), "=r"(r[5]), "=r"(r[6])
               : "r"(row));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[7]) : "r"(r[3]));
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1,%2,%3,%4};" ::"r"(row),
               "r"(r[6]), "r"(r[5]), "r"(r[4]), "r"(r[3])
               : "memory");
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(row), "r"(r[1])
               : "memory");
  __syncwarp();
  for (int word = 0; word < 4; ++word) {
    r[8 + word] = tile[word * kLanes + lane];
  }
  for (int word = 0; word < 12; ++word) {
    out[word * kLanes + lane] = r[word];
  }
}

}  // namespace

int main() {
  tryWmmaShapes<__half, float>("half", kHalf, kSingle);
  tryWmmaShapes<__half, __half>("half to half", kHalf, kHalf);
  tryWmmaShapes<__nv_bfloat16, float>("bfloat16", kBrain, kSingle);
  tryWmmaShapes<signed char, int>("int8", kInteger, kInteger);
  tryWmma<16, 16, 16, unsigned char, unsigned char, int>("uint8", kInteger, kInteger);
  tryWmma<16, 16, 8, wmma::precision::tf32, float, float>("tf32", kSingle, kSingle);
  tryWmma<8, 8, 4, double, double, double>("double", kDouble, kDouble);

  tryMma("half k8", half8, kHalf, kSingle);
  tryMma("half k16", half16, kHalf, kSingle);
  tryMma("half to half k8", halfSum8, kHalf, kHalf);
  tryMma("half to half k16", halfSum16, kHalf, kHalf);
  tryMma("bfloat16 k8", brain8, kBrain, kSingle);
  tryMma("bfloat16 k16", brain16, kBrain, kSingle);
  tryMma("tf32 k4", tensor4, kSingle, kSingle);
  tryMma("tf32 k8", tensor8, kSingle, kSingle);
  tryMma("int8 m8", bytesSmall, kInteger, kInteger);
  tryMma("int8 k16", bytes16, kInteger, kInteger);
  tryMma("int8 k32", bytes32, kInteger, kInteger);
  tryMma("double m8", doubleSmall, kDouble, kDouble);
  tryMma("double k8", double8, kDouble, kDouble);

  const OnDevice<std::uint32_t> in(randomWords(4 * kLanes, kInteger, Spread::Any));
  const OnDevice<std::uint32_t> out(12 * kLanes);
  moveMatrices<<<1, kLanes>>>(in.data, out.data);
  show("ldmatrix, stmatrix and movmatrix", out.read());
}
