#include "session/search.hpp"

#include <algorithm>

#include "text/unicode.hpp"

namespace warpbook::session {
namespace {

using course::inLowerCase;
using Words = std::vector<std::string>;

constexpr std::size_t kBytesBeforeMatch = 50;
constexpr std::size_t kBytesAfterMatch = 110;

bool hasAll(const std::string& text, const Words& words) {
  const std::string lowered = inLowerCase(text);
  return std::ranges::all_of(
      words, [&](const std::string& word) { return lowered.find(word) != std::string::npos; });
}

std::string wordsIn(const std::vector<course::Block>& blocks) {
  std::string all;
  for (const course::Block& block : blocks) {
    if (const auto* code = std::get_if<course::CodeBlock>(&block)) all += code->text;
    for (const course::RichText* text : course::textsIn(block)) {
      for (const course::Run& run : *text) {
        all += run.style == course::Style::Fact ? "…" : run.text;
      }
      all += " ";
      if (std::holds_alternative<course::Question>(block)) break;
    }
  }
  return replaced(all, "\n", " ");
}

course::RichText around(const std::string& text, const std::string& word) {
  const std::size_t found = inLowerCase(text).find(word);
  const std::size_t match = found == std::string::npos ? 0 : found;
  const std::size_t matchEnd = found == std::string::npos ? 0 : found + word.size();
  const std::size_t first = startOfCharacterAt(text, match - std::min(match, kBytesBeforeMatch));
  const std::size_t end =
      startOfCharacterAt(text, std::min(text.size(), matchEnd + kBytesAfterMatch));
  return {{(first > 0 ? "…" : "") + text.substr(first, match - first)},
          {text.substr(match, matchEnd - match), course::Style::Strong},
          {text.substr(matchEnd, end - matchEnd) + (end < text.size() ? "…" : "")}};
}

Hit hitOf(const course::Glossary::Entry& entry, const Pages& pages, const std::string& language) {
  const Page& page = *pages.find(entry.lesson);
  const std::vector<course::Step>& steps = page.lesson->steps;
  const auto step = std::ranges::find(steps, entry.step, &course::Step::id);
  return {entry.title(),
          page.lesson->title(language),
          course::withCodeMarked(entry.meaning),
          {static_cast<std::size_t>(&page - pages.all().data()),
           static_cast<std::size_t>(step - steps.begin())},
          true};
}

}  // namespace

std::vector<Hit> searchCourse(const Pages& pages, std::string_view query,
                              const std::string& language) {
  Words words = split(inLowerCase(query), ' ');
  std::erase(words, "");
  std::vector<Hit> hits;
  for (const course::Glossary::Entry* entry : pages.glossary().all()) {
    if (!hasAll(entry->title(), words)) continue;
    const bool isExact = inLowerCase(entry->english) == join(words, " ") || entry->name == query;
    hits.insert(isExact ? hits.begin() : hits.end(), hitOf(*entry, pages, language));
  }
  if (words.empty()) return hits;

  std::vector<Hit> inText;
  for (std::size_t lesson = 0; lesson < pages.all().size(); ++lesson) {
    const Page& page = pages.all()[lesson];
    const std::string& where = page.lesson->title(language);
    const auto offer = [&](const std::string& title, const std::vector<course::Block>& blocks,
                           const ask::OpenPlace& place) {
      const bool isFirst = place.step == 0 && !place.exercise;
      const std::string heading = isFirst ? join({where, title}, " ") : title;
      const std::string text = wordsIn(blocks);
      if (!hasAll(join({heading, text}, " "), words)) return;
      (hasAll(heading, words) ? hits : inText)
          .push_back({title, where, around(text, words.front()), place});
    };
    for (std::size_t step = 0; step < page.stepCount(); ++step) {
      offer(page.text.steps[step].title, page.text.steps[step].blocks, {lesson, step});
    }
    for (std::size_t index = 0; index < page.exercises.size(); ++index) {
      const ExercisePage& each = page.exercises[index];
      offer(each.exercise->title(language), each.text.task, {lesson, 0, index});
    }
  }
  std::ranges::move(inText, std::back_inserter(hits));
  hits.resize(std::min(hits.size(), kMostHits));
  return hits;
}

}  // namespace warpbook::session
