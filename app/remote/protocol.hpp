// What `--via` and `warpbook serve` say to each other: a greeting, then a line for each message.
// Any other line is a login's banner or a scheduler's remark.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/milliseconds.hpp"
#include "devices/devices.hpp"

namespace warpbook::remote {

// The server's first line is this and its version. The form never changes, so that any two versions
// can tell that they differ.
inline constexpr std::string_view kGreeting = "warpbook-serve ";
std::string version();

inline constexpr std::size_t kMostTravellingBytes = std::size_t{16} << 20;  // of one run's files
inline constexpr std::size_t kLongestLine = std::size_t{64} << 20;

// The most that either side lets wait of a program's input or output.
inline constexpr std::size_t kMostWaitingBytes = std::size_t{1} << 20;

// Either side gives the other up after hearing nothing for so long.
inline constexpr Milliseconds kUsualPatience{30'000};
struct Ping {
  std::int64_t patienceMs = 0;
};

// The server's first message: which computer it is, and what devices it has.
struct Site {
  std::string host;
  devices::GpuSurvey survey;
  report::Device simulator;
};

struct LessonOrder {
  report::Job job;  // its root is only a name for these files
  report::Device device;
  std::int64_t timeLimitMs = 0;
  report::Edits files;   // in hexadecimal; none if they came with an earlier order
  std::string encoding;  // of those that are not UTF-8
};

struct ProgramOrder {
  report::ProgramJob job;  // the files and the input of its trial are in hexadecimal
  report::Device device;
  std::int64_t timeLimitMs = 0;  // 0 is none
  std::vector<report::SourceFile> sources;
};

struct Cancel {};

// Of a program's stdin, stdout or stderr. No bytes are the end of stdin.
struct Bytes {
  int stream = 0;
  std::string hexadecimal;
};

struct Built {
  report::Report report;
  bool fromCache = false;
};

struct Working {
  bool compiling = false;
  bool simulated = false;
  report::Progress progress;
  std::uint64_t inputTaken = 0;  // bytes that the program has been given
};

struct Done {
  report::Report report;
};

struct Message {
  using Body =
      std::variant<Ping, Site, LessonOrder, ProgramOrder, Cancel, Bytes, Built, Working, Done>;

  std::uint64_t run = 0;  // the order that it belongs to, from 1
  Body body;
};

// With its newline.
std::string encode(const Message& message);

// Nothing for a line that is no message.
std::optional<Message> decode(std::string_view line);

// Whether it was meant to be one.
bool isMarked(std::string_view line);

}  // namespace warpbook::remote
