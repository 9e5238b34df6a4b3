// `warpbook check`: its report, its verdict and its caps.
#include "programs/homework.hpp"

namespace warpbook::testing {
namespace {

TEST(Check, ReportsForAReaderAndForAScript) {
  const Homework homework;
  homework.write("lib/规约.cuh", R"(__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] = tile[63 - threadIdx.x];
})");
  homework.write("src/my sum.cu", R"(#include <cstdio>
#include "../lib/规约.cuh"
__global__ void copy(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }
int main(int count, char** words) {
  int *dIn, *dOut;
  cudaMalloc((void**)&dIn, 256); cudaMalloc(&dOut, 256);
  cudaMemset(dIn, 0, 256);
  const char mode = words[1][0];
  for (int pass = 0; pass < (mode == 'm' ? 1200 : 3); ++pass) {
    if (mode == 'r') reverse<<<1, 64>>>(dIn, dOut);
    else copy<<<1, 64>>>(dIn, dOut);
  }
  if (mode == 'b') copy<<<1, 2048>>>(dIn, dOut);
  cudaFree(dIn);
  if (mode != 'l') cudaFree(dOut);
  printf("done");
  return mode == 'f' ? 3 : 0;
})");
  const auto check = [&](const std::string& rest) {
    return homework.shell("warpbook check './src/my sum.cu' " + rest);
  };

  const Outcome race = check("-- race");
  EXPECT_EQ(race.status, 1) << race.err;
  EXPECT_THAT(race.out, AllOf(::testing::StartsWith("done\n"), HasSubstr("error: Data race [race]"),
                              HasSubstr("The other access is at lib/规约.cuh:"),
                              HasSubstr("3 | tile[threadIdx.x] = in[threadIdx.x];"),
                              HasSubstr("4 | out[threadIdx.x] = tile[63 - threadIdx.x];"),
                              HasSubstr("reverse<<<1, 64>>> × 3"), HasSubstr("FAIL  1 error")));
  EXPECT_THAT(unwrapped(race.out), HasSubstr("Global loads 6 requests 24 sectors"));

  const Outcome leak = check("--json -- leak");
  EXPECT_EQ(leak.status, 0);
  const Json report = Json::parse(leak.out);
  EXPECT_EQ(report.at("format"), 1);
  EXPECT_EQ(report.at("verdict"), "PASS");
  EXPECT_EQ(report.at("device").at("kind"), "simulator");
  EXPECT_EQ(report.at("error"), nullptr);
  EXPECT_EQ(report.at("output"), "done");
  ASSERT_EQ(report.at("launches").size(), 3);
  EXPECT_EQ(report.at("launches").at(2).at("counts").at("global_load_sectors"), 8);
  const Json& finding = report.at("findings").at(0);
  EXPECT_EQ(finding.at("severity"), "warning");
  EXPECT_EQ(finding.at("file"), "./src/my sum.cu");
  EXPECT_EQ(finding.at("line"), 6);
  EXPECT_THAT(finding.at("message").get<std::string>(), HasSubstr("dOut (my sum.cu:6)"));

  EXPECT_THAT(check("-- block").out, HasSubstr("./src/my sum.cu:13: error: Invalid launch"));
  EXPECT_THAT(check("--lang zh -- good").out, HasSubstr("PASS  3 次启动中没有发现错误"));

  const Outcome failed = check("--json -- fail");
  EXPECT_EQ(failed.status, 1);
  EXPECT_EQ(Json::parse(failed.out).at("error").at("name"), "exit-status");
  EXPECT_EQ(Json::parse(failed.out).at("program").at("exit_status"), 3);

  const Json many = Json::parse(check("--json -- many").out);
  EXPECT_EQ(many.at("launches").size(), 1000);
  EXPECT_EQ(many.at("program").at("launches_omitted"), 200);
  EXPECT_THAT(check("-- many").out, HasSubstr("copy<<<1, 64>>> × 1,200"));
}

// The optimiser drops each of these reads, so only the debug PTX of the kernel shows it.
TEST(Check, FindsTheDebugPtxOfEveryKindOfKernel) {
  const Homework homework;
  homework.write("main.cpp", "int main() {}\n");
  homework.write("nameless.cu", R"(namespace {
__global__ void hidden(int* data) { int unused = data[4]; }
}
static __global__ void local(int* data) { int unused = data[5]; }
template <class F> __global__ void apply(F f) { f(); }
static void launchAll() {
  int* data;
  cudaMalloc(&data, 16);
  hidden<<<1, 1>>>(data);
  local<<<1, 1>>>(data);
  apply<<<1, 1>>>([=] __device__() { int unused = data[6]; });
  cudaFree(data);
}
static const int launched = (launchAll(), 0);
)");
  const Outcome outcome = homework.shell("warpbook check --json -w -rdc main.cpp nameless.cu");
  const Json report = Json::parse(outcome.out);
  std::vector<int> lines;
  for (const Json& finding : report.at("findings")) {
    lines.push_back(finding.at("line"));
  }
  EXPECT_EQ(lines, (std::vector{2, 4, 11})) << outcome.out;
}

