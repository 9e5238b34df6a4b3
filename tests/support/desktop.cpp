#include "support/desktop.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace warpbook::testing {

bool Desktop::available() {
  return process::findProgram("Xvfb") && process::findProgram("xdotool");
}

Desktop::Desktop(const std::vector<std::string>& serverOptions)
    : display_(environmentVariable("WARPBOOK_TEST_DISPLAY")) {
  if (!available())
    throw std::runtime_error("Xvfb and xdotool are needed; scripts/test says how to install them");
  if (!display_.empty()) return;
  process::Command command{{*process::findProgram("Xvfb"), "-displayfd",
                            std::to_string(process::kChannelDescriptor), "-screen", "0",
                            "1920x1080x24", "-nolisten", "tcp", "-noreset"}};
  command.arguments.insert(command.arguments.end(), serverOptions.begin(), serverOptions.end());
  command.withChannel = true;
  server_ = std::make_unique<process::Process>(command);
  std::string number;
  eventually([&] {
    number += server_->read(Milliseconds(10)).channel;
    return number.ends_with('\n') || server_->exitStatus();
  });
  if (!number.ends_with('\n')) throw std::runtime_error("Xvfb did not start");
  display_ = ":" + number.substr(0, number.size() - 1);
}

void Desktop::xdotool(const std::vector<std::string>& arguments) const {
  process::Command command{
      {*process::findProgram("xdotool")}, {}, {{"DISPLAY", display_}, {"LC_ALL", "C.UTF-8"}}};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  const process::Completed completed = process::runTool(command, std::chrono::seconds(30));
  if (!completed.status.succeeded()) throw std::runtime_error("xdotool: " + completed.output);
}

Window::Window(const Desktop& desktop, const Layout& layout,
               const std::vector<std::string>& arguments, const process::Environment& environment,
               Size size)
    : desktop_(desktop) {
  process::Command command{{layout.prefix / "bin/warpbook"}};
  if (size == Size::Fixed) append(command.arguments, {"--size", "1366x768"});
  if (std::ranges::count(arguments, kAsABeginner) == 0)
    append(command.arguments, {"--all-tools", "--reveal"});
  append(command.arguments, arguments);
  std::erase(command.arguments, kAsABeginner);
  command.environment = environment;
  command.environment.insert({{"HOME", scratch_.path()},
                              {"DISPLAY", desktop.display()},
                              {"WAYLAND_DISPLAY", ""},
                              {"LC_ALL", "C.UTF-8"},
                              {"XDG_DATA_HOME", scratch_.path()},
                              {"WARPBOOK_TRACE", scratch_.path() / "trace.json"}});
  process_ = std::make_unique<process::Process>(command);
  waitFor("settled", "yes");
}

void Window::refresh() {
  output_ += process_->read(Milliseconds(0)).output;
  std::ifstream file(scratch_.path() / "trace.json");
  if (!file) return;
  const nlohmann::json frame = nlohmann::json::parse(file);
  number_ = frame.at("number");
  state_ = frame.value("state", decltype(state_){});
  items_ = frame.value("items", decltype(items_){});
}

std::string Window::state(const std::string& name) {
  refresh();
  return state_[name];
}

bool Window::shows(const std::string& item) {
  refresh();
  return items_.contains(item);
}

int Window::frameNumber() {
  refresh();
  return number_;
}

void Window::waitUntil(const std::string& what, const std::function<bool()>& condition) {
  bool met = false;
  eventually([&] {
    met = condition();
    return met || process_->exitStatus();
  });
  if (met) return;
  refresh();
  throw std::runtime_error("waited in vain for " + what +
                           "\nshown: " + nlohmann::json(state_).dump(1) + "\nprinted: " + output_);
}

void Window::waitFor(const std::string& name, const std::string& value) {
  waitUntil(name + " = " + value, [&] { return state(name) == value; });
}

void Window::settle() { waitFor("settled", "yes"); }

// Returns once the window has taken in everything that was sent, and drawn what came of it.
void Window::send(const std::vector<std::string>& arguments) {
  desktop_.xdotool(arguments);
  const double sent = monotonicSeconds();
  // A key that does nothing, so that a frame is sure to begin after this moment.
  desktop_.xdotool({"key", "--delay", "0", "Scroll_Lock"});
  waitUntil("the window to take " + join(arguments, " "),
            [&] { return std::stod(state("input_taken_at")) > sent; });
}

void Window::waitForWords(const std::string& name, const std::string& words) {
  waitUntil(words, [&] { return state(name).find(words) != std::string::npos; });
}

void Window::pointAt(const std::string& item, double across) {
  waitUntil(item, [&] { return shows(item); });
  const auto [x, y, width, height] = items_[item];
  desktop_.xdotool({"mousemove", std::to_string(std::lround(x + across * (width - 1))),
                    std::to_string(std::lround(y + height / 2))});
}

void Window::click(const std::string& item) {
  pointAt(item);
  send({"click", "1"});
}

void Window::drag(const std::string& item, double from, double to) {
  pointAt(item, from);
  send({"mousedown", "1"});
  constexpr int kMoves = 8;
  for (int move = 1; move <= kMoves; ++move) {
    pointAt(item, from + (to - from) * move / kMoves);
  }
  send({"mouseup", "1"});
}

// A modifier is held throughout, as a hand holds it. xdotool would let it go before the key.
void Window::press(const std::string& keys) {
  const std::vector<std::string> parts = split(keys, '+');
  if (parts.size() > 1) send({"keydown", parts.front()});
  send({"key", parts.back()});
  if (parts.size() > 1) send({"keyup", parts.front()});
}

void Window::pressAll(std::vector<std::string> keys) {
  keys.insert(keys.begin(), "key");
  send(keys);
}

// xdotool takes CR for the Enter key.
void Window::write(const std::string& text) { send({"type", "--", replaced(text, "\n", "\r")}); }

void Window::type(const std::string& item, const std::string& text) {
  click(item);
  press("BackSpace");
  if (!text.empty()) write(text);
  press("Return");
}

}  // namespace warpbook::testing
