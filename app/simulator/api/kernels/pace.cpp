#include "simulator/api/kernels/pace.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "report/channel.hpp"
#include "simulator/api/calls/messages.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(100);
constexpr double kLongSeconds = 60;
constexpr double kQuickSeconds = 5;
// A forecast is made once launches have run for this long.
constexpr double kSecondsToJudge = 2;
// A program that waits after each launch does not show how many are to come.
constexpr double kSecondsOfManyLaunches = 10;

double secondsOfAll = 0;
std::int64_t launchesDone = 0;
bool hasWarned = false;

std::string whole(double number) { return grouped(std::llround(std::max(number, 1.0))); }

void warn(const report::Phrase& note) {
  hasWarned = true;
  reportNote(note);
}

}  // namespace

Pace::Pace(const Device& device, std::string kernel, LaunchSettings& launch)
    : device_(device),
      kernel_(std::move(kernel)),
      launch_(launch),
      due_(start_ + kProgressInterval) {
  launch.progress = [this](std::uint64_t done, std::uint64_t total) { hear(done, total); };
}

Pace::~Pace() {
  launch_.progress = nullptr;
  warnIfLong(secondsSoFar());
  secondsOfAll += secondsSoFar();
  if (++launchesDone > 1 && !hasWarned && !inLesson() && secondsOfAll > kSecondsOfManyLaunches &&
      secondsSoFar() < kQuickSeconds) {
    warn({"api.many_launches",
          {grouped(launchesDone), whole(secondsOfAll),
           whole(kLongSeconds / secondsOfAll * static_cast<double>(launchesDone))}});
  }
}

double Pace::secondsSoFar() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

void Pace::hear(std::uint64_t done, std::uint64_t total) {
  if (Clock::now() < due_) return;
  due_ = Clock::now() + kProgressInterval;
  report::channel::send(report::Progress{done, total});
  if (done > 0 && secondsSoFar() > kSecondsToJudge)
    warnIfLong(secondsSoFar() * static_cast<double>(total) / static_cast<double>(done));
}

// Queued launches of the same kernel are taken to last as long as this one.
void Pace::warnIfLong(double seconds) const {
  if (hasWarned || inLesson() || secondsOfAll + secondsSoFar() < kSecondsToJudge) return;
  const auto launches =
      std::ranges::count_if(device_.timeline.recent(), [&](const SharedOperation& operation) {
        return !operation->ran && operation->name == kernel_;
      });
  const double all = seconds * static_cast<double>(std::max<std::ptrdiff_t>(launches, 1));
  if (all < kLongSeconds) return;
  const double threads =
      static_cast<double>(volume(launch_.grid)) * static_cast<double>(volume(launch_.block));
  const double factor = std::exp2(std::ceil(std::log2(all / kQuickSeconds)));
  warn({launches > 1 ? "api.long_launches" : "api.long_launch",
        {kernel_, whole(all / kLongSeconds), whole(factor), whole(threads), whole(threads / factor),
         grouped(launches)}});
}

}  // namespace warpbook::simulator
