#include "bare_program.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "new_code.hpp"
#include "support/support.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::testing {
namespace {

constexpr int kRounds = 3;

// The programs include no header, so nvcc has as little to do as it ever has. They are text here
// because a packed tree has no sources. A failed call leaves the output wrong, and so fails.
constexpr const char* kOpening = R"(
constexpr int n = 1024;
float in[n], out[n];

int main() {
  for (int i = 0; i < n; ++i) in[i] = i % 7 + 1;
  float *deviceIn, *deviceOut;
  cudaMalloc(&deviceIn, sizeof in);
  cudaMalloc(&deviceOut, sizeof out);
  cudaMemcpy(deviceIn, in, sizeof in, cudaMemcpyHostToDevice);
)";
constexpr const char* kCopyBack = R"(
  cudaMemcpy(out, deviceOut, sizeof out, cudaMemcpyDeviceToHost);
)";

struct Use {
  const char* launch;
  const char* check;
};

const Use& useOf(const std::string& kernelFile) {
  constexpr const char* kDoubled = "for (int i = 0; i < n; ++i) if (out[i] != 2 * in[i]) return 1;";
  static const std::map<std::string, Use> uses = {
      {"kernels/vector/add.cu",
       {"addVectors<<<4, 256>>>(deviceIn, deviceIn, deviceOut, n);", kDoubled}},
      {"kernels/overloads/twice.cu",
       {"twice<<<2, 128>>>((const float4*)deviceIn, (float4*)deviceOut, n / 4);", kDoubled}},
      {"kernels/minimum/block_minimum.cu",
       {R"(BlockStamp* stamps;
           cudaMalloc(&stamps, 2 * sizeof(BlockStamp));
           blockMinimum<<<2, 256, 512 * sizeof(float)>>>(deviceIn, deviceOut, stamps);)",
        "if (out[0] != 1 || out[1] != 1) return 1;"}},
      {"kernels/matmul/tiled.cu",
       {"multiply32<<<1, dim3(32, 32)>>>(deviceIn, 32, deviceIn, 32, deviceOut, 32, false);",
        R"(for (int i = 0; i < n; ++i) {
             float sum = 0;
             for (int k = 0; k < 32; ++k) sum += in[i / 32 * 32 + k] * in[k * 32 + i % 32];
             if (out[i] != sum) return 1;
           })"}},
  };
  return uses.at(kernelFile);
}

void runOrThrow(const process::Command& command) {
  const process::Completed completed = process::runTool(command, std::chrono::minutes(2));
  if (!completed.status.succeeded()) {
    throw std::runtime_error(command.arguments.front() + " failed\n" + completed.output);
  }
}

}  // namespace

std::vector<double> timeBareProgram(const std::string& kernelFile, const report::Device& device) {
  const Scratch scratch(Scratch::Name::Plain);
  const Path kernel = product().share() / kernelFile;
  const Path source = scratch.path() / "bare.cu";
  const Path program = scratch.path() / "bare";
  const auto tools = toolchain::Toolchain::find(product());

  process::Command compile{{tools.nvcc, "-ccbin", tools.hostCompiler, "-I", product().share(), "-I",
                            kernel.parent_path(), source, "-o", program}};
  process::Command run{{program}};
  const std::string target = std::to_string(tools.targetFor(device));
  if (device.kind == report::DeviceKind::Gpu) {
    append(compile.arguments, {"-arch=sm_" + target});
  } else {
    append(compile.arguments, {"-arch=compute_" + target, "-cudart", "shared", "--no-compress"});
    run.environment = standInGpu(scratch, "{}");
  }

  const Use& use = useOf(kernelFile);
  std::vector<double> seconds;
  for (int round = 0; round < kRounds; ++round) {
    writeAtomically(source, withNewCode(readText(kernel)) + kOpening + use.launch + kCopyBack +
                                use.check + "\n}\n");
    const double start = monotonicSeconds();
    runOrThrow(compile);
    runOrThrow(run);
    seconds.push_back(monotonicSeconds() - start);
  }
  std::ranges::sort(seconds);
  return seconds;
}

}  // namespace warpbook::testing
