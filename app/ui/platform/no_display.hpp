// Why no window can be opened. The commands then work in the terminal.
#pragma once

#include "base/problem.hpp"

namespace warpbook::ui {

class NoDisplay : public Problem {
 public:
  using Problem::Problem;
};

}  // namespace warpbook::ui
