// A file that someone wrote as text, however their editor saved it. UTF-8 and files with a byte
// order mark are certain. Anything else is read in the encoding of encodingSetting().
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/phrase.hpp"

namespace warpbook {

struct SavedText {
  std::string bytes;
  std::string text;  // UTF-8 with LF line ends and no byte order mark
  std::string encoding = "UTF-8";
  std::size_t markSize = 0;
  bool isAssumed = false;  // the encoding is the setting's, and not certain

  // Nothing if the bytes are not text.
  static std::optional<SavedText> of(std::string bytes);
  static std::optional<SavedText> of(std::string bytes, const std::string& assumedEncoding);
};

// Both throw Problem.
SavedText readSavedText(const Path& file);
std::string readSource(const Path& file);

// A file's name in UTF-8. An archive from a Chinese Windows unpacks with names in GBK.
std::string decodeName(const std::string& name);

// The files and names that the three functions above have read in the assumed encoding, in order.
std::vector<std::string> readInAssumedEncoding();

// Says that these, of which there is at least one, were read in that encoding. `cure` is "option"
// for the terminal and "menu" for the window.
report::Phrase encodingNote(const std::vector<std::string>& names,
                            const std::string& cure = "option");

// Such as ".cu", in lower case, since Windows does not tell the two apart.
std::string endingOf(const Path& file);

// Whether the name ends as those of the files that are compiled do: .cu, .cpp, .cc, .cxx or .c.
bool isSourceName(const Path& file);

}  // namespace warpbook
