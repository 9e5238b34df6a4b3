// The bar across the top: the title, Run and Reset, the device and its properties, and the modes.
#pragma once

#include "session/device_selection.hpp"
#include "session/pages.hpp"
#include "session/playground.hpp"
#include "session/screen.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

class HeaderView {
 public:
  struct Content {
    const OpenPage& open;
    const session::Screen& screen;
    const session::Pages& pages;
    const session::Playground& playground;
    const session::DeviceSelection& devices;
    bool hasLessonList = false;  // or else the title opens one
    bool offersEncodings = false;
    // The result of the lesson that lists the device's properties. Null while it is outdated.
    const report::Report* properties = nullptr;
  };

  void draw(const Content& content, Box bar, Requests& asked);

 private:
  void drawProperties(const Content& content, Requests& asked);

  std::string propertiesPicture_ = "properties";
};

}  // namespace warpbook::ui
