// The X-ray: the source and a thread's variables on the left, the block at work on the right.
#pragma once

#include "ui/xray/inspector_view.hpp"

namespace warpbook::ui {

class XrayView {
 public:
  // `drawAbove` takes the page's own controls off the top of the right column. `measured` is the
  // page's own result, if it has one.
  void draw(const Xray& xray, Box box, const std::function<void(Box&)>& drawAbove,
            const report::Report* measured, const Strings& say, Requests& asked);

 private:
  void drawCode(const Xray& xray, Box& box, const Strings& say, Requests& asked);

  XraySourceView source_;
  InspectorView inspector_;
  float sourceWidthShare_ = 0.43F;
  float sourceHeightShare_ = 0.68F;
};

}  // namespace warpbook::ui