// The optimiser drops the read, so the second file's debug PTX must have been linked in.
TEST(Check, FollowsACallIntoAnotherFileUnderRdc) {
  const Homework homework;
  homework.write("main.cu", R"(__device__ void peek(const int* data, int index);
__global__ void run(const int* data) { peek(data, threadIdx.x); }
int main(int count, char**) {
  int* data;
  cudaMalloc(&data, 16);
  cudaMemset(data, 0, 16);
  run<<<1, 3 + count>>>(data);
  cudaFree(data);
})");
  homework.write("peek.cu", R"(// The fifth thread reads past the end.

__device__ void peek(const int* data, int index) {
  int unused = data[index];
})");
  const std::string check = "warpbook check --json -w -rdc=true main.cu peek.cu";
  const Outcome within = homework.shell(check);
  EXPECT_EQ(within.status, 0) << within.out;

  const Outcome beyond = homework.shell(check + " -- one-more");
  EXPECT_EQ(beyond.status, 1);
  const Json findings = Json::parse(beyond.out).at("findings");
  ASSERT_EQ(findings.size(), 1) << beyond.out;
  EXPECT_EQ(findings.at(0).at("kind"), "out-of-bounds");
  EXPECT_EQ(findings.at(0).at("file"), "peek.cu");
  EXPECT_EQ(findings.at(0).at("line"), 4);
}

TEST(Check, NamesPinnedMemoryByItsVariable) {
  const Homework homework;
  homework.write(
      "a.cpp",
      "#include <cuda_runtime.h>\nint main() { int* staging; cudaMallocHost(&staging, 4); }");
  EXPECT_THAT(homework.shell("warpbook check a.cpp").out, HasSubstr("staging (a.cpp:2)"));
}

TEST(Check, QuotesAKernelThatNvrtcCompiledFromAFile) {
  const Homework homework;
  homework.write("fill.cu",
                 "extern \"C\" __global__ void fill(int* v) {\n  v[threadIdx.x] = 1;\n}\n");
  homework.write("main.cpp", R"(#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
int main() {
  static char source[200], ptx[1 << 16];
  fread(source, 1, sizeof source, fopen("fill.cu", "r"));
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, "fill.cu", 0, 0, 0);
  nvrtcCompileProgram(program, 0, 0);
  nvrtcGetPTX(program, ptx);
  CUcontext context;
  CUmodule module;
  CUfunction fill;
  CUdeviceptr values;
  void* arguments[] = {&values};
  cuInit(0);
  cuCtxCreate(&context, 0, 0);
  cuModuleLoadData(&module, ptx);
  cuModuleGetFunction(&fill, module, "fill");
  cuMemAlloc(&values, 16);
  cuLaunchKernel(fill, 1, 1, 1, 5, 1, 1, 0, 0, arguments, 0);
  cuCtxSynchronize();
})");
  EXPECT_THAT(unwrapped(homework.shell("warpbook check main.cpp").out),
              AllOf(HasSubstr(" fill.cu:2: error: Index out of bounds"),
                    HasSubstr("2 | v[threadIdx.x] = 1;"), HasSubstr("values (main.cpp:20)")));
}

TEST(Check, ExplainsACrashAndCapsOutput) {
  const Homework homework;
  homework.write("host.cpp", R"(#include <cstdio>
#include <cstdlib>
static int deep(int n) { volatile float big[1 << 23]; big[n] = 1; return big[n]; }
int main(int count, char** words) {
  puts("before");
  if (count == 1) return atoi(words[1]);
  if (words[1][0] == 's') return deep(count);
  if (words[1][0] == 'd') return count / (count - 2);
  if (words[1][0] == 'a') abort();
  static char piece[1 << 20];
  for (int index = 0; index < 64; ++index) fwrite(piece, 1, sizeof piece, stdout);
})");
  const auto check = [&](const std::string& mode) {
    return Json::parse(homework.shell("warpbook check --json host.cpp -- " + mode).out);
  };
  for (const auto& [mode, line, words] : {std::tuple{"", 6, "null pointer"},
                                          {"stack", 3, "out of stack"},
                                          {"divide", 8, "by zero"},
                                          {"abort", 9, "aborted"}}) {
    const Json report = check(mode);
    EXPECT_EQ(report.at("verdict"), "FAIL");
    EXPECT_EQ(report.at("output"), "before\n");
    EXPECT_EQ(report.at("error").at("name"), "crash");
    EXPECT_EQ(report.at("error").at("line"), line);
    EXPECT_THAT(report.at("error").at("explanation").get<std::string>(), HasSubstr(words));
  }
  const Json flood = check("flood");
  EXPECT_EQ(flood.at("verdict"), "PASS");
  EXPECT_EQ(flood.at("output").get<std::string>().size(), 1 << 20);
  EXPECT_EQ(flood.at("output_bytes_omitted"), (63 << 20) + 7);
}

TEST(Check, FindsInTheLaddersOnlyTheRaceThatIsMeant) {
  const std::string source = WARPBOOK_SOURCE;
  std::vector<std::string> arguments = {
      "check", "--json", source + "/bench/ladders/main.cu", "-I", source, "--", "--small"};
  const Json clean = Json::parse(warpbook(product(), arguments).out);
  EXPECT_EQ(clean.at("verdict"), "PASS") << clean.at("output");
  EXPECT_EQ(clean.at("findings"), Json::array());

  append(arguments, {"--race", "histogram"});
  const Json racy = Json::parse(warpbook(product(), arguments).out);
  ASSERT_FALSE(racy.at("findings").empty());
  for (const Json& finding : racy.at("findings")) {
    EXPECT_EQ(finding.at("kind"), "race");
    EXPECT_THAT(finding.at("file").get<std::string>(), HasSubstr("01_race.cu"));
  }
}

}  // namespace
}  // namespace warpbook::testing
