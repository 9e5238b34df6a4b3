// Follows a run's buffers from call to call, for stepping through its host code.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "report/events.hpp"

namespace warpbook::tap {

// What a call that succeeded did to memory. An address is a pointer or a CUdeviceptr.
struct Effect {
  enum class Kind { None, Allocation, Release, Copy, QueuedCopy, Fill, Wait };

  Kind kind = Kind::None;
  std::uint64_t to = 0;
  std::uint64_t from = 0;
  std::uint64_t bytes = 0;

  static Effect allocation(const auto* result, std::uint64_t size) {
    return {Kind::Allocation, result != nullptr ? number(*result) : 0, 0, size};
  }
  static Effect release(auto address) { return {Kind::Release, number(address)}; }
  static Effect copy(auto target, auto source, std::uint64_t size) {
    return {Kind::Copy, number(target), number(source), size};
  }
  static Effect queuedCopy(auto target, auto source, std::uint64_t size) {
    return {Kind::QueuedCopy, number(target), number(source), size};
  }
  static Effect fill(auto address) { return {Kind::Fill, number(address)}; }
  static Effect wait() { return {Kind::Wait}; }

 private:
  static std::uint64_t number(auto address) { return std::bit_cast<std::uint64_t>(address); }
};

// The device is read only after calls that wait for it or fill it, so a kernel's work shows when
// the program itself could first see it.
class MemoryWatch {
 public:
  // Sets the call's buffers, and the ends of its copy.
  void follow(const Effect& effect, report::Call& call);

 private:
  // Of host memory, in a copy.
  enum class Role { Blocking, QueuedSource, QueuedTarget };

  struct Watched {
    std::uint64_t address;
    report::Buffer buffer;
    std::vector<std::uint32_t> unwritten;  // what it held when it was allocated
    Role role = Role::Blocking;
  };

  int add(std::uint64_t address, std::uint64_t bytes, bool onDevice);
  int deviceBufferAt(std::uint64_t address);
  int endOfCopy(std::uint64_t address, std::uint64_t bytes, Role role);
  void readDevice(int written);

  std::vector<Watched> watched_;
  int nextId_ = 0;
};

}  // namespace warpbook::tap
