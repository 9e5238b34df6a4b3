// An exported lesson's events, printed as they come, in place of report/channel.cpp.
#include <cstdio>

#include "base/numbers.hpp"
#include "kit/kit.hpp"
#include "kit/standalone.hpp"
#include "report/channel.hpp"

namespace kit::standalone {
namespace {

constexpr std::size_t kMostTableRows = 40;

struct Tally {
  std::uint64_t checked = 0;
  std::uint64_t wrong = 0;
  std::string error;
  bool couldNotRun = false;
};

Tally tally;

void printLine(const std::string& line) { std::puts(line.c_str()); }

void printRow(const std::vector<Phrase>& cells) {
  std::string line;
  for (const Phrase& cell : cells) {
    line += (line.empty() ? "  " : " | ") + inWords(cell);
  }
  printLine(line);
}

// The shapes that are words. The others need the window.
void print(const Figure& figure) {
  if (const auto* facts = std::get_if<Facts>(&figure.shape)) {
    for (const Facts::Item& item : facts->items) {
      printLine("  " + inWords(item.label) + ": " + inWords(item.value));
    }
  } else if (const auto* table = std::get_if<Table>(&figure.shape)) {
    if (table->rows.size() > kMostTableRows) return;
    if (!table->columns.empty()) printRow(table->columns);
    for (const std::vector<Phrase>& row : table->rows) {
      printRow(row);
    }
  } else if (const auto* bars = std::get_if<Bars>(&figure.shape)) {
    for (const Bars::Bar& bar : bars->bars) {
      printRow({bar.label, bar.text});
    }
  }
}

void print(const Verification& result) {
  tally.checked += result.checked;
  tally.wrong += result.checked == 0 ? 1 : result.wrong;
  printLine(inWords(say(result.tolerance == 0 ? "verdict.exact" : "verdict.within",
                        inWords(result.what), result.checked, result.wrong, result.tolerance)));
  for (const Verification::Mismatch& each : result.firstWrong) {
    printLine("  " + inWords(say("verdict.mismatch", inWords(each.where), inWords(each.expected),
                                 inWords(each.actual))));
  }
}

void print(const warpbook::report::Timing& timing) {
  printLine(inWords(say("standalone.kernel_time", duration(timing.microseconds), timing.samples)));
}

void print(const warpbook::report::Error& error) {
  if (!tally.error.empty()) return;
  tally.error = error.name;
  tally.couldNotRun = error.couldNotRun;
  if (error.where.line > 0)
    printLine(error.where.file + ":" + std::to_string(error.where.line) + ": " + error.detail);
  printLine(inWords(error.explanation));
}

void print(const warpbook::report::Note& remark) { printLine(inWords(remark.text)); }

void print(const auto& /*ofNoUseHere*/) {}

}  // namespace

std::string inWords(const Phrase& phrase) {
  if (phrase.key.empty()) return phrase.arguments.empty() ? "" : phrase.arguments.front();
  static const std::map<std::string, std::string> strings = describeLesson().strings;
  auto found = strings.find(phrase.key);
  if (found == strings.end())
    found = strings.find(phrase.key.substr(0, phrase.key.rfind('.')) + ".other");
  return found != strings.end() ? warpbook::report::fill(found->second, phrase.arguments)
                                : phrase.key;
}

int printVerdict() {
  if (tally.error.empty() && tally.checked == 0)
    print(warpbook::report::Error{"unchecked", {"run.nothing_checked"}});
  if (!tally.error.empty()) {
    printLine("\nFAIL  " + tally.error);
    return tally.couldNotRun ? 2 : 1;
  }
  printLine(tally.wrong == 0
                ? "\nPASS  " + inWords(say("verdict.all_match", tally.checked))
                : "\nFAIL  " + inWords(say("verdict.some_wrong", tally.wrong, tally.checked)));
  return tally.wrong == 0 ? 0 : 1;
}

}  // namespace kit::standalone

void warpbook::report::channel::send(const Event& event) {
  std::visit([](const auto& each) { kit::standalone::print(each); }, event);
}
