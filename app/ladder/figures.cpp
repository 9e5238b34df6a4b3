#include "ladder/figures.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "wording/summary.hpp"

namespace warpbook::ladder {
namespace {

using report::Figure;
using report::LadderTimes;
using report::literal;
using report::Values;

constexpr int kChosenGroup = 0;
constexpr int kLibraryGroup = 1;
constexpr double kSectorBytes = 32;

std::string exactly(std::uint64_t count) { return grouped(static_cast<std::int64_t>(count)); }

class Painter {
 public:
  Painter(const Plan& plan, const course::Rung& chosen,
          const std::optional<report::Recording>& recording, const wording::Strings& say)
      : plan_(plan),
        ladder_(*plan.lesson().ladder),
        chosen_(chosen),
        say_(say),
        times_(plan.times()) {
    if (const LadderTimes* recorded = plan.recordedTimes(recording)) {
      times_ = *recorded;
      recorded_ = {"recording.label_with_values",
                   {recording->card, recording->date, wording::describe(recorded->values)}};
    }
  }

  [[nodiscard]] Figure times() const {
    if (!times_) return untimed("ladder");
    report::Bars bars;
    for (const course::Rung& rung : ladder_.rungs) {
      bars.bars.push_back(barOf(nameOf(rung), attemptOf(rung), groupOf(rung)));
      bars.bars.back().hint =
          troubleOf(PlannedRun::Kind::Time, &rung).value_or(report::Phrase{"rung." + rung.name});
      if (rung.broken) bars.bars.back().text = {"ladder.broken"};
    }
    if (ladder_.library) {
      bars.bars.push_back(barOf(ladder_.library->name,
                                times_->library ? &*times_->library : nullptr, kLibraryGroup));
      bars.bars.back().hint = troubleOf(PlannedRun::Kind::Library).value_or(report::Phrase{});
    }
    std::string caption = say_(libraryTime() > 0 ? "ladder.beside_library" : "ladder.longer");
    if (recorded_.empty()) caption += " `" + wording::describe(times_->values) + "`";
    if (std::ranges::any_of(times_->rungs, [&](const auto& each) { return !heldTo(each).empty(); }))
      caption += " " + say_("ladder.held_down");
    for (const course::Rung& rung : ladder_.rungs) {
      const report::Report* timed = plan_.reportOf(PlannedRun::Kind::Time, &rung);
      if (timed != nullptr && report::Measurement::of(*timed).unchecked)
        caption += " " + say_("checks.of_ladder", rung.name);
    }
    return {"ladder", {}, literal(caption), bars, true, false, recorded_};
  }

  // The chosen rung's count, beside that of the rung before.
  [[nodiscard]] Figure gain() const {
    const course::Rung* before = &chosen_ == ladder_.rungs.data() ? nullptr : &chosen_ - 1;
    report::Bars bars;
    for (const course::Rung* rung : {before, &chosen_}) {
      if (rung == nullptr) continue;
      const auto counts = countsOf(*rung);
      bars.bars.push_back({literal(nameOf(*rung)),
                           counts ? static_cast<double>(countOf(*counts, chosen_.count)) : 0,
                           literal(countText(*rung, chosen_.count)), groupOf(*rung)});
    }
    report::Bars::Bar& now = bars.bars.back();
    if (const double earlier = bars.bars.front().value; earlier > 0 && now.value > 0) {
      const double ratio = std::max(earlier / now.value, now.value / earlier);
      if (ratio > 1.05) {
        now.text = {
            now.value < earlier ? "ladder.fewer" : "ladder.more",
            {say_(now.text), ratio < 9.95 ? significant(ratio, 2) : grouped(std::llround(ratio))}};
      }
    }
    return {"ladder",
            {"rung." + chosen_.name},
            {"ladder.gain", {say_("judge.count." + chosen_.count), countedAt()}},
            bars};
  }

