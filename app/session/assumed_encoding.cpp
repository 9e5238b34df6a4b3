#include "session/assumed_encoding.hpp"

#include <utility>

#include "text/encoding.hpp"
#include "text/source_text.hpp"

namespace warpbook::session {

bool AssumedEncoding::set(const std::string& chosen, const std::string& language) {
  const EncodingSetting before = encodingSetting();
  const EncodingSetting now{chosen, language};
  if (now != before) setEncodingSetting(now);
  if (now.encoding() == before.encoding()) return false;
  hasChanged_ = true;
  return !readInAssumedEncoding().empty();
}

void AssumedEncoding::updateNote() {
  const std::vector<std::string> files = readInAssumedEncoding();
  if (!std::exchange(hasChanged_, false) && files == files_) return;
  files_ = files;
  messages_.withdraw(note_);
  if (files.empty()) return;
  // The latest come first, since they are of what the reader has just opened.
  std::vector<std::string> names(files.rbegin(), files.rend());
  for (std::string& name : names) {
    name = Path(name).filename();
  }
  note_ = encodingNote(names, "menu");
  messages_.warn(note_);
}

}  // namespace warpbook::session
