// Lessons under the simulator's checks, and programs that ask for their kernels by name.
#include <unistd.h>

#include "runner/editing.hpp"

namespace warpbook::testing {
namespace {

using report::Job;
using report::Report;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Job checked(const std::string& lesson) {
  return builtInCourse().find(lesson).job({}, report::DeviceKind::Simulator, {.checked = true});
}

class CheckedRuns : public ::testing::Test {
 protected:
  Report run(const Job& job) { return ownRunner.run(job, simulator); }

  runner::Runner ownRunner{product(), std::chrono::minutes(1)};
  report::Device simulator = *findDevice("sim");
};

// Only debug PTX can show a load that the optimiser drops.
TEST_F(CheckedRuns, FindWhatTheOptimiserErasesInEachKindOfLesson) {
  for (const auto& [lesson, file, old] : std::initializer_list<std::array<const char*, 3>>{
           {"dynamic-shared-memory", kMinimum, "unsigned count ="},
           {"nvrtc", kMinimum, "unsigned count ="},
           {"driver-api", "kernels/matmul/tiled.cu", "const bool inA ="},
       }) {
    const std::string array = file == std::string(kMinimum) ? "input" : "a";
    const Job job = edited(checked(lesson), file, old, "float unused = " + array + "[-1]; " + old);
    const Report report = run(job);
    ASSERT_THAT(report.findings, ::testing::SizeIs(1)) << summaryOf(report);
    EXPECT_EQ(report.findings[0].kind, report::FindingKind::OutOfBounds);
    EXPECT_EQ(report.findings[0].where.file, file);
    EXPECT_THAT(lineAt(job, report.findings[0].where), HasSubstr("unused"));
  }
}

TEST_F(CheckedRuns, LeaveNothingToTheNext) {
  const Job clean = checked("dynamic-shared-memory");
  const Job racy = edited(clean, kMinimum, "__syncthreads();", "");
  const Report first = run(clean);
  const std::vector<pid_t> processes = lessonProcessesOf(getpid());
  EXPECT_EQ(run(clean).launches, first.launches);
  EXPECT_EQ(lessonProcessesOf(getpid()), processes);

  const Report warm = run(racy);
  const Report fresh = ownRunner.runAfresh(racy, simulator, {});
  ASSERT_THAT(warm.findings, ::testing::Not(IsEmpty())) << summaryOf(warm);
  ASSERT_EQ(warm.findings.size(), fresh.findings.size());
  EXPECT_EQ(warm.findings[0].kind, report::FindingKind::Race);
  EXPECT_EQ(warm.findings[0].culprit, fresh.findings[0].culprit);
  EXPECT_TRUE(run(clean).passed());
}

TEST_F(CheckedRuns, AfreshHaveTheirOwnVariablesAndProcess) {
  const Job job = checked("runtime-basics");
  const Report report =
      ownRunner.runAfresh(job, simulator, {{"WARPBOOK_SIMULATOR_PROFILE", "/no/such/profile"}});
  EXPECT_EQ(errorOf(report).name, "bad-profile") << summaryOf(report);
  const Report plain = ownRunner.runAfresh(job, simulator, {});
  EXPECT_TRUE(plain.passed());
  EXPECT_THAT(plain.launches, ::testing::SizeIs(1)) << "none is made for timing";
  EXPECT_THAT(lessonProcessesOf(getpid()), IsEmpty());
}

// One of the further programs in tests/course_of_faults, which are no lessons.
Job ofKinds(const char* host) {
  return {.recipe = {.root = courseOfFaults().share(), .hosts = {host}}};
}

TEST_F(CheckedRuns, SwapTemplatesAndFallBackOnNvccForConstantMemory) {
  const std::string templated = "kernels/kinds/fill.cu";
  Job job = ofKinds("lessons/faults/kinds.cu");
  job.extras.checked = true;
  job.values["past"] = 0;
  const Report plain = run(job);
  EXPECT_TRUE(plain.passed()) << summaryOf(plain);
  EXPECT_THAT(plain.notes, IsEmpty()) << summaryOf(plain);
  const std::vector<pid_t> processes = lessonProcessesOf(getpid());
  const Report wrong = run(edited(job, templated, "= Value", "= -Value"));
  EXPECT_FALSE(wrong.passed() || wrong.error) << summaryOf(wrong);
  EXPECT_EQ(lessonProcessesOf(getpid()), processes);

  job.values["past"] = 1;
  const Report past = run(job);
  ASSERT_THAT(past.findings, ::testing::SizeIs(1)) << summaryOf(past);
  EXPECT_EQ(past.findings[0].where.file, "kernels/kinds/weigh.cu");
}

class Modules : public OnBothDevices {
 protected:
  Report run(const std::string& text) {
    Job job = ofKinds("lessons/faults/by_name.cpp");
    job.recipe.modules = {"answer.cu"};
    job.edits["answer.cu"] = text;
    return runner_.run(job, device());
  }