  [[nodiscard]] Figure roofline() const {
    if (!times_) return untimed("roofline");
    report::Scatter plot{{"ladder.intensity"}, {"ladder.speed"}};
    for (const course::Rung& rung : ladder_.rungs) {
      const LadderTimes::Attempt* attempt = attemptOf(rung);
      const double intensity = intensityOf(rung);
      if (attempt == nullptr || attempt->microseconds <= 0 || intensity <= 0) continue;
      const double speed = times_->operations / fullTimeOf(*attempt) / 1e3;
      plot.points.push_back({intensity,
                             speed,
                             literal(nameOf(rung)),
                             groupOf(rung),
                             {"ladder.point", {significant(intensity, 3), significant(speed, 3)}}});
    }
    if (!plot.points.empty()) addRoof(plot);
    const std::string caption = say_("roofline.operation") + " " + say_("ladder.about_roofline");
    return {"roofline", {}, literal(caption), plot, true, false, recorded_};
  }

  [[nodiscard]] Figure counts() const {
    report::Table table{{{"ladder.rung"}}};
    std::vector<std::string> names;
    for (const course::Rung& rung : ladder_.rungs) {
      table.columns.push_back(literal(numberOf(rung)));
      names.push_back(nameOf(rung));
    }
    for (const std::string& count : report::countNames()) {
      std::vector<report::Phrase> row = {{"judge.count." + count}};
      bool happens = false;
      for (const course::Rung& rung : ladder_.rungs) {
        happens = happens || countOf(countsOf(rung).value_or(report::Counts{}), count) > 0;
        row.push_back(literal(countText(rung, count)));
      }
      if (happens) table.rows.push_back(std::move(row));
    }
    return {"counts", {}, {"ladder.about_counts", {countedAt(), join(names, ", ")}}, table};
  }

 private:
  [[nodiscard]] Figure untimed(const char* picture) const {
    const bool edited = !plan_.setup().edits.empty();
    return {picture,
            {},
            {edited ? "editor.no_recording" : "recording.none_for_figure"},
            report::Table{}};
  }

  [[nodiscard]] std::string numberOf(const course::Rung& rung) const {
    return std::to_string(&rung - ladder_.rungs.data() + 1);
  }
  [[nodiscard]] std::string nameOf(const course::Rung& rung) const {
    return numberOf(rung) + " " + rung.name;
  }
  [[nodiscard]] int groupOf(const course::Rung& rung) const {
    return &rung == &chosen_ ? kChosenGroup : -1;
  }
  [[nodiscard]] std::string countedAt() const { return wording::describe(ladder_.countedAt); }

  [[nodiscard]] std::optional<report::Phrase> troubleOf(PlannedRun::Kind kind,
                                                        const course::Rung* rung = nullptr) const {
    const report::Report* report = plan_.reportOf(kind, rung);
    if (report == nullptr || !report->error) return std::nullopt;
    return report->error->explanation;
  }

  // The values in which a watchdog made this run differ from the largest.
  [[nodiscard]] Values heldTo(const LadderTimes::Attempt& attempt) const {
    Values values = attempt.microseconds > 0 ? attempt.values : Values{};
    std::erase_if(values,
                  [&](const auto& each) { return std::ranges::count(times_->values, each) > 0; });
    return values;
  }

  // What the largest run's work would take at this one's speed. It is for rates, and never shown.
  [[nodiscard]] double fullTimeOf(const LadderTimes::Attempt& attempt) const {
    const double own = ladder_.ratedInOperations ? attempt.operations : attempt.bytes;
    const double all = ladder_.ratedInOperations ? times_->operations : times_->bytes;
    return own > 0 && all > 0 ? attempt.microseconds * all / own : attempt.microseconds;
  }

  [[nodiscard]] double libraryTime() const {
    return times_->library ? fullTimeOf(*times_->library) : 0;
  }

  [[nodiscard]] const LadderTimes::Attempt* attemptOf(const course::Rung& rung) const {
    const auto found = std::ranges::find(times_->rungs, rung.name, &LadderTimes::Attempt::name);
    return found != times_->rungs.end() ? &*found : nullptr;
  }

