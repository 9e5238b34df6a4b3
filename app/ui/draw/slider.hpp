// A slider that rests only at given stops, evenly spaced whatever their values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ui/draw/widgets.hpp"

namespace warpbook::ui {

// Whether ImGui's last item should follow the pointer.
bool isDragged();

// Once it has the focus, the arrow keys move it by a stop, or by 1 with Shift. A value that is
// `following` another is drawn hollow. Returns whether the value changed.
bool slider(const std::string& name, const Box& box, const std::vector<std::int64_t>& stops,
            bool following, std::int64_t& value);

}  // namespace warpbook::ui
