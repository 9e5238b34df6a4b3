// A trace, and a place in it that moves both ways. All that it tells is as it was after that step.
#pragma once

#include <map>
#include <span>

#include "report/program.hpp"
#include "report/trace.hpp"

namespace warpbook::xray {

using report::Trace;

inline constexpr std::uint32_t kLanes = Trace::kLanes;

inline bool hasLane(std::uint32_t lanes, std::uint32_t lane) { return (lanes >> lane & 1) != 0; }

enum class LaneState {
  Active,
  MaskedOff,  // its warp ran the line without it
  AtBarrier,
  Elsewhere,  // its warp is at another line
  Finished,
  Absent,  // the block ends before it
};

struct Content {
  enum class State { Unknown, Unwritten, Known };
  State state = State::Unknown;  // the trace has only what lies near something that was touched
  std::uint64_t bits = 0;

  bool operator==(const Content&) const = default;
};

// One lane's part of a request.
struct Touch {
  std::uint32_t lane = 0;
  std::int64_t offset = 0;
};

// The source whose path has the longest end in common with the compiler's name for a file, or null.
const report::SourceFile* sourceNamed(const std::vector<report::SourceFile>& sources,
                                      const std::string& file);

class Replay {
 public:
  // The trace's files take the names of these sources.
  Replay(Trace trace, const std::vector<report::SourceFile>& sources);

  [[nodiscard]] const Trace& trace() const { return trace_; }
  [[nodiscard]] std::size_t step() const { return step_; }
  [[nodiscard]] std::size_t lastStep() const { return trace_.steps.size() - 1; }
  // Held to the steps that there are.
  void seek(std::ptrdiff_t step);

  [[nodiscard]] const report::SourceLine& lineAt(std::size_t step) const {
    return trace_.lines[trace_.steps[step].line];
  }
  [[nodiscard]] LaneState stateOf(std::uint32_t thread) const;
  // Given a request of this step, it is as that request found it.
  [[nodiscard]] Content contentOf(std::uint32_t array, std::int64_t offset, std::uint32_t bytes,
                                  const Trace::Request* reader = nullptr) const;
  [[nodiscard]] bool isUnwrittenBefore(std::size_t step, std::uint32_t array,
                                       std::uint64_t offset) const;
  // The numbers of the array's pages that the trace has, rising.
  [[nodiscard]] const std::vector<std::uint64_t>& pagesOf(std::uint32_t array) const {
    return pageNumbers_[array];
  }

  [[nodiscard]] std::span<const Trace::Request> requestsAt(std::size_t step) const;
  [[nodiscard]] std::vector<Touch> touchesOf(const Trace::Request& request) const;

  // Of one variable in one warp, in order, as places in Trace::assignments.
  [[nodiscard]] std::span<const std::uint32_t> historyOf(std::uint32_t variable,
                                                         std::uint32_t warp) const;

 private:
  struct Page {
    std::array<std::uint8_t, Trace::kPageBytes> bytes;
    std::array<std::uint32_t, Trace::kPageBytes> writtenAt;  // the first step that has it
  };

  template <class Visit>
  void forEachWrittenByte(const Trace::Request& request, const Visit& visit);

  Trace trace_;
  std::size_t step_ = 0;
  std::map<std::pair<std::uint32_t, std::uint64_t>, Page> pages_;
  std::vector<std::vector<std::uint64_t>> pageNumbers_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> histories_;
};

}  // namespace warpbook::xray
