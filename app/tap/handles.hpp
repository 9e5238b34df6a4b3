// Which kernel each handle stands for, and which edited kernel has taken its place for this run.
#pragma once

#include <cuda.h>

#include <string>

namespace warpbook::tap {

struct Kernel {
  std::string name;
  const void* stub = nullptr;     // as the runtime knows it,
  CUfunction function = nullptr;  // or as the driver does
};

void addStub(const void* stub, const char* symbol);
void addAlias(const void* handle, const void* stub);
void addFunction(CUfunction function, const char* symbol);

// The edited kernel, if there is one.
Kernel kernelOf(const void* handle);

// What to give the runtime for this handle: an edited kernel's, or else the same.
const void* inForce(const void* handle);

}  // namespace warpbook::tap
