#pragma once

#include <imgui.h>

#include <functional>

#include "graphics/page_view.h"

namespace webcl::graphics {

// Draws the items into the current ImGui window, in lines that wrap. What the user changes shows in
// the items at once, and is sent to the page.
void drawPanel(std::vector<PanelItem>& items, ImFont* headingFont,
               const std::function<void(Input)>& send);

}  // namespace webcl::graphics
