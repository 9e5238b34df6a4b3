// The encoding that is assumed for files that are not UTF-8, and the note that names those files.
#pragma once

#include <string>
#include <vector>

#include "session/messages.hpp"

namespace warpbook::session {

class AssumedEncoding {
 public:
  explicit AssumedEncoding(Messages& messages) : messages_(messages) {}

  // An empty `chosen` follows the language. Returns whether some files must now be read again.
  bool set(const std::string& chosen, const std::string& language);

  // Call when files may have been read.
  void updateNote();

  // Whether any file has been read in it. If not, there is nothing to choose.
  [[nodiscard]] bool isInUse() const { return !files_.empty(); }

 private:
  Messages& messages_;
  bool hasChanged_ = false;  // since the note was made
  std::vector<std::string> files_;
  report::Phrase note_;
};

}  // namespace warpbook::session
