// What nearly every lesson and judge reads. Only clang-tidy has it precompiled.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>
