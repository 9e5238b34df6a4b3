// The real window on a private X server, worked with xdotool as a person would work it.
// Whatever does not happen throws std::runtime_error, with what was on the screen.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include "support/support.hpp"

namespace warpbook::testing {

class Desktop {
 public:
  // Whether Xvfb and xdotool are installed.
  static bool available();

  // Starts an Xvfb, unless WARPBOOK_TEST_DISPLAY names a display to use.
  explicit Desktop(const std::vector<std::string>& serverOptions = {});

  [[nodiscard]] const std::string& display() const { return display_; }
  void xdotool(const std::vector<std::string>& arguments) const;

 private:
  std::unique_ptr<process::Process> server_;
  std::string display_;
};

class Window {
 public:
  // 1366×768, or what the window chooses for the screen.
  enum class Size { Fixed, Own };

  // Returns once the first result is drawn. It has a new user's home, unless `environment` says
  // otherwise. It shows all tools and every step whole, unless kAsABeginner is an argument.
  static constexpr const char* kAsABeginner = "as a beginner";
  Window(const Desktop& desktop, const Layout& layout, const std::vector<std::string>& arguments,
         const process::Environment& environment = {}, Size size = Size::Fixed);

  // Of the latest frame, as app/ui/platform/trace.hpp describes it.
  std::string state(const std::string& name);
  bool shows(const std::string& item);
  int frameNumber();

  void waitFor(const std::string& name, const std::string& value);
  void waitForWords(const std::string& name, const std::string& words);  // anywhere in its value
  void waitUntil(const std::string& what, const std::function<bool()>& condition);

  // Until the result shown is that of the settings, and nothing runs.
  void settle();

  // `across` is from 0 to 1 of the item's width.
  void pointAt(const std::string& item, double across = 0.5);
  void click(const std::string& item);
  void drag(const std::string& item, double from, double to);
  void press(const std::string& keys);
  void pressAll(std::vector<std::string> keys);  // with no modifiers
  // Wherever the keyboard is.
  void write(const std::string& text);
  void type(const std::string& item, const std::string& text);

  [[nodiscard]] const Path& home() const { return scratch_.path(); }
  [[nodiscard]] process::Process& process() { return *process_; }

 private:
  void refresh();
  void send(const std::vector<std::string>& arguments);

  const Desktop& desktop_;
  Scratch scratch_;
  std::unique_ptr<process::Process> process_;
  std::string output_;
  int number_ = 0;
  std::map<std::string, std::string> state_;
  std::map<std::string, std::array<double, 4>> items_;
};

}  // namespace warpbook::testing
