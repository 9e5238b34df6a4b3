// What device code gets from the C and C++ libraries under nvcc, and not under NVRTC. Every kernel
// file that NVRTC compiles begins with this, and <cstdio> and its kin are then empty.
#pragma once

#ifdef WARPBOOK_SEALED
// An answer is checked as compiled with -G, and must not be able to act otherwise there.
#undef __CUDACC_DEBUG__
#endif

#ifdef WARPBOOK_TOOLKIT_TYPES
// The toolkit's libraries define these themselves, with long long where Linux has long.
#include <cuda/std/climits>
#include <cuda/std/cstdint>
#else
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;
using intptr_t = long;
using uintptr_t = unsigned long;

#define CHAR_BIT 8
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MAX 9223372036854775807LL
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX 18446744073709551615ULL

#define INT8_MAX SCHAR_MAX
#define INT8_MIN SCHAR_MIN
#define UINT8_MAX UCHAR_MAX
#define INT16_MAX SHRT_MAX
#define INT16_MIN SHRT_MIN
#define UINT16_MAX USHRT_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define INT64_MIN LONG_MIN
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#endif

#ifndef FLT_MAX
#define FLT_EPSILON 0x1p-23F
#define FLT_MIN 0x1p-126F
#define FLT_MAX 0x1.fffffep127F
#define DBL_EPSILON 0x1p-52
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#endif

using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;

#ifndef INFINITY
#define INFINITY __builtin_bit_cast(float, 0x7F800000U)
#endif
#ifndef NAN
#define NAN __builtin_bit_cast(float, 0x7FC00000U)
#endif
#ifndef HUGE_VALF
#define HUGE_VALF INFINITY
#define HUGE_VAL static_cast<double>(INFINITY)
#endif
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

namespace std {
using ::clock, ::clock_t, ::free, ::malloc, ::memcpy, ::memset, ::printf, ::ptrdiff_t, ::size_t;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::intptr_t;
using ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t, ::uintptr_t;

using ::abs, ::ceil, ::copysign, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::round, ::trunc;
using ::acos, ::asin, ::atan, ::atan2, ::cos, ::cosh, ::sin, ::sinh, ::tan, ::tanh;
using ::cbrt, ::erf, ::exp, ::exp2, ::hypot, ::log, ::log10, ::log2, ::pow, ::sqrt;
using ::isfinite, ::isinf, ::isnan, ::signbit;
}  // namespace std
