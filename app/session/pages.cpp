#include "session/pages.hpp"

#include <algorithm>
#include <utility>

#include "base/problem.hpp"
#include "session/page_opening.hpp"

namespace warpbook::session {
namespace {

const std::string& lessonIdOf(const Page& page) { return page.lesson->id; }

// A lesson is its steps and then its exercises.
std::size_t placesIn(const Page& page) { return page.stepCount() + page.exercises.size(); }

std::size_t placeIn(const Page& page) {
  return page.exerciseIndex ? page.stepCount() + *page.exerciseIndex : page.step;
}

// What the reader was looking at stays in sight. The old result does too, until the new one comes.
void carryOver(Page& old, Page& fresh) {
  if (old.step < fresh.lesson->steps.size() &&
      fresh.lesson->steps[fresh.step].id != old.progress.step && !fresh.exerciseIndex)
    fresh.goToStep(old.step);
  fresh.view = old.view;
  if (std::ranges::count(fresh.lesson->sources, old.source, &course::Source::path) > 0 &&
      old.source != old.lesson->sources[old.currentStep().source.value_or(0)].path)
    fresh.source = old.source;
  if (std::ranges::equal(old.lesson->parameters, fresh.lesson->parameters, {},
                         &course::Parameter::name, &course::Parameter::name) &&
      !old.lesson->ladder && !fresh.lesson->ladder)
    fresh.result = std::move(old.result);
}

}  // namespace

Pages::Pages(Layout layout, course::Course course, editing::OpenDocuments& documents,
             const ProgressStore& progress, Messages& messages)
    : layout_(std::move(layout)),
      documents_(documents),
      progress_(progress),
      messages_(messages),
      packs_(course.packs) {
  const auto owner = std::make_shared<const course::Course>(std::move(course));
  std::vector<std::string> known;
  for (const course::Lesson& lesson : owner->lessons) {
    add(owner, lesson, progress_.progressOf(lesson.id));
    known.push_back(lesson.id);
  }
  for (const course::Course::Broken& broken : owner->broken) {
    known.push_back(broken.id);
  }
  warnOfBroken(*owner);
  if (progress_.folder().empty()) return;
  for (const Path& folder : saved::takeOrphanedEdits(progress_.folder(), known)) {
    messages_.warn({"editor.lesson_gone", {folder.filename(), folder}});
  }
}

void Pages::add(const std::shared_ptr<const course::Course>& owner, const course::Lesson& lesson,
                const saved::LessonProgress& progress) {
  pages_.push_back(openPage({owner, &lesson}, progress, documents_, progress_.folder(), messages_));
}

std::size_t Pages::indexOf(std::string_view lesson) const {
  return std::ranges::find(pages_, lesson, lessonIdOf) - pages_.begin();
}

Page* Pages::find(std::string_view lesson) {
  const std::size_t index = indexOf(lesson);
  return index < pages_.size() ? &pages_[index] : nullptr;
}

const Page* Pages::find(std::string_view lesson) const {
  const std::size_t index = indexOf(lesson);
  return index < pages_.size() ? &pages_[index] : nullptr;
}

void Pages::open(std::size_t index) {
  if (index < pages_.size()) open_ = index;
}

bool Pages::canTurn(int direction) const {
  if (direction < 0) return placeIn(current()) > 0 || open_ > 0;
  return placeIn(current()) + 1 < placesIn(current()) || open_ + 1 < pages_.size();
}

void Pages::turn(int direction) {
  if (direction > 0 && !current().exerciseIndex)
    current().progress.finished.insert(current().lesson->steps[current().step].id);
  if (!canTurn(direction)) return;
  std::size_t place = placeIn(current()) + direction;
  if (place >= placesIn(current())) {
    open(open_ + direction);
    place = direction > 0 ? 0 : placesIn(current()) - 1;
  }
  const std::size_t steps = current().stepCount();
  if (place < steps) return current().turnToStep(place);
  if (place - steps < current().exercises.size()) current().goToExercise(place - steps);
}

void Pages::loadText(const std::string& language) {
  const wording::Strings application = wording::Strings::ofApplication(layout_.assets(), language);
  glossary_ = {};
  for (const Page& each : pages_) {
    glossary_.add(*each.lesson, language);
  }
  for (Page& each : pages_) {
    try {
      each.text = course::readLessonText(*each.lesson, application, language);
      for (course::StepText& step : each.text.steps) {
        glossary_.markTerms(step.blocks);
      }
    } catch (const Problem& problem) {
      // A pack's author is at work on it. The page keeps what it has, or else gets empty steps.
      if (each.text.steps.empty())
        each.text = {std::vector<course::StepText>(each.lesson->steps.size()), application};
      warnUntilReload(problem.phrase());
    }
    for (ExercisePage& exercise : each.exercises) {
      try {
        exercise.text = course::readExerciseText(*exercise.exercise, language);
        glossary_.markTerms(exercise.text.task);
      } catch (const Problem& problem) {
        warnUntilReload(problem.phrase());
      }
    }
  }
}

void Pages::warnUntilReload(const report::Phrase& problem) {
  courseWarnings_.push_back(problem);
  messages_.warn(problem);
}

void Pages::warnOfBroken(const course::Course& course) {
  for (const report::Phrase& fixed : std::exchange(courseWarnings_, {})) {
    messages_.withdraw(fixed);
  }
  for (const course::Course::Broken& broken : course.allBroken()) {
    warnUntilReload(broken.problem);
  }
}

bool Pages::reloadPacks(const std::string& language) {
  const auto course =
      std::make_shared<course::Course>(course::Course::read(layout_.share(), packs_));
  warnOfBroken(*course);
  // The new pages read the reader's edits from the disk.
  if (!documents_.saveAll()) return false;

  ++reloads_;
  const std::string inSight = current().lesson->id;
  const auto first =
      std::ranges::find_if(pages_, [](const Page& each) { return each.lesson->isOfPack; });
  std::vector<Page> old(std::make_move_iterator(first), std::make_move_iterator(pages_.end()));
  pages_.erase(first, pages_.end());
  const std::size_t builtIn = pages_.size();
  for (course::Lesson& lesson : course->lessons) {
    lesson.revision = reloads_;
    if (!lesson.isOfPack) {
      reopenIfAddedTo(course, lesson);
      continue;
    }
    const auto before = std::ranges::find(old, lesson.id, lessonIdOf);
    add(course, lesson, before != old.end() ? before->progress : progress_.progressOf(lesson.id));
    if (before != old.end()) carryOver(*before, pages_.back());
  }
  keepOrClose(std::move(old), builtIn, *course);
  open_ = std::min(indexOf(inSight), pages_.size() - 1);
  loadText(language);
  return true;
}

// A pack may add exercises to a built-in lesson.
void Pages::reopenIfAddedTo(const std::shared_ptr<const course::Course>& owner,
                            const course::Lesson& lesson) {
  const auto isAddedTo = [](const course::Lesson& each) {
    return std::ranges::any_of(each.exercises, &course::Exercise::isOfPack);
  };
  Page* old = find(lesson.id);
  if (old == nullptr || (!isAddedTo(lesson) && !isAddedTo(*old->lesson))) return;
  Page fresh = openPage({owner, &lesson}, old->progress, documents_, progress_.folder(), messages_);
  carryOver(*old, fresh);
  closePage(*old, documents_);
  *old = std::move(fresh);
}

// A lesson that has just been broken stays as it last was, and where it was.
void Pages::keepOrClose(std::vector<Page> old, std::size_t firstPlace,
                        const course::Course& course) {
  for (std::size_t index = 0; index < old.size(); ++index) {
    Page& each = old[index];
    const auto isAffected = [&](const course::Course::Broken& broken) {
      return broken.id == each.lesson->id || broken.id == course::kWholePack;
    };
    if (find(each.lesson->id) == nullptr && std::ranges::any_of(course.allBroken(), isAffected)) {
      const auto place = static_cast<std::ptrdiff_t>(std::min(firstPlace + index, pages_.size()));
      pages_.insert(pages_.begin() + place, std::move(each));
    } else {
      closePage(each, documents_);
    }
  }
}

}  // namespace warpbook::session
