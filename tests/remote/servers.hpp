// The real servers of tests/servers, each for as long as its object lives.
#pragma once

#include <arpa/inet.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "support/support.hpp"

namespace warpbook::testing {

class Server {
 public:
  // `prepare` may put files in its folder first.
  explicit Server(const std::string& script,
                  const std::function<void(const Scratch&)>& prepare = {}) {
    if (prepare) prepare(folder_);
    process_.emplace(
        process::Command{.arguments = {Path(WARPBOOK_SOURCE) / "tests/servers" / script,
                                       folder_.path(), freePort(), freePort()},
                         .startsOthers = true});
    std::string log;
    const bool ready = eventually([&] {
      log += process_->read({}).output;
      return log.find("ready\n") != std::string::npos || process_->exitStatus();
    });
    if (!ready || process_->exitStatus())
      throw std::runtime_error(script + " did not start:\n" + log);
  }

  [[nodiscard]] const Path& folder() const { return folder_.path(); }

 private:
  static std::string freePort() {
    process::Descriptor probe;
    probe.number = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.number, general, size) != 0 || getsockname(probe.number, general, &size) != 0)
      throw std::runtime_error("there is no free port");
    return std::to_string(ntohs(address.sin_port));
  }

  Scratch folder_{Scratch::Name::Plain};
  std::optional<process::Process> process_;
};

// Empty if they are all installed, or else why the test is skipped.
inline std::string lackOf(std::initializer_list<const char*> programs,
                          const std::string& packages) {
  for (const char* program : programs) {
    if (!process::findProgram(program, {"/usr/sbin"}))
      return program + (" is not installed. Debian's packages: " + packages);
  }
  return "";
}

}  // namespace warpbook::testing
