#include "process/detached.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <cstring>
#include <thread>

#include "base/problem.hpp"
#include "base/spawn.hpp"
#include "process/descriptor.hpp"

namespace warpbook::process {

bool runDetached(const std::vector<std::string>& arguments,
                 const std::function<bool()>& abandoned) {
  Descriptor nothing;
  nothing.number = open("/dev/null", O_RDWR | O_CLOEXEC);
  // In a group of its own, so that Ctrl-C in our terminal does not end it with its unsaved work.
  const auto [child, error] = spawn({.arguments = arguments,
                                     .descriptors = std::vector(3, nothing.number),
                                     .ownProcessGroup = true});
  if (error != 0) throw Problem("process.cannot_start", {arguments[0], std::strerror(error)});

  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (abandoned()) {
      std::thread(waitForChild, child).detach();
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return status == 0;
}

}  // namespace warpbook::process
