// The stdin, stdout and stderr of a program that the server runs, joined to the link.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/hexadecimal.hpp"
#include "base/problem.hpp"
#include "remote/connection.hpp"

namespace warpbook::remote {

class ProgramStreams {
 public:
  ProgramStreams() {
    if (!streams_[0].openSocket() || !streams_[1].openPipe() || !streams_[2].openPipe())
      throw Problem("process.cannot_start", {"program", std::strerror(errno)});
  }

  [[nodiscard]] std::array<int, 3> theirs() const {
    return {streams_[0].theirs.number, streams_[1].theirs.number, streams_[2].theirs.number};
  }
  [[nodiscard]] std::uint64_t inputTaken() const { return taken_; }

  void addInput(const std::string& bytes) {
    input_ += bytes;
    inputEnded_ = bytes.empty();
  }

  void feed() {
    const ssize_t count =
        send(streams_[0].ours.number, input_.data(), input_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    input_.erase(0, std::max<ssize_t>(count, 0));
    taken_ += std::max<ssize_t>(count, 0);
    if (input_.empty() && inputEnded_) shutdown(streams_[0].ours.number, SHUT_WR);
  }

  void drain(std::uint64_t run, Connection& connection) const {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
      const std::string bytes = readNow(streams_[stream].ours.number).value_or("");
      if (!bytes.empty()) connection.send({run, Bytes{stream, toHexadecimal(bytes)}});
    }
  }

 private:
  std::array<process::DescriptorPair, 3> streams_;
  std::string input_;
  std::uint64_t taken_ = 0;
  bool inputEnded_ = false;
};

}  // namespace warpbook::remote
