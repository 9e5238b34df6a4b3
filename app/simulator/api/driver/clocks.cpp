// The clocks with which a program times its kernels. Each reading is noted, and passed on.
// The libraries' headers stay out, since their declarations differ from one version to the next.
#include <dlfcn.h>

#include <cstdint>

#include "simulator/api/checks/timers.hpp"

struct ClockTime {  // the layout of timespec
  std::int64_t seconds;
  std::int64_t nanoseconds;
};

namespace {

constexpr int kRealTimeClock = 0;
constexpr int kMonotonicClock = 1;

template <class Function>
Function* libraryClock(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int readClock(int clock, ClockTime* time) {
  static const auto next = libraryClock<int(int, ClockTime*)>("clock_gettime");
  return next(clock, time);
}

std::int64_t nanosecondsOf(int clock) {
  ClockTime time{};
  readClock(clock, &time);
  return time.seconds * 1'000'000'000 + time.nanoseconds;
}

}  // namespace

using warpbook::simulator::noteClockReading;

// Each has its library's name only for the linker.
int posixClock(int clock, ClockTime* time) __asm__("clock_gettime");
int timeOfDay(void* time, void* zone) __asm__("gettimeofday");
int standardClock(ClockTime* time, int base) __asm__("timespec_get");
long processorClock() __asm__("clock");
double openMpClock() __asm__("omp_get_wtime");
std::int64_t steadyClock() __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
std::int64_t systemClock() __asm__("_ZNSt6chrono3_V212system_clock3nowEv");

int posixClock(int clock, ClockTime* time) {
  noteClockReading(__builtin_return_address(0));
  return readClock(clock, time);
}

int timeOfDay(void* time, void* zone) {
  static const auto next = libraryClock<int(void*, void*)>("gettimeofday");
  noteClockReading(__builtin_return_address(0));
  return next(time, zone);
}

int standardClock(ClockTime* time, int base) {
  static const auto next = libraryClock<int(ClockTime*, int)>("timespec_get");
  noteClockReading(__builtin_return_address(0));
  return next(time, base);
}

long processorClock() {
  static const auto next = libraryClock<long()>("clock");
  noteClockReading(__builtin_return_address(0));
  return next();
}

double openMpClock() {
  noteClockReading(__builtin_return_address(0));
  return static_cast<double>(nanosecondsOf(kMonotonicClock)) / 1e9;
}

std::int64_t steadyClock() {
  noteClockReading(__builtin_return_address(0));
  return nanosecondsOf(kMonotonicClock);
}

std::int64_t systemClock() {
  noteClockReading(__builtin_return_address(0));
  return nanosecondsOf(kRealTimeClock);
}
