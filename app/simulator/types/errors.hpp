// Why PTX could not be loaded.
#pragma once

#include <stdexcept>
#include <string>

namespace warpbook::simulator {

// Text that does not even begin as PTX does.
struct NotPtx : std::runtime_error {
  NotPtx() : std::runtime_error("expected a .version directive") {}
};

// PTX of a later version than the simulator was told to accept.
struct PtxTooNew : std::runtime_error {
  PtxTooNew() : std::runtime_error("the .version is too new") {}
};

// PTX with a mistake in it. A real GPU would refuse it too.
struct InvalidPtx : std::runtime_error {
  InvalidPtx(int line, const std::string& problem)
      : std::runtime_error("line " + std::to_string(line) + "; error: " + problem) {}
};

// Something that a real GPU may run and the simulator does not. The message is its name.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace warpbook::simulator
