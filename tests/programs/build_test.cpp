// What `exec` and `check` make of a student's files, and of those that do not build.
#include "programs/homework.hpp"
#include "runner/toolchain.hpp"

namespace warpbook::testing {
namespace {

std::string asUtf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(bigEndian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(Sources, AreReadAsVisualStudioSavesThem) {
  const Homework homework;
  homework.write("MAIN.CU", asUtf16(u"#include <cstdio>\r\n"
                                    u"#include \"sub\\gbk.h\"\r\n"
                                    u"int main() {\r\n"
                                    u"  printf(\"和 %d\\n\", kOne + kTwo + kFour);\r\n"
                                    u"  poke<<<1, 1>>>(nullptr);\r\n"
                                    u"  cudaDeviceSynchronize();\r\n"
                                    u"}",
                                    false));
  // The second byte of the first comment's last character is a backslash.
  homework.write(
      "sub/gbk.h",
      "// \xD5\x5C\r\nconst int kOne = 1;\r\n#include \"big.h\"\r\n#include \"bom.h\"\r\n"
      "__global__ void poke(int* p) { *p = 1; }  // \xD6\xD0\xCE\xC4\r\n");
  homework.write("sub/big.h", asUtf16(u"const int kTwo = 2;  // 二\r\n", true));
  homework.write("sub/bom.h", "\xEF\xBB\xBF#define kFour \\\r\n  4\r\n");
  const Outcome outcome =
      homework.shell("chmod -R a-w .; warpbook check MAIN.CU --encoding GBK; chmod -R u+w .");
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("和 7\n"), HasSubstr("\nsub/gbk.h:5: error"),
                    HasSubstr("5 | __global__ void poke(int* p) { *p = 1; }  // 中文\n")))
      << outcome.err;
}

TEST(Cache, RebuildsOnlyWhenAFileOrAFlagChanges) {
  const Homework homework;
  homework.write("main.cpp", R"(#warning compiling
#include "a.h"
#define COMPUTED "b.h"
#include COMPUTED
int main() { return A + B + C; })");
  const auto exec = [&](const std::string& a, const std::string& b, const std::string& c) {
    homework.write("a.h", "#define A " + a);
    homework.write("b.h", "#define B " + b);
    const Outcome outcome = homework.shell("warpbook exec --device sim main.cpp -DC=" + c);
    const bool compiled = outcome.err.starts_with("main.cpp:1:2: warning");
    return std::to_string(outcome.status) + (compiled ? " compiled" : " cached");
  };
  EXPECT_EQ(exec("1", "10", "100"), "111 compiled");
  EXPECT_EQ(exec("1", "10", "100"), "111 cached");
  EXPECT_EQ(exec("2", "10", "100"), "112 compiled");
  EXPECT_EQ(exec("1", "10", "100"), "111 cached");
  EXPECT_EQ(exec("1", "20", "100"), "121 compiled");
  EXPECT_EQ(exec("1", "20", "200"), "221 compiled");
}

struct Refusal {
  const char* name;
  const char* file;
  const char* source;
  const char* flags;
  int status;
  const char* words;
};

class FailedBuild : public ::testing::TestWithParam<Refusal> {};

TEST_P(FailedBuild, GetsItsCure) {
  const auto [name, file, source, flags, status, words] = GetParam();
  if (std::string_view(name) == "RemovedProperty" && runner::cudaMajorVersion() < 13)
    GTEST_SKIP() << "this toolkit still has it";
  const Homework homework;
  homework.write(file, source);
  const Outcome outcome =
      homework.shell(std::string("warpbook exec --device sim ") + file + " " + flags);
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr(words));
}

constexpr const char* kNested = R"(__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); }
int main() { parent<<<1, 1>>>(); })";

INSTANTIATE_TEST_SUITE_P(
    Programs, FailedBuild,
    ::testing::Values(
        Refusal{"Helper", "a.cu", "\n#include <helper_cuda.h>", "", 1,
                "a.cu:2: helper_cuda.h is not part of CUDA"},
        Refusal{"RemovedProperty", "a.cu", "int main() { return cudaDeviceProp().clockRate; }", "",
                1, "cudaDeviceGetAttribute(&value, cudaDevAttrClockRate, device)"},
        Refusal{"Shuffle", "a.cu", "__global__ void k(int* v) { *v = __shfl_down(*v, 1); }", "", 1,
                "`__shfl_down_sync(0xffffffff, value, distance)`"},
        Refusal{"Ballot", "a.cu", "__global__ void k(int* v) { *v = __ballot(*v); }", "", 1,
                "`__ballot_sync(0xffffffff, condition)`"},
        Refusal{"TooMuchShared", "a.cu",
                "__global__ void k(int* v) { __shared__ int s[20000]; s[*v] = 1; *v = s[7]; }", "",
                1, "at most 48 KiB"},
        Refusal{"KernelInCpp", "a.cpp", "__global__ void k() {}", "", 1, "only in a .cu file"},
        Refusal{"Microsoft", "a.cpp", "int main() { scanf_s(\"\"); }", "", 1, "Use `scanf`"},
        Refusal{"NoMain", "a.cpp", "int f() { return 1; }", "", 1, "has a `main` function"},
        Refusal{"CublasHeader", "a.cpp",
                "#include <cublas_v2.h>\nint main() { cublasHandle_t h; cublasCreate(&h); }",
                "-lcublas", 2, "does not support cuBLAS"},
        Refusal{"CufftCall", "a.cpp",
                "extern \"C\" int cufftPlan1d();\nint main() { cufftPlan1d(); }", "-lcufft", 2,
                "does not support cuFFT"},
        Refusal{"TextureReference", "a.cu", "texture<float, 1> image;", "", 2,
                "a.cu:1: The program uses texture references"},
        Refusal{"DynamicParallelism", "a.cu", kNested, "", 2, "dynamic parallelism"},
        Refusal{"DynamicParallelismLinked", "a.cu", kNested, "-rdc=true -lcudadevrt", 2,
                "dynamic parallelism"},
        Refusal{"Graph", "a.cpp",
                "#include <cuda_runtime.h>\nint main() { cudaGraph_t g; cudaGraphCreate(&g, 0); }",
                "", 2, "cudaGraphCreate"}),
    [](const auto& test) { return test.param.name; });

TEST(Usage, AWrongCommandLineGetsItsCure) {
  const Homework homework;
  homework.write("a.cu", "int main() {}");
  homework.write("a.h", "");
  homework.write("binary.cu", std::string("\x7F"
                                          "ELF\0\0",
                                          6));
  for (const auto& [rest, words] : {std::pair{"", "Name the program's"},
                                    {"b.cu", "There is no file b.cu"},
                                    {"a.cu 1000", "arguments go after `--`"},
                                    {".", "is a folder"},
                                    {"a.h", "Headers are found through"},
                                    {"a.cu ./a.cu", "named twice"},
                                    {"binary.cu", "is not text"},
                                    {"a.cu -cubin", "does not know the flag -cubin"},
                                    {"a.cu -I", "needs a value"},
                                    {"a.cu -std=c++98", "c++11, c++14, c++17, c++20"},
                                    {"a.cu '-Xptxas=$(id)'", "only letters"},
                                    {"a.cu --device gpu", "always runs on the simulator"}}) {
    const Outcome outcome = homework.shell(std::string("warpbook check ") + rest);
    EXPECT_EQ(outcome.status, 2) << rest;
    EXPECT_EQ(outcome.out, "") << rest;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  EXPECT_THAT(homework.shell("warpbook run a.cu").err, HasSubstr("`warpbook exec a.cu`"));
}

}  // namespace
}  // namespace warpbook::testing
