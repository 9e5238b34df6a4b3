// The pages of the course and its packs, and which of them is open.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/layout.hpp"
#include "course/course.hpp"
#include "course/glossary.hpp"
#include "editing/open_documents.hpp"
#include "session/messages.hpp"
#include "session/page.hpp"
#include "session/progress_store.hpp"

namespace warpbook::session {

class Pages {
 public:
  // Each is as the reader left it. They have no text until loadText().
  Pages(Layout layout, course::Course course, editing::OpenDocuments& documents,
        const ProgressStore& progress, Messages& messages);

  [[nodiscard]] const std::vector<Page>& all() const { return pages_; }
  [[nodiscard]] std::size_t openIndex() const { return open_; }
  [[nodiscard]] Page& current() { return pages_[open_]; }
  [[nodiscard]] const Page& current() const { return pages_[open_]; }

  [[nodiscard]] const course::Glossary& glossary() const { return glossary_; }

  // Null if there is none.
  [[nodiscard]] Page* find(std::string_view lesson);
  [[nodiscard]] const Page* find(std::string_view lesson) const;
  [[nodiscard]] Page* at(std::size_t index) {
    return index < pages_.size() ? &pages_[index] : nullptr;
  }

  // Both do nothing if there is no such page.
  void open(std::size_t index);
  void open(std::string_view lesson) { open(indexOf(lesson)); }

  // To the next or the previous step or exercise, which may be in another lesson. Going on ticks
  // a step.
  [[nodiscard]] bool canTurn(int direction) const;
  void turn(int direction);

  // Throws Problem if the application's own strings cannot be read.
  void loadText(const std::string& language);

  // Reads the packs again and replaces their pages. Returns false, and leaves the pages as they
  // are, if an edit cannot be saved.
  bool reloadPacks(const std::string& language);

 private:
  [[nodiscard]] std::size_t indexOf(std::string_view lesson) const;
  void add(const std::shared_ptr<const course::Course>& owner, const course::Lesson& lesson,
           const saved::LessonProgress& progress);
  void reopenIfAddedTo(const std::shared_ptr<const course::Course>& owner,
                       const course::Lesson& lesson);
  void keepOrClose(std::vector<Page> old, std::size_t firstPlace, const course::Course& course);
  void warnUntilReload(const report::Phrase& problem);
  void warnOfBroken(const course::Course& course);

  Layout layout_;
  editing::OpenDocuments& documents_;
  const ProgressStore& progress_;
  Messages& messages_;
  std::vector<Path> packs_;
  int reloads_ = 0;
  std::vector<report::Phrase> courseWarnings_;
  std::vector<Page> pages_;
  course::Glossary glossary_;
  std::size_t open_ = 0;
};

// The lesson whose pictures serve as the device's properties.
inline constexpr std::string_view kPropertiesLesson = "device-query";

}  // namespace warpbook::session
