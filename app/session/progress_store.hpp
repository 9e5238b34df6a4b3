// Keeps the reader's place and preferences in the progress file, and warns when it cannot.
#pragma once

#include <optional>
#include <vector>

#include "saved/progress.hpp"
#include "session/messages.hpp"
#include "session/page.hpp"
#include "session/preferences.hpp"

namespace warpbook::session {

class ProgressStore {
 public:
  // Unless `keepsWork`, nothing is read or written.
  ProgressStore(bool keepsWork, Messages& messages);

  // Of all that the reader saves. Empty if nothing is kept.
  [[nodiscard]] const Path& folder() const { return folder_; }

  // As last loaded, or offered for saving.
  [[nodiscard]] const saved::Progress& progress() const { return progress_; }
  [[nodiscard]] saved::LessonProgress progressOf(const std::string& lesson) const;

  // Writes whatever has changed. A failure is reported once, and tried again at the next change.
  void save(const std::vector<Page>& pages, const Page& open, const Preferences& preferences);

  void saveEncoding(const std::string& chosen, const wording::Strings& say);

 private:
  void passOnNotice(saved::ProgressFile& file);

  Messages& messages_;
  Path folder_;
  std::optional<saved::ProgressFile> file_;
  saved::Progress progress_;
  bool saveFailed_ = false;
};

}  // namespace warpbook::session
