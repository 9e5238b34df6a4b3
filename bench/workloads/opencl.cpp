// The benchmark's kernels for PoCL. cuda.cu has the same two for Warpbook.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workload.hpp"

namespace {

constexpr const char* kKernels = R"(
kernel void add(global const float* left, global const float* right, global float* result,
                int size) {
  const int index = get_global_id(0);
  if (index < size) result[index] = left[index] + right[index];
}

kernel void matmul(global const float* left, global const float* right, global float* result,
                   int size) {
  local float leftTile[TILE][TILE];
  local float rightTile[TILE][TILE];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < size; start += TILE) {
    leftTile[y][x] = left[row * size + start + x];
    rightTile[y][x] = right[(start + y) * size + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0; step < TILE; ++step) {
      sum += leftTile[y][step] * rightTile[step][x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  result[row * size + column] = sum;
}
)";

void check(cl_int status) {
  if (status != CL_SUCCESS) fail("OpenCL error " + std::to_string(status));
}

// For the calls that give their status through a last argument.
template <class Create, class... Arguments>
auto create(Create function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto object = function(arguments..., &status);
  check(status);
  return object;
}

}  // namespace

int main(int count, char** arguments) {
  Workload work(count, arguments);
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = create(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  cl_command_queue queue = create(clCreateCommandQueue, context, device, 0);

  const char* source = kKernels;
  cl_program program = create(clCreateProgramWithSource, context, 1, &source, nullptr);
  const std::string options = "-DTILE=" + std::to_string(kTile);
  check(clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr));
  cl_kernel kernel = create(clCreateKernel, program, work.adds ? "add" : "matmul");

  std::vector<cl_mem> buffers;
  for (std::vector<float>* values : {&work.left, &work.right, &work.result}) {
    cl_mem buffer = create(clCreateBuffer, context, CL_MEM_READ_WRITE, work.bytes(), nullptr);
    check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, work.bytes(), values->data(), 0, nullptr,
                               nullptr));
    check(clSetKernelArg(kernel, buffers.size(), sizeof buffer, &buffer));
    buffers.push_back(buffer);
  }
  check(clSetKernelArg(kernel, buffers.size(), sizeof work.size, &work.size));

  const std::size_t side = work.size;
  const std::size_t items[] = {side, side};
  const std::size_t group[] = {static_cast<std::size_t>(work.adds ? kAddThreads : kTile), kTile};
  const auto launch = [&] {
    check(clEnqueueNDRangeKernel(queue, kernel, work.adds ? 1 : 2, nullptr, items, group, 0,
                                 nullptr, nullptr));
    check(clFinish(queue));
  };
  // PoCL compiles the kernel for its group's size at the first launch.
  launch();
  work.time(launch);

  check(clEnqueueReadBuffer(queue, buffers.back(), CL_TRUE, 0, work.bytes(), work.result.data(), 0,
                            nullptr, nullptr));
  work.verifyAndReport();
}
