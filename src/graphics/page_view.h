#pragma once

// What a page and the window that shows it tell each other.

#include <cstdint>
#include <string>
#include <vector>

namespace webcl::graphics {

// A run of text, the end of a line, or a control.
struct PanelItem {
  // In the order of KINDS in js/page/panel.ts.
  enum class Kind : uint8_t {
    Text,
    Heading,
    Break,
    Button,
    Field,
    Password,
    Area,
    CheckBox,
    Radio,
    Select,
    Slider,
  };

  Kind kind = Kind::Text;
  int control = 0;   // stays the same for one element
  std::string text;  // a caption or a value
  bool checked = false;
  bool disabled = false;
  int columns = 0;  // a field's width in characters
  std::vector<std::string> options;
  double value = 0;  // a slider's position, or the index of the chosen option
  double minimum = 0;
  double maximum = 0;
};

struct Panel {
  std::string title;
  std::vector<PanelItem> items;
};

// Something that the user did.
struct Input {
  // On the canvas: "mousemove", "mousedown", "mouseup", "mouseleave" and "wheel". Anywhere:
  // "keydown" and "keyup". On a control: "click", "focus", "edit", "slide", "commit" and
  // "choose".
  std::string type;
  double x = 0;  // in the canvas's pixels
  double y = 0;
  int button = 0;    // as in the DOM
  double value = 0;  // the count of clicks, notches towards the user, or as in PanelItem
  int control = 0;
  std::string text;  // a field's new value, or what a key types
  std::string key;   // these three as in the DOM
  std::string code;
  int keyCode = 0;
  bool repeat = false;
  bool shiftKey = false;
  bool ctrlKey = false;
  bool altKey = false;
  bool metaKey = false;
};

}  // namespace webcl::graphics
