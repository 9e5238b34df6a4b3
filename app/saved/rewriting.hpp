// Saving an edited text so that every byte which was not edited stays as it was.
#pragma once

#include <string>

#include "text/source_text.hpp"

namespace warpbook::saved {

// The file's bytes, changed only where `text` differs from its text. New characters are in its
// encoding, and a new line ends as the one before it. Throws Problem if that encoding cannot hold
// the text.
std::string rewrite(const SavedText& file, const std::string& text);

// The same text with the same line ends. A file whose encoding is certain is left as it is.
SavedText convertedToUtf8(const SavedText& file);

}  // namespace warpbook::saved
