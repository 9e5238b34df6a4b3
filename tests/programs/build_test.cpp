// What `exec` and `check` make of a student's files, and of those that do not build.
#include <fstream>

#include "programs/homework.hpp"
#include "toolchain/builder.hpp"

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

// A program whose exit status shows what it was built from.
class Rebuilding : public ::testing::Test {
 protected:
  void write(const Path& name, const std::string& text) const { scratch_.write(name, text); }
  [[nodiscard]] const Path& folder() const { return scratch_.path(); }

  [[nodiscard]] std::string exec(const std::string& words, const std::string& before = "") const {
    const std::string line =
        "cd \"$0\"; export XDG_CACHE_HOME=\"$1\"; " + before + " \"$2\" " + words;
    const process::Completed run = process::runTool(
        {{"/bin/sh", "-c", line, folder(), cache_.path(), product().prefix / "bin/warpbook"}},
        std::chrono::minutes(4));
    const bool compiled = run.output.find("#warning compiling") != std::string::npos;
    return std::to_string(run.status.code) + (compiled ? " compiled" : " cached");
  }

  [[nodiscard]] Path entry() const {
    for (const auto& each :
         std::filesystem::directory_iterator(cache_.path() / "warpbook/programs")) {
      if (each.is_directory()) return each;
    }
    return {};
  }

 private:
  Scratch scratch_;
  Scratch cache_{Scratch::Name::Plain};
};

TEST_F(Rebuilding, FollowsAHeaderWhereverTheCompilerFindsIt) {
  write("main.cpp", R"(#warning compiling
#include <sub/a.h>
#if __has_include(<more.h>)
#define MORE 100
#else
#define MORE 0
#endif
int main() { return A + MORE; })");
  const std::string words = "exec --device sim main.cpp -Xcompiler -Ifirst";
  write("far/sub/a.h", "#define A 1");
  EXPECT_EQ(exec(words, "CPATH=near:far"), "1 compiled");
  write("results.txt", "is no header");
  EXPECT_EQ(exec(words, "CPATH=near:far"), "1 cached");
  write("far/sub/a.h", "#define A 2");
  EXPECT_EQ(exec(words, "CPATH=near:far"), "2 compiled");
  write("near/sub/a.h", "#define A 3");
  EXPECT_EQ(exec(words, "CPATH=near:far"), "3 compiled");
  EXPECT_EQ(exec(words, "CPLUS_INCLUDE_PATH=far"), "2 compiled");
  write("first/sub/a.h", "#define A 4");
  EXPECT_EQ(exec(words, "CPATH=near:far"), "4 compiled");
  write("far/more.h", "");
  EXPECT_EQ(exec(words, "CPATH=near:far"), "104 compiled");
}

TEST_F(Rebuilding, FollowsHeadersOfEachOfNvccsPasses) {
  write("main.cu", R"(#warning compiling
#ifdef __CUDA_ARCH__
#include <device.h>
#else
#include <host.h>
#endif
int main() { return 0; })");
  write("far/device.h", "");
  write("far/host.h", "");
  const auto run = [&] { return exec("exec --device sim main.cu", "CPATH=\"$0/far\""); };
  EXPECT_EQ(run(), "0 compiled");
  EXPECT_EQ(run(), "0 cached");
  write("far/device.h", "#error changed");
  EXPECT_EQ(run(), "1 compiled");
  write("far/device.h", "");
  EXPECT_EQ(run(), "0 compiled");
  write("far/host.h", "#error changed");
  EXPECT_EQ(run(), "1 compiled");
}

TEST_F(Rebuilding, FollowsALibrary) {
  const toolchain::Toolchain toolchain = toolchain::Toolchain::find(product());
  const auto makeLibrary = [&](const Path& place, int value) {
    write(place / "value.cpp", "int value() { return " + std::to_string(value) + "; }");
    toolchain::runCompiler({toolchain.hostCompiler, "-c", "value.cpp"}, folder() / place, {});
    toolchain::runCompiler({toolchain.tool("ar").value(), "rc", "libvalue.a", "value.o"},
                           folder() / place, {});
  };
  write("main.cpp", "#warning compiling\nint value();\nint main() { return value(); }");
  const auto run = [&] {
    return exec("exec --device sim main.cpp -Lnear -lvalue", "LIBRARY_PATH=far");
  };
  makeLibrary("far", 1);
  EXPECT_EQ(run(), "1 compiled");
  EXPECT_EQ(run(), "1 cached");
  makeLibrary("far", 2);
  EXPECT_EQ(run(), "2 compiled");
  makeLibrary("near", 3);
  EXPECT_EQ(run(), "3 compiled");
}

TEST_F(Rebuilding, ReplacesADamagedEntry) {
  write("main.cpp", "#warning compiling\nint main() { return 7; }");
  const auto run = [&] { return exec("exec --device sim main.cpp"); };
  EXPECT_EQ(run(), "7 compiled");
  const Path program = entry() / "program";
  resize_file(program, 100);
  EXPECT_EQ(run(), "7 compiled");
  std::fstream(program, std::ios::in | std::ios::out) << "altered";
  EXPECT_EQ(run(), "7 compiled");
  permissions(program, std::filesystem::perms::owner_read);
  EXPECT_EQ(run(), "7 compiled");
  remove(entry() / "warnings.txt");
  EXPECT_EQ(run(), "7 compiled");
  resize_file(entry() / "entry.record", 200);
  EXPECT_EQ(run(), "7 compiled");
  EXPECT_EQ(run(), "7 cached");
}

