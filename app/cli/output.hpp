// Whether all that was printed to stdout has arrived.
#pragma once

#include <optional>

#include "report/phrase.hpp"

namespace warpbook::cli {

// Call first. Makes a closed stdout, and one that has reached the limit on a file's size, fail as
// a full one does.
void guardOutput();

// Call after writing to stdout, while errno still has the cause of any failure.
void noteOutputFailure();
void flushOutput();

// Flushes, and says what went wrong if anything ever did.
std::optional<report::Phrase> outputFailure();

}  // namespace warpbook::cli
