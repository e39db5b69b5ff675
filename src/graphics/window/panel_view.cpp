#include "graphics/window/panel_view.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.h"

namespace webcl::graphics {
namespace {

using Kind = PanelItem::Kind;

constexpr float kSliderWidth = 170;
constexpr int kAreaLines = 6;

// For a label, Dear ImGui would hide what follows "##".
void overlayText(ImVec2 place, const std::string& text) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  list.AddText(place, ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
  list.PopClipRect();
}

float widthOf(const std::string& text) {
  return ImGui::CalcTextSize(text.c_str()).x;
}

class Flow {
 public:
  Flow(ImFont* headingFont, const std::function<void(Input)>& send)
      : headingFont_(headingFont), send_(send) {}

  void addLine(std::span<PanelItem> line) {
    hasControls_ = std::any_of(line.begin(), line.end(),
                               [](const PanelItem& item) { return item.control != 0; });
    used_ = 0;
    if (line.empty()) ImGui::Spacing();
    for (PanelItem& item : line) add(item);
    if (hasControls_) ImGui::Spacing();
  }

 private:
  // Goes to where something of this width fits, and returns the width that it may have.
  float place(float width) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    width = std::min(width, lineWidth_);
    if (used_ > 0 && used_ + gap + width <= lineWidth_) {
      ImGui::SameLine();
      used_ += gap + width;
    } else {
      used_ = width;
      if (hasControls_) ImGui::AlignTextToFramePadding();
    }
    return width;
  }

  void addWords(const std::string& text) {
    ImGui::PushTextWrapPos();
    if (!hasControls_) {
      ImGui::TextUnformatted(text.c_str());
    } else {
      for (const std::string& word : base::split(text, ' ')) {
        const bool fits = place(widthOf(word)) < lineWidth_;
        ImGui::PushTextWrapPos(fits ? -1 : 0);
        ImGui::TextUnformatted(word.c_str());
        ImGui::PopTextWrapPos();
      }
    }
    ImGui::PopTextWrapPos();
  }

  void add(PanelItem& item) {
    if (item.control == 0) {
      ImGui::PushFont(item.kind == Kind::Heading ? headingFont_ : nullptr);
      addWords(item.text);
      ImGui::PopFont();
      return;
    }
    ImGui::PushID(item.control);
    ImGui::BeginDisabled(item.disabled && item.kind != Kind::Area);
    if (item.kind == Kind::Button) {
      addButton(item);
    } else if (item.kind == Kind::CheckBox || item.kind == Kind::Radio) {
      addBox(item);
    } else if (item.kind == Kind::Select) {
      addSelect(item);
    } else if (item.kind == Kind::Slider) {
      addSlider(item);
    } else {
      addField(item);
    }
    ImGui::EndDisabled();
    ImGui::PopID();
  }

  void addButton(const PanelItem& item) {
    const ImVec2 padding{2 * ImGui::GetStyle().FramePadding.x, ImGui::GetStyle().FramePadding.y};
    if (ImGui::Button("##", {place(widthOf(item.text) + 2 * padding.x), 0})) send("click", item);
    const ImVec2 corner = ImGui::GetItemRectMin();
    overlayText({corner.x + padding.x, corner.y + padding.y}, item.text);
  }

  void addBox(PanelItem& item) {
    place(ImGui::GetFrameHeight());
    const bool clicked = item.kind == Kind::Radio ? ImGui::RadioButton("##", item.checked)
                                                  : ImGui::Checkbox("##", &item.checked);
    if (clicked) send("click", item);
  }

  void addSelect(PanelItem& item) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    float widest = 0;
    for (const std::string& option : item.options) widest = std::max(widest, widthOf(option));
    const int count = static_cast<int>(item.options.size());
    const int chosen = static_cast<int>(item.value);
    ImGui::SetNextItemWidth(place(widest + 2 * padding.x + ImGui::GetFrameHeight()));
    if (!ImGui::BeginCombo("##",
                           chosen >= 0 && chosen < count ? item.options[chosen].c_str() : "")) {
      return;
    }
    for (int index = 0; index < count; ++index) {
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      ImGui::PushID(index);
      if (ImGui::Selectable("##", index == chosen, 0, {widest + ImGui::GetFrameHeight(), 0})) {
        item.value = index;
        send("choose", item);
      }
      if (index == chosen) ImGui::SetItemDefaultFocus();
      overlayText(corner, item.options[index]);
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }

  void addSlider(PanelItem& item) {
    // Dear ImGui takes only a part of the range of doubles, so it gets a fraction.
    const double range = item.maximum / 2 - item.minimum / 2;
    float fraction = range > 0 ? (item.value / 2 - item.minimum / 2) / range : 0;
    ImGui::SetNextItemWidth(place(kSliderWidth));
    if (ImGui::SliderFloat("##", &fraction, 0, 1, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
      item.value = std::lerp(item.minimum, item.maximum, static_cast<double>(fraction));
      send("slide", item);
    }
    if (ImGui::IsItemDeactivatedAfterEdit()) send("commit", item);
    const ImVec2 corner = ImGui::GetItemRectMin();
    overlayText({corner.x + (ImGui::GetItemRectSize().x - widthOf(item.text)) / 2,
                 corner.y + ImGui::GetStyle().FramePadding.y},
                item.text);
  }

  void addField(PanelItem& item) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    bool edited = false;
    if (item.kind == Kind::Area) {
      const ImVec2 size{place(lineWidth_), kAreaLines * ImGui::GetFontSize() + 2 * padding.y};
      edited = ImGui::InputTextMultiline("##", &item.text, size,
                                         item.disabled ? ImGuiInputTextFlags_ReadOnly : 0);
    } else {
      ImGui::SetNextItemWidth(
          place((std::max(item.columns, 1) + 1) * widthOf("0") + 2 * padding.x));
      edited = ImGui::InputText("##", &item.text,
                                item.kind == Kind::Password ? ImGuiInputTextFlags_Password : 0);
    }
    if (edited) send("edit", item);
    if (ImGui::IsItemActivated()) send("focus", item);
    if (ImGui::IsItemDeactivated()) send("commit", item);
  }

  void send(const char* type, const PanelItem& item) const {
    Input input;
    input.type = type;
    input.control = item.control;
    input.text = item.text;
    input.value = item.value;
    send_(std::move(input));
  }

  ImFont* headingFont_;
  const std::function<void(Input)>& send_;
  const float lineWidth_ = ImGui::GetContentRegionAvail().x;
  bool hasControls_ = false;
  float used_ = 0;
};

}  // namespace

void drawPanel(std::vector<PanelItem>& items, ImFont* headingFont,
               const std::function<void(Input)>& send) {
  Flow flow(headingFont, send);
  for (auto start = items.begin(); start != items.end();) {
    const auto end = std::find_if(start, items.end(),
                                  [](const PanelItem& item) { return item.kind == Kind::Break; });
    flow.addLine({start, end});
    start = end == items.end() ? end : end + 1;
  }
}

}  // namespace webcl::graphics
