// The part of Workbook that takes in a pack's files as their author saves them.
#include <algorithm>
#include <ranges>

#include "ui/page_opening.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {
namespace {

// What the reader was looking at stays in sight. The old result does too, until the new one comes.
void carryOver(Page& old, Page& fresh) {
  if (old.step < fresh.lesson->steps.size() &&
      fresh.lesson->steps[fresh.step].id != old.progress.step && !fresh.exerciseIndex)
    fresh.goToStep(old.step);
  fresh.view = old.view;
  if (std::ranges::count(fresh.lesson->sources, old.source, &course::Source::path) > 0 &&
      old.source != old.lesson->sources[old.lesson->steps[old.step].source].path)
    fresh.source = old.source;
  if (std::ranges::equal(old.lesson->parameters, fresh.lesson->parameters, {},
                         &course::Parameter::name, &course::Parameter::name) &&
      !old.lesson->ladder && !fresh.lesson->ladder)
    fresh.result = std::move(old.result);
}

}  // namespace

void Workbook::warnUntilReload(const report::Phrase& problem) {
  courseWarnings_.push_back(problem);
  warn(problem);
}

void Workbook::warnOfBroken(const course::Course& course) {
  for (const report::Phrase& mended : std::exchange(courseWarnings_, {})) {
    std::erase(messages_, Message{mended});
  }
  for (const course::Course::Broken& broken : course.allBroken()) {
    warnUntilReload(broken.problem);
  }
}

void Workbook::reloadPacks() {
  course::Course& course = reloaded_.emplace_back(course::Course::read(layout_.share(), packs_));
  std::erase_if(course.lessons, [](const course::Lesson& lesson) { return !lesson.isOfPack; });
  warnOfBroken(course);
  if (sweeping_) stop();
  saveProgress();
  // The new pages read the reader's edits from the disk.
  if (!desk_.saveAll()) return;

  const std::string inSight = page().lesson->id;
  const auto first =
      std::ranges::find_if(pages_, [](const Page& each) { return each.lesson->isOfPack; });
  std::vector<Page> old(std::make_move_iterator(first), std::make_move_iterator(pages_.end()));
  const std::ptrdiff_t builtIn = first - pages_.begin();
  pages_.erase(first, pages_.end());
  const auto idOf = [](const Page& each) { return each.lesson->id; };
  for (course::Lesson& lesson : course.lessons) {
    lesson.revision = static_cast<int>(reloaded_.size());
    const auto before = std::ranges::find(old, lesson.id, idOf);
    addPage(lesson, before != old.end() ? before->progress : savedProgress(lesson.id));
    if (before != old.end()) carryOver(*before, pages_.back());
  }
  // A lesson that has just been broken stays as it last was.
  for (std::ptrdiff_t index = 0; index < std::ssize(old); ++index) {
    Page& each = old[index];
    const auto isAffected = [&](const course::Course::Broken& broken) {
      return broken.id == each.lesson->id || broken.id == course::kWholePack;
    };
    if (std::ranges::count(pages_, idOf(each), idOf) == 0 &&
        std::ranges::any_of(course.broken, isAffected)) {
      pages_.insert(pages_.begin() + std::min(builtIn + index, std::ssize(pages_)),
                    std::move(each));
    } else {
      closePage(each, desk_);
    }
  }
  current_ = std::min<std::size_t>(std::ranges::find(pages_, inSight, idOf) - pages_.begin(),
                                   pages_.size() - 1);
  loadText();
  listings_.clear();
  lastOrder_.reset();
  if (page().lesson->isOfPack) xray_.rerun();
}

}  // namespace warpbook::ui
