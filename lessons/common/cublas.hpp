// The two calls of cuBLAS that ladders are compared with. It is a
// large download and optional, so it is looked for as the program
// runs. Your own programs would include <cublas_v2.h> and link
// with -lcublas.
#pragma once

#include <cuda_runtime.h>
#include <dlfcn.h>

#include <string>

#include "kit/kit.hpp"

// cuBLAS stores a matrix column after column. It therefore sees one
// that is stored row after row as its transpose.
class Cublas {
 public:
  // A handle takes long to make, so one serves the whole process.
  // Its default mode is plain FP32, with no tensor cores' TF32.
  static const Cublas& get() {
    static const Cublas cublas;
    return cublas;
  }

  // output = 1 x (input turned over) + 0 x output
  void transpose(const float* input, float* output, int rows,
                 int columns) const {
    call("cublasSgeam", handle_, kTurned, kAsItIs, rows, columns, &kOne,
         input, columns, &kZero, output, rows, output, rows);
  }

  // C = A x B is asked for as B x A, since all three are turned.
  void multiply(const float* a, const float* b, float* c, int rows,
                int inner, int columns) const {
    call("cublasSgemm_v2", handle_, kAsItIs, kAsItIs, columns, rows,
         inner, &kOne, b, columns, a, inner, &kZero, c, columns);
  }

 private:
  static constexpr int kAsItIs = 0;  // CUBLAS_OP_N
  static constexpr int kTurned = 1;  // CUBLAS_OP_T
  static constexpr float kOne = 1;
  static constexpr float kZero = 0;

  // The version of this toolkit comes first.
  Cublas() {
    for (const int version : {CUDART_VERSION / 1000, 13, 12}) {
      const auto name = "libcublas.so." + std::to_string(version);
      if (library_ == nullptr)
        library_ = dlopen(name.c_str(), RTLD_NOW);
    }
    // One that does not suit this card or driver is as good as none.
    if (statusOf("cublasCreate_v2", &handle_) == 0) return;
    throw kit::Failure{
        {.name = "missing-library",
         .explanation = {"ladder.no_library", {"cuBLAS"}},
         .couldNotRun = true}};
  }

  // 0 for success, and -1 if there is no such function.
  template <class... Arguments>
  int statusOf(const char* name, Arguments... arguments) const {
    void* found = library_ != nullptr ? dlsym(library_, name) : nullptr;
    if (found == nullptr) return -1;
    return reinterpret_cast<int (*)(Arguments...)>(found)(arguments...);
  }

  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    const int status = statusOf(name, arguments...);
    if (status == 0) return;
    throw kit::Failure{
        {"cublas-error",
         kit::say("ladder.library_failed", name, status)}};
  }

  void* library_ = nullptr;
  void* handle_ = nullptr;
};
