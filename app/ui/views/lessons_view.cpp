#include "ui/views/lessons_view.hpp"

#include <utility>

namespace warpbook::ui {
namespace {

// A step or an exercise. Returns whether it was clicked.
bool drawEntry(const std::string& name, const std::string& words, bool current, bool ticked) {
  const Paragraph title(marked(words), current ? strong(kSmallType, colours().accent) : muted(),
                        ImGui::GetContentRegionAvail().x - px(32));
  const Box row = takeRow(title.size().y + px(5));
  const bool pressed = pressable(name, row);
  // The list follows the reader to a new place, and may then be scrolled away from it.
  if (current) {
    const auto place = static_cast<int>(ImGui::GetID(words.c_str()));
    int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"));
    if (std::exchange(followed, place) != place &&
        !ImGui::IsRectVisible(row.corner + row.size / 2, row.corner + row.size / 2))
      ImGui::SetScrollHereY();
  }
  if (ImGui::IsItemHovered()) row.fill(colours().line, px(6));
  if (ticked) {
    strong(kSmallType, colours().good)
        .drawIn(row.corner + px(4, 2), {px(24), title.lineHeight()}, "✓", 0.5F);
  } else {
    Box{row.corner + px(16, 0), {current ? px(3) : 1, row.size.y}}.fill(
        current ? colours().accent : tint(colours().muted, 0.4F));
  }
  title.draw(row.corner + px(30, 2));
  return pressed;
}

void drawContents(const Page& page, const std::string& language, Requests& asked) {
  for (std::size_t index = 0; index < page.stepCount(); ++index) {
    if (drawEntry("step." + std::to_string(index + 1), page.text.steps[index].title,
                  index == page.step && !page.exerciseIndex, page.isFinished(index)))
      asked.emplace_back(ask::GoToStep{index});
  }
  if (page.exercises.empty()) return;
  const Box heading = takeRow(px(24));
  strong(kSmallType - 1)
      .drawIn(heading.corner + px(30, 2), heading.size, page.text.strings("practice.list"));
  for (std::size_t index = 0; index < page.exercises.size(); ++index) {
    const ExercisePage& each = page.exercises[index];
    if (drawEntry("to-exercise." + each.exercise->id, each.exercise->title(language),
                  index == page.exerciseIndex, page.progressOf(each).passed))
      asked.emplace_back(ask::GoToExercise{index});
  }
}

bool beginsChapter(const LessonList& list, std::size_t index) {
  const wording::Titles& chapter = list.pages.all()[index].lesson->chapter;
  return !chapter.empty() && (index == 0 || chapter != list.pages.all()[index - 1].lesson->chapter);
}

void drawChapter(const LessonList& list, std::size_t index, bool isFirst) {
  const std::string& words =
      wording::titleIn(list.pages.all()[index].lesson->chapter, list.language);
  const Paragraph title(marked(words), strong(kSmallType - 2, colours().muted),
                        ImGui::GetContentRegionAvail().x - px(10));
  const float above = px(isFirst ? 2 : 10);
  title.draw(takeRow(above + title.size().y + px(3)).corner + ImVec2(px(8), above));
}

void drawPlaygroundEntry(const LessonList& list, const Box& row, Requests& asked) {
  const bool current = list.showsPlayground;
  if (pressable("lesson.playground", row)) asked.emplace_back(ask::ShowPlayground{});
  if (current || ImGui::IsItemHovered())
    row.fill(current ? tint(colours().accent, 0.16F) : colours().line, px(7));
  code(kSmallType - 1, current ? colours().accent : colours().muted)
      .drawIn(row.corner + px(4, 0), {px(24), row.size.y}, "{}", 0.5F);
  strong(kBodyType - 1)
      .drawIn(row.corner + px(30, 0), row.size - px(30, 0), list.say("playground.title"));
}

}  // namespace

std::string describe(const session::Standing& standing, const Strings& say) {
  return say("reading.standing", std::to_string(standing.questionsRight),
             std::to_string(standing.questions), std::to_string(standing.exercisesPassed),
             std::to_string(standing.exercises));
}

void drawContentsMenu(const OpenPage& open, const Box& opener, Requests& asked) {
  const float width = px(340);
  if (!beginMenu("contents", {opener.corner, {width, opener.size.y}}, width)) return;
  const std::size_t before = asked.size();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  drawContents(open.page, open.preferences.language, asked);
  ImGui::PopStyleVar();
  if (asked.size() > before) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void drawLessonsMenu(const LessonList& list, const Box& opener, Requests& asked) {
  const float width = px(580);
  if (!beginMenu("lessons", {opener.corner, {width, opener.size.y}}, width)) return;
  // In two columns, so that a whole course is in sight. The second begins with a chapter.
  ImGui::Columns(2, nullptr, false);
  if (menuItem("to-start", list.say("start.name"))) asked.emplace_back(ask::ShowStart{});
  if (menuItem("lesson.playground", list.say("playground.title")))
    asked.emplace_back(ask::ShowPlayground{});
  const std::vector<Page>& pages = list.pages.all();
  for (std::size_t index = 0; index < pages.size(); ++index) {
    if (beginsChapter(list, index)) {
      const bool turns = ImGui::GetColumnIndex() == 0 && 5 * index >= 2 * pages.size();
      if (turns) ImGui::NextColumn();
      drawChapter(list, index, turns);
    }
    const course::Lesson& lesson = *pages[index].lesson;
    if (menuItem("lesson." + lesson.id, lesson.title(list.language),
                 standingOf(pages[index]).isDone()))
      asked.emplace_back(ask::OpenLesson{index});
  }
  ImGui::Columns(1);
  ImGui::EndPopup();
}

void drawLessons(const LessonList& list, const Box& box, Requests& asked) {
  Box rest = box;
  drawPlaygroundEntry(list, rest.cutTop(px(kControlHeight), px(4)), asked);
  rest.cutTop(1, px(4)).fill(colours().line);
  const Panel panel("lessons", rest);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  for (std::size_t index = 0; index < list.pages.all().size(); ++index) {
    const Page& page = list.pages.all()[index];
    if (beginsChapter(list, index)) drawChapter(list, index, index == 0);
    const bool current = index == list.pages.openIndex() && !list.showsPlayground;
    const Paragraph title(marked(page.lesson->title(list.language)), strong(kBodyType - 1),
                          ImGui::GetContentRegionAvail().x - px(36));
    const Box row = takeRow(title.size().y + px(8));
    if (pressable("lesson." + page.lesson->id, row)) asked.emplace_back(ask::OpenLesson{index});
    if (current || ImGui::IsItemHovered())
      row.fill(current ? tint(colours().accent, 0.16F) : colours().line, px(7));
    const bool isDone = standingOf(page).isDone();
    const ImU32 ink = current ? colours().accent : colours().muted;
    strong(kBodyType - 1, isDone ? colours().good : ink)
        .drawIn(row.corner + px(4, 4), {px(24), title.lineHeight()},
                isDone ? "✓" : std::to_string(index + 1), 0.5F);
    title.draw(row.corner + px(30, 4));
    takeRow(px(3));
    if (!current) continue;
    drawContents(page, list.language, asked);
    takeRow(px(6));
  }
  ImGui::PopStyleVar();
}

}  // namespace warpbook::ui