TEST_F(Rebuilding, ReplacesTheDamagedCodeThatChecksRunOn) {
  write("main.cu",
        "__global__ void k() {}\nint main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }");
  EXPECT_THAT(exec("check main.cu"), ::testing::StartsWith("0 "));
  const Path debugPtx = entry() / "unoptimised/0.ptx";
  const std::string whole = readText(debugPtx);
  resize_file(debugPtx, whole.size() / 2);
  EXPECT_THAT(exec("check main.cu"), ::testing::StartsWith("0 "));
  EXPECT_EQ(readText(debugPtx), whole);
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
  if (std::string_view(name) == "RemovedProperty" && toolchain::cudaMajorVersion() < 13)
    GTEST_SKIP() << "this toolkit still has it";
  const Homework homework;
  homework.write(file, source);
  const Outcome outcome =
      homework.shell(std::string("warpbook exec --device sim ") + file + " " + flags);
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(unwrapped(outcome.err), HasSubstr(words));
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
        Refusal{"HostFunction", "a.cu",
                "int twice(int);\n__global__ void k(int* v) { *v = twice(1); }", "", 1,
                "Write `__device__` before `twice`"},
        Refusal{"HostVariable", "a.cu", "int total;\n__global__ void k(int* v) { *v = total; }", "",
                1, "`total` is in the CPU's memory"},
        Refusal{"DeviceFunction", "a.cu",
                "__device__ int one() { return 1; }\nint main() { one(); }", "", 1,
                "`main` runs on the CPU, but it calls `one`"},
        Refusal{"NotLaunched", "a.cu", "__global__ void fill(int) {}\nint main() { fill(1); }", "",
                1, "`fill` is a kernel, so it needs a grid"},
        Refusal{"NotAKernel", "a.cu", "void fill() {}\nint main() { fill<<<1, 1>>>(); }", "", 1,
                "`__global__ void fill(…)`"},
        Refusal{"LaunchArgument", "a.cu",
                "__global__ void fill(float*) {}\nvoid f(double* d) { fill<<<1, 1>>>(d); }", "", 1,
                "`fill` gets an argument of type `double *`"},
        Refusal{"SharedSize", "a.cu", "__global__ void k(int n) { __shared__ float tile[n]; }", "",
                1, "shared array `tile`"},
        Refusal{"MallocAddress", "a.cu", "void f(float* p) { cudaMalloc(p, 4); }", "", 1,
                "`cudaMalloc(&pointer, bytes)`"},
        Refusal{"MallocCast", "a.cpp", "#include <cstdlib>\nfloat* p = malloc(4);", "", 1,
                "`(float*)malloc(bytes)`"},
        Refusal{"NoInclude", "a.cpp", "int main() { printf(\"\"); }", "", 1,
                "Add `#include <cstdio>`"},
        Refusal{"Signature", "a.cpp",
                "void fill(int);\nint main() { fill(1); }\nvoid fill(long n) {}", "", 1,
                "a.cpp:3 defines `fill(long n)`"},
        Refusal{"CufftCall", "a.cpp",
                "extern \"C\" int cufftPlan1d();\nint main() { cufftPlan1d(); }", "-lcufft", 2,
                "does not support cuFFT"},
        Refusal{"TextureReference", "a.cu", "texture<float, 1> image;", "", 2,
                "a.cu:1: The program uses texture references"},
        Refusal{"DynamicParallelism", "a.cu", kNested, "", 1, "-rdc=true"},
        Refusal{
            "SharedEvent", "a.cpp",
            "#include <cuda_runtime.h>\nint main() { cudaIpcGetEventHandle(nullptr, nullptr); }",
            "", 2, "cudaIpcGetEventHandle"}),
    [](const auto& test) { return test.param.name; });

TEST(FailedLink, NamesWhatKeepsTwoFilesApart) {
  const Homework homework;
  const auto cureFor = [&](const std::string& main, const std::string& other,
                           const std::string& text) {
    homework.write("main.cpp", main + "\nint main() { return twice(1); }");
    homework.write(other, text);
    return unwrapped(homework.shell("warpbook exec --device sim main.cpp " + other).err);
  };
  const std::string body = "int twice(int n) { return 2 * n; }";
  EXPECT_THAT(cureFor("int twice(int);", "b.c", body),
              HasSubstr("at b.c:1, but one side treats it as C"));
  EXPECT_THAT(cureFor("int twice(int);", "b.cpp", "static " + body),
              HasSubstr("`twice` is `static`"));
  EXPECT_THAT(cureFor("#include \"b.cpp\"", "b.cpp", body),
              HasSubstr("`twice(int)` is defined in more than one"));
  EXPECT_THAT(cureFor("template <class T> T twice(T);", "b.cpp",
                      "template <class T> T twice(T n) { return n; }"),
              HasSubstr("`twice` is a template"));
}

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
