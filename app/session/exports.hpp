// Taking a page out of the window: as data or a program, or as the command that opens it again.
#pragma once

#include <string>

#include "base/layout.hpp"
#include "session/device_selection.hpp"
#include "session/page.hpp"

namespace warpbook::session {

// A new file's name in ~/Downloads, or else in the home folder. Throws Problem.
Path exportFile(const Page& page, const std::string& extension);

// These four return the news of where it went. They throw Problem and filesystem_error.

// The sweep if one is in sight, or else the run.
report::Phrase exportJson(const Page& page);
report::Phrase exportCsv(const Page& page);

// The lesson with the reader's settings and edits, and all their saved answers. Each is a new
// folder.
report::Phrase exportProgram(const Page& page, const Layout& layout, const std::string& language);
report::Phrase exportAnswers(const std::vector<Page>& pages);

// For a POSIX shell.
std::string commandLineOf(const Page& page, const DeviceSelection& devices,
                          const Preferences& preferences);

}  // namespace warpbook::session
