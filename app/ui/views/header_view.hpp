// The bar across the top: the title, Run and Reset, the device and its properties, and the modes.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/views/encoding_view.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

class HeaderView {
 public:
  void draw(Workbook& workbook, Box bar);

 private:
  static void drawDeviceMenu(Workbook& workbook);
  void drawProperties(Workbook& workbook);

  EncodingView encoding_;
  std::string propertiesPicture_ = "properties";
};

}  // namespace warpbook::ui
