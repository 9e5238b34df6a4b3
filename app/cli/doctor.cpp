// warpbook doctor
#include <algorithm>
#include <functional>

#include "base/problem.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "devices/devices.hpp"
#include "report/codec.hpp"
#include "toolchain/tool_sandbox.hpp"
#include "wording/summary.hpp"

#ifdef WARPBOOK_GUI
#include "ui/window.hpp"
#endif

namespace warpbook::cli {
namespace {

// Without a needed part no lesson runs. Without any other, they still do.
enum class Need { Needed, Optional };

class Examination {
 public:
  explicit Examination(const wording::Strings& say) : say_(say) {}

  // `look` returns what it found, or throws a Problem that names the cure.
  void examine(const std::string& part, Need need, const std::function<std::string()>& look) {
    try {
      results_.push_back({part, "ok", look()});
    } catch (const Problem& problem) {
      results_.push_back({part, need == Need::Needed ? "problem" : "note", say_(problem.phrase())});
    }
  }

  [[nodiscard]] bool healthy() const {
    return std::ranges::count(results_, "problem", &Result::status) == 0;
  }

  void print() const {
    Rows rows;
    for (const Result& result : results_) {
      rows.push_back(
          {say_("doctor." + result.status), say_("doctor." + result.part), result.message});
    }
    printRows(rows, 0);
    printLine();
    printLine(say_(healthy() ? "doctor.healthy" : "doctor.unhealthy"));
  }

  void printJson() const {
    report::codec::Json checks;
    for (const Result& result : results_) {
      checks.push_back(
          {{"part", result.part}, {"status", result.status}, {"message", result.message}});
    }
    printLine(report::codec::dump(checks, 2));
  }

 private:
  struct Result {
    std::string part;
    std::string status;
    std::string message;
  };

  const wording::Strings& say_;
  std::vector<Result> results_;
};

void examineDevices(const Context& context, Examination& examination) {
  const devices::GpuSurvey survey = devices::surveyGpus(context.layout);
  examination.examine("driver", Need::Optional, [&] {
    if (!survey.problem.empty()) throw Problem(survey.problem);
    return context.say("doctor.driver_found", survey.driverVersion);
  });
  for (const devices::Gpu& gpu : survey.gpus) {
    examination.examine("gpu", Need::Optional, [&] {
      if (!gpu.problem.empty()) throw Problem(gpu.problem);
      const report::Device& device = gpu.device;
      return context.say(device.mayHaveWatchdog ? "doctor.gpu_with_watchdog" : "doctor.gpu_found",
                         devices::deviceArgument(device), device.name,
                         std::to_string(device.capability));
    });
  }
  examination.examine("simulator", Need::Needed,
                      [&] { return devices::simulatorDevice(context.layout).name; });
  examination.examine("profiles", Need::Optional, [&] {
    std::vector<std::string> lines;
    for (const devices::SimulatedCard& card : devices::simulatedCards(context.layout)) {
      lines.push_back(devices::deviceArgument(card.device) + ": " +
                      wording::describe(card.device, context.say));
    }
    return join(lines, "\n");
  });
  examination.examine("device", Need::Needed, [&] {
    const auto choice = context.remote ? context.chooseDevice()
                                       : devices::chooseDevice(context.arguments.device, survey,
                                                               context.localSimulator());
    const bool lacksGpu = context.remote && choice.fellBack();
    return wording::describe(choice.device, context.say) +
           (lacksGpu ? "\n" + context.say(choice.reason) : "");
  });
}

void examineTools(const Context& context, Examination& examination) {
  std::optional<toolchain::Toolchain> toolchain;
  examination.examine("toolkit", Need::Needed, [&] {
    toolchain = toolchain::Toolchain::find(context.layout);
    return "CUDA " + toolchain->version + ", " + toolchain->nvcc.string();
  });
  if (toolchain) {
    examination.examine("tools", Need::Optional, [&] {
      const std::vector<std::string> names = {"g++", "ptxas", "nvdisasm", "addr2line"};
      for (const std::string& name : names) {
        if (!toolchain->tool(name)) throw Problem("toolchain.no_tool", {name, toolchain->nvcc});
      }
      return join(names, ", ");
    });
    examination.examine("grading", Need::Optional, [&] {
      return context.say("doctor.confined",
                         toolchain::sandboxFor(context.layout, *toolchain).name(),
                         toolchain::compilerConfinement(context.layout, *toolchain));
    });
  }
  examination.examine("cache", Need::Needed, [] {
    const Path folder = cacheFolder();
    createFolder(folder);
    writeAtomically(folder / "writable", "yes");
    std::error_code ignored;
    remove(folder / "writable", ignored);
    return folder.string();
  });
}

void examineWindow([[maybe_unused]] const Context& context, Examination& examination) {
#ifdef WARPBOOK_GUI
  ui::Display display;
  examination.examine("display", Need::Optional, [&] {
    display = ui::findDisplay();
    return display.description;
  });
  if (!display.hasInputMethods) {
    examination.examine("typing", Need::Optional,
                        []() -> std::string { throw Problem("window.no_input_method"); });
  }
  examination.examine("fonts", Need::Optional, [&] {
    ui::checkFonts(context.layout);
    return context.layout.fonts().string();
  });
#else
  examination.examine("display", Need::Optional,
                      []() -> std::string { throw Problem("window.not_built"); });
#endif
}

}  // namespace

ExitCode doctor(const Context& context) {
  Examination examination(context.say);
  examination.examine("lessons", Need::Needed, [&] {
    const course::Course course = context.readCourse();
    if (!course.broken.empty()) throw Problem(course.broken.front().problem);
    return context.say("doctor.lessons_found", std::to_string(course.lessons.size()),
                       context.layout.share() / "lessons");
  });
  examineTools(context, examination);
  examineDevices(context, examination);
  examineWindow(context, examination);
  if (context.arguments.json) {
    examination.printJson();
  } else {
    examination.print();
  }
  return examination.healthy() ? Pass : Fail;
}

}  // namespace warpbook::cli
