// The window under Weston, through Xwayland and on Wayland itself, at 100% and at 200%.
#include "support/weston.hpp"

#include "ui/on_a_desktop.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

template <class Base = ::testing::Test>
class WithWeston : public OnADesktop<Base> {
 protected:
  void SetUp() override {
    if (!Weston::available() && environmentVariable("WARPBOOK_REQUIRE_WINDOW_TESTS") != "1")
      GTEST_SKIP() << "Weston and Xwayland are not installed";
    OnADesktop<Base>::SetUp();
  }

  // The Playground needs no compiler.
  Window openPlayground(const process::Environment& environment) const {
    return {this->desktop(),
            product(),
            {"playground", "--device", "sim"},
            environment,
            Window::Size::Own};
  }

  void movePointer(int x, int y) const {
    this->desktop().xdotool({"mousemove", std::to_string(x), std::to_string(y)});
  }

  // Weston's pointer follows only the motion of the desktop's. The two agree once both have been
  // pushed into a corner.
  void alignPointers() const {
    movePointer(1, 1);
    movePointer(Weston::kScreen.right - 1, Weston::kScreen.bottom - 1);
    movePointer(0, 0);
  }

  static void expectCleanExit(Window& window) {
    ASSERT_TRUE(eventually([&] { return window.process().exitStatus().has_value(); }));
    EXPECT_TRUE(window.process().exitStatus()->succeeded());
  }
};

using UnderWeston = WithWeston<>;
using AtEachScale = WithWeston<::testing::TestWithParam<std::tuple<std::string, int>>>;

TEST_P(AtEachScale, TheWindowFitsTheScreenHasATitleAndQuitsByKey) {
  const auto& [platform, scale] = GetParam();
  const Weston weston(desktop(), scale);
  process::Environment environment = weston.environment();
  if (platform == "Wayland") environment["DISPLAY"] = "";
  Window window = openPlayground(environment);
  EXPECT_EQ(window.state("platform"), platform);

  // All of the page is on the screen if what is covered is at least as large, and it fills most.
  const auto pixels = [&](const char* side) { return scale * std::stoi(window.state(side)); };
  Area area;
  ASSERT_TRUE(eventually([&] {
    area = weston.covered();
    return area.width() >= pixels("width") && area.height() >= pixels("height") + 20 * scale &&
           pixels("width") > Weston::kScreen.width() * 4 / 5 &&
           pixels("height") > Weston::kScreen.height() * 4 / 5;
  })) << pixels("width")
      << " by " << pixels("height") << " in " << area.width() << " by " << area.height();
  const int middle = (area.left + area.right) / 2;
  EXPECT_TRUE(eventually([&] {
    const int ink =
        weston.darkPixelsIn({middle - 60, area.top + 4, middle + 60, area.top + 22 * scale});
    return ink > 50 && ink < 1000 * scale;
  })) << "the title";

  alignPointers();
  movePointer(middle, area.bottom - 40);
  window.press("ctrl+o");
  window.waitFor("dialog", "picker");
  desktop().xdotool({"keydown", "ctrl", "key", "q", "keyup", "ctrl"});
  expectCleanExit(window);
}

INSTANTIATE_TEST_SUITE_P(Weston, AtEachScale,
                         ::testing::Combine(::testing::Values("X11", "Wayland"),
                                            ::testing::Values(1, 2)),
                         [](const auto& test) {
                           return std::get<0>(test.param) + "At" +
                                  std::to_string(100 * std::get<1>(test.param));
                         });