 private:
  runner::Runner runner_{product()};
};

TEST_P(Modules, AreFoundByTheirPlainNames) {
  for (const char* text : {
           "extern \"C\" __global__ void answer(float* out, int n) { *out = n; }",
           "#include <cassert>\n#include <cfloat>\n#include <cmath>\n#include <cstdint>\n"
           "#include <cstdio>\n#include <cuda_fp16.h>\n"
           "__global__ void answer(float* out, std::int32_t n) {\n"
           "  assert(FLT_MAX < INFINITY && std::isnan(NAN) && n < INT_MAX);\n"
           "  if (n < 0) printf(\"%ld\", clock());\n"
           "  *out = __half2float(__float2half(std::sqrt(1.0F * n * n)));\n}",
           "#include <cooperative_groups.h>\n"
           "namespace mine { __global__ void answer(float* out, uint32_t n) {\n"
           "  *out = fminf(FLT_MAX, n * cooperative_groups::this_thread_block().size()); } }",
       }) {
    const Report report = run(text);
    EXPECT_TRUE(report.passed()) << summaryOf(report);
    EXPECT_EQ(report.output, "8 4 ");
    EXPECT_EQ(report.compilerWarnings, "");
    ASSERT_THAT(report.launches, ::testing::SizeIs(1));
    EXPECT_THAT(report.launches[0].kernel, ::testing::EndsWith("answer"));
  }
}

TEST_P(Modules, ThatAreOfNoUseSayWhy) {
  const report::Error missing = errorOf(run("__global__ void anwser() {}"));
  EXPECT_EQ(missing.name, "no-such-kernel");
  EXPECT_THAT(english()(missing.explanation), HasSubstr("`answer`, only `anwser`"));
  EXPECT_EQ(errorOf(run("")).name, "no-such-kernel");
  EXPECT_EQ(errorOf(run("__global__ void answer() {}\n__global__ void answer(int) {}")).name,
            "ambiguous-kernel");

  const Report typo = run("\n__global__ void answer() { x = 1; }");
  EXPECT_EQ(errorOf(typo).where, (report::SourceLine{"answer.cu", 2}));
  EXPECT_FALSE(errorOf(typo).couldNotRun);
  EXPECT_THAT(typo.calls, IsEmpty());
  EXPECT_THAT(errorOf(run(std::string(toolchain::kMostKernelBytes + 1, ' '))).detail,
              HasSubstr("at most 1 MiB"));
  EXPECT_THAT(errorOf(run("__global__ void answer(float* out) {\n"
                          "  __shared__ float all[20000];\n"
                          "  all[threadIdx.x] = 1; *out = all[blockIdx.x]; }"))
                  .detail,
              HasSubstr("too much shared data"));
}

ON_BOTH_DEVICES(Modules);

TEST(KernelCompiler, GivesUpAtItsLimitAndWorksAgain) {
  const Scratch cache;
  const auto toolchain = toolchain::Toolchain::find(product());
  toolchain::KernelCompiler compiler(product(), toolchain, cache.path(), std::chrono::seconds(2));
  std::string slow = "#define M0 x[0] = sinf(x[1] + x[0]) + x[2];\n";
  for (int level = 1; level <= 18; ++level) {
    const std::string lower = " M" + std::to_string(level - 1);
    slow += join({"#define M", std::to_string(level), lower, lower, "\n"}, "");
  }
  sources::CourseFiles files({}, {{"slow.cu", slow + "__global__ void slow(float* x) { M18 }"},
                                  {"quick.cu", "\n__global__ void quick(float* x) { *x += 1; }"}});
  try {
    compiler.compile(files, {"slow.cu", {}, 90});
    ADD_FAILURE() << "it compiled";
  } catch (const toolchain::CompileError& error) {
    EXPECT_THAT(error.output, HasSubstr("had not finished"));
  }
  const std::string ptx = compiler.compile(files, {"quick.cu", {}, 90}).ptx;
  const std::string sass =
      toolchain::Builder(product(), toolchain, cache.path()).sass(ptx, *findDevice("sim"));
  EXPECT_THAT(sass, HasSubstr("quick.cu\", line 2"));
  EXPECT_THAT(sass, HasSubstr("FADD"));
}

}  // namespace
}  // namespace warpbook::testing