  [[nodiscard]] report::Bars::Bar barOf(const std::string& name,
                                        const LadderTimes::Attempt* attempt, int group) const {
    if (attempt == nullptr) return {literal(name), 0, literal("…"), group};
    if (attempt->error == kNoLibrary) return {literal(name), 0, {"ladder.not_available"}, -1};
    const double time = fullTimeOf(*attempt);
    if (time <= 0)
      return {literal(name), 0, literal("✗ FAIL " + attempt->error), group, report::Tone::Bad};
    std::string text = duration(attempt->microseconds) + " · ";
    text += ladder_.ratedInOperations ? significant(times_->operations / time / 1e6, 3) + " TFLOP/s"
                                      : bandwidth(std::llround(times_->bytes), time);
    if (libraryTime() > 0 && group != kLibraryGroup) {
      const double ratio = libraryTime() / time;
      text += " · " + significant(ratio, ratio < 1 ? 2 : 3) + "×";
    }
    if (const Values held = heldTo(*attempt); !held.empty())
      text += " · " + wording::describe(held);
    return {literal(name), 1 / time, literal(text), group};
  }

  // A wrong result still has counts. A run that was cut short has only some of them.
  [[nodiscard]] std::optional<report::Counts> countsOf(const course::Rung& rung) const {
    const report::Report* report = plan_.reportOf(PlannedRun::Kind::Count, &rung);
    if (report == nullptr || report->error) return std::nullopt;
    return totalOf(report->launches);
  }

  [[nodiscard]] std::string countText(const course::Rung& rung, const std::string& count) const {
    if (const auto counts = countsOf(rung)) return exactly(countOf(*counts, count));
    return plan_.reportOf(PlannedRun::Kind::Count, &rung) == nullptr ? "…" : "✗";
  }

  // Operations for each byte that it asks of global memory; 0 if that is not known.
  [[nodiscard]] double intensityOf(const course::Rung& rung) const {
    const report::Counts counts = countsOf(rung).value_or(report::Counts{});
    const std::uint64_t sectors =
        counts.globalLoadSectors + counts.globalStoreSectors + counts.globalAtomicSectors;
    if (sectors == 0) return 0;
    return plan_.reportOf(PlannedRun::Kind::Count, &rung)->operations /
           (kSectorBytes * static_cast<double>(sectors));
  }

  void addRoof(report::Scatter& plot) const {
    const double memory = times_->ceilings.bytesPerSecond / 1e9;
    const double arithmetic = times_->ceilings.operationsPerSecond / 1e9;
    const auto [least, most] = std::ranges::minmax(plot.points, {}, &report::Scatter::Point::x);
    const double ridge = memory > 0 && arithmetic > 0 ? arithmetic / memory : most.x;
    const double left = std::min(least.x, ridge) / 2;
    const double right = std::max(most.x, ridge) * 5;
    const auto level = [&](double from, double height, report::Phrase label, int group) {
      plot.lines.push_back({{from, height}, {right, height}, std::move(label), group});
    };
    if (memory > 0 && arithmetic > 0) {
      plot.lines.push_back({{left, left * memory},
                            {ridge, arithmetic},
                            {"ladder.measured.memory", {significant(memory, 3)}}});
      level(ridge, arithmetic, {"ladder.measured.arithmetic", {significant(arithmetic / 1e3, 3)}},
            -1);
    }
    if (libraryTime() > 0) {
      level(left, times_->operations / libraryTime() / 1e3, literal(times_->library->name),
            kLibraryGroup);
    }
  }

  const Plan& plan_;
  const course::Ladder& ladder_;
  const course::Rung& chosen_;
  const wording::Strings& say_;
  std::optional<LadderTimes> times_;
  report::Phrase recorded_;
};

}  // namespace

std::vector<Figure> figuresOf(const Plan& plan, const course::Rung& chosen,
                              const std::optional<report::Recording>& recording,
                              const wording::Strings& say) {
  const Painter painter(plan, chosen, recording, say);
  return {painter.times(), painter.gain(), painter.roofline(), painter.counts()};
}

}  // namespace warpbook::ladder