TEST_F(UnderWeston, TheTitleBarMovesMaximisesAndClosesEvenAfterPresenting) {
  const Weston weston(desktop(), 1);
  process::Environment environment = weston.environment();
  environment["DISPLAY"] = "";
  Window window(desktop(), product(), {"playground", "--device", "sim"}, environment);
  Area area;
  const auto comesTo = [&](const std::function<bool()>& condition) {
    return eventually([&] {
      area = weston.covered();
      return condition();
    });
  };
  ASSERT_TRUE(comesTo([&] { return area.width() == 1366 + 8; }));
  alignPointers();
  movePointer(area.left + 299, area.top + 14);
  movePointer(area.left + 300, area.top + 14);
  desktop().xdotool({"mousedown", "1"});
  const int left = area.left;
  const int step = left > 100 ? -50 : 50;
  // The drag begins only once the window has answered the press, and shows at the next motion.
  const int bar = area.top + 14;
  ASSERT_TRUE(comesTo([&] {
    movePointer(left + 301 + step, bar);
    movePointer(left + 300 + step, bar);
    return area.left == left + step;
  }));
  desktop().xdotool({"mouseup", "1"});

  // Weston has given the keyboard to the strip that was dragged.
  movePointer(area.right - 100, area.bottom - 100);
  desktop().xdotool({"click", "1"});
  window.press("F5");
  window.waitFor("width", "1920");
  window.press("F5");
  // The frame comes back a picture or two before the buttons on it do.
  ASSERT_TRUE(comesTo([&] {
    return area.width() == 1366 + 8 && area.height() > 768 + 20 &&
           weston.darkPixelsIn({area.right - 70, area.top + 4, area.right - 46, area.top + 22}) > 0;
  }));

  const auto clickButton = [&](int fromRight) {
    movePointer(area.right - 22 - 36 * fromRight, area.top + 14);
    desktop().xdotool({"click", "1"});
  };
  clickButton(1);
  ASSERT_TRUE(comesTo([&] { return area == Weston::kScreen; }));
  clickButton(0);
  expectCleanExit(window);
}

TEST_F(UnderWeston, WhicheverDisplayWorksIsTaken) {
  const Weston weston(desktop(), 1);
  const auto doctorWith = [&](process::Environment changes) {
    changes.merge(weston.environment());
    return warpbook(product(), {"doctor", "--json"}, changes).out;
  };
  const std::pair<std::string, std::string> noEgl{"__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere"};
  EXPECT_THAT(doctorWith({noEgl}), AllOf(HasSubstr("X11, OpenGL"), Not(HasSubstr("input method"))));
  EXPECT_THAT(doctorWith({{"WAYLAND_DISPLAY", "gone"}}), HasSubstr("X11, OpenGL"));
  EXPECT_THAT(doctorWith({{"DISPLAY", "gone"}}),
              AllOf(HasSubstr("Wayland, OpenGL"), HasSubstr("input method")));
  const Desktop withoutGlx({"-extension", "GLX"});
  EXPECT_THAT(doctorWith({{"DISPLAY", withoutGlx.display()}}), HasSubstr("Wayland, OpenGL"));
  EXPECT_THAT(doctorWith({noEgl, {"DISPLAY", ""}}), HasSubstr("libegl-mesa0"));
}

TEST_F(UnderWeston, UnderWslOpenIsOfferedAndTakesWhatExplorerCopies) {
  const Scratch files(Scratch::Name::Plain);
  const auto copied = [&](const char* name, const char* text) {
    return "\"\\\\wsl.localhost\\Ubuntu" + replaced(files.write(name, text).string(), "/", "\\") +
           '"';
  };
  Window window(desktop(), product(), {"playground", "--device", "sim"},
                {{"WSL_DISTRO_NAME", "Ubuntu"}});
  EXPECT_THAT(window.state("invitation"), AllOf(HasSubstr("Copy as path"), Not(HasSubstr("drop"))));
  window.click("open-first");
  window.write("C:\\No such folder\\sum.cu\n");
  EXPECT_THAT(window.state("explanation"), HasSubstr("/c/No such folder/sum.cu"));
  window.type("field.path",
              copied("a b.cpp", "int main() {}") + copied("c.h", "") + copied("d.cpp", ""));
  window.waitFor("files", "a b.cpp d.cpp");
}

}  // namespace
}  // namespace warpbook::testing
