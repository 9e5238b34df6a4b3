// A file that someone wrote as text, however their editor saved it.
#pragma once

#include <string>

#include "base/files.hpp"

namespace warpbook {

// UTF-8 with LF line ends and no byte order mark. A file with a mark is what the mark says. Any
// other is UTF-8 if it can be, else GBK, else Latin-1. Throws Problem.
std::string readSource(const Path& file);

// A file's name in UTF-8. An archive from a Chinese Windows unpacks with names in GBK.
std::string decodeName(const std::string& name);

// Such as ".cu", in lower case, since Windows does not tell the two apart.
std::string endingOf(const Path& file);

// Whether the name ends as those of the files that are compiled do: .cu, .cpp, .cc, .cxx or .c.
bool isSourceName(const Path& file);

}  // namespace warpbook
