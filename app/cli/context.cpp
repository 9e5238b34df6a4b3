#include "cli/context.hpp"

#include <set>

#include "base/problem.hpp"
#include "cli/terminal.hpp"
#include "course/pack.hpp"
#include "saved/edit_file.hpp"
#include "text/source_text.hpp"

namespace warpbook::cli {
namespace {

// A login that is over sooner has nothing to say but its banner.
constexpr Milliseconds kQuietWait{2000};

}  // namespace

course::Course Context::readCourse() const {
  std::vector<Path> packs = course::packsOfEnvironment();
  for (const std::string& folder : arguments.packs) {
    packs.push_back(course::findPack(folder));
  }
  return course::Course::read(layout.share(), packs);
}

devices::DeviceChoice Context::chooseDevice(std::string_view wanted) const {
  if (!remote) return devices::chooseDevice(wanted, layout);
  remote::Link& link = remote->link();
  std::optional<std::string> said;
  const auto watcher = [&](const process::Activity& activity) {
    if (activity.elapsed < kQuietWait) return true;
    if (!said) complain(say("via.waiting_in_terminal", link.options().command));
    const std::string words = link.status().lastWords;
    if (std::exchange(said, words) != words && !words.empty()) complain(words);
    return true;
  };
  return remote::chooseDevice(wanted, link.connect(watcher).site);
}

report::Device Context::localSimulator() const {
  return devices::simulatorDevice(layout, devices::profileIn(arguments.device));
}

program_check::Setup Context::judgingSetup() const {
  return {.layout = layout,
          .simulator = devices::simulatorDevice(layout),
          .remote = remote.get(),
          .timeLimit = arguments.timeLimit};
}

void Context::requireJudgingDevice() const {
  if (arguments.device.starts_with("gpu")) throw Problem("exercise.needs_simulator");
  const std::string_view profile = devices::profileIn(arguments.device);
  if (!profile.empty() && !devices::simulatedCard(layout, profile).device.profile.empty())
    complain(say("profiles.not_for_exercises", arguments.device));
}

runner::Runner Context::newRunner() const {
  return runner::Runner(layout, arguments.timeLimit.value_or(runner::kDefaultTimeLimit),
                        remote.get());
}

void Context::remarkOnVia() const {
  if (remote) complain(say("via.not_used"));
}

void Context::remarkOnLostWork(const course::Exercise& exercise) const {
  saved::EditFile file(exercise.savedWork(), readSavedText(exercise.starter.file));
  const auto tell = [&] {
    for (const report::Phrase& notice : file.takeNotices()) {
      complain(say(notice));
    }
  };
  try {
    file.readChange();
    tell();
  } catch (const Problem&) {
    tell();  // the command reads the file itself, and says what is wrong with it
  }
}

void Context::remarkOnEncodings() const {
  static std::set<std::string> named;
  std::vector<std::string> names = readInAssumedEncoding();
  std::erase_if(names, [](const std::string& name) { return !named.insert(name).second; });
  if (!names.empty()) complain(say(encodingNote(names)));
}

void addEncodingNote(report::Report& report) {
  const std::vector<std::string> names = readInAssumedEncoding();
  if (!names.empty()) report.notes.push_back({encodingNote(names)});
}

}  // namespace warpbook::cli
