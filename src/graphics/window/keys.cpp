#include "graphics/window/keys.h"

#include <algorithm>
#include <string_view>

#include "base/text.h"

namespace webcl::graphics {
namespace {

struct NamedKey {
  SDL_Scancode place;
  std::string_view code;
  int keyCode;
  const char* key = nullptr;  // if it is not the code
};

constexpr NamedKey kNamedKeys[] = {
    {SDL_SCANCODE_BACKSPACE, "Backspace", 8},
    {SDL_SCANCODE_TAB, "Tab", 9},
    {SDL_SCANCODE_RETURN, "Enter", 13},
    {SDL_SCANCODE_KP_ENTER, "NumpadEnter", 13, "Enter"},
    {SDL_SCANCODE_LSHIFT, "ShiftLeft", 16, "Shift"},
    {SDL_SCANCODE_RSHIFT, "ShiftRight", 16, "Shift"},
    {SDL_SCANCODE_LCTRL, "ControlLeft", 17, "Control"},
    {SDL_SCANCODE_RCTRL, "ControlRight", 17, "Control"},
    {SDL_SCANCODE_LALT, "AltLeft", 18, "Alt"},
    {SDL_SCANCODE_RALT, "AltRight", 18, "Alt"},
    {SDL_SCANCODE_PAUSE, "Pause", 19},
    {SDL_SCANCODE_CAPSLOCK, "CapsLock", 20},
    {SDL_SCANCODE_ESCAPE, "Escape", 27},
    {SDL_SCANCODE_SPACE, "Space", 32, " "},
    {SDL_SCANCODE_PAGEUP, "PageUp", 33},
    {SDL_SCANCODE_PAGEDOWN, "PageDown", 34},
    {SDL_SCANCODE_END, "End", 35},
    {SDL_SCANCODE_HOME, "Home", 36},
    {SDL_SCANCODE_LEFT, "ArrowLeft", 37},
    {SDL_SCANCODE_UP, "ArrowUp", 38},
    {SDL_SCANCODE_RIGHT, "ArrowRight", 39},
    {SDL_SCANCODE_DOWN, "ArrowDown", 40},
    {SDL_SCANCODE_INSERT, "Insert", 45},
    {SDL_SCANCODE_DELETE, "Delete", 46},
    {SDL_SCANCODE_0, "Digit0", 48, "0"},
    {SDL_SCANCODE_LGUI, "MetaLeft", 91, "Meta"},
    {SDL_SCANCODE_RGUI, "MetaRight", 92, "Meta"},
    {SDL_SCANCODE_KP_0, "Numpad0", 96, "0"},
    {SDL_SCANCODE_KP_MULTIPLY, "NumpadMultiply", 106, "*"},
    {SDL_SCANCODE_KP_PLUS, "NumpadAdd", 107, "+"},
    {SDL_SCANCODE_KP_MINUS, "NumpadSubtract", 109, "-"},
    {SDL_SCANCODE_KP_PERIOD, "NumpadDecimal", 110, "."},
    {SDL_SCANCODE_KP_DIVIDE, "NumpadDivide", 111, "/"},
    {SDL_SCANCODE_NUMLOCKCLEAR, "NumLock", 144},
    {SDL_SCANCODE_SEMICOLON, "Semicolon", 186, ";"},
    {SDL_SCANCODE_EQUALS, "Equal", 187, "="},
    {SDL_SCANCODE_COMMA, "Comma", 188, ","},
    {SDL_SCANCODE_MINUS, "Minus", 189, "-"},
    {SDL_SCANCODE_PERIOD, "Period", 190, "."},
    {SDL_SCANCODE_SLASH, "Slash", 191, "/"},
    {SDL_SCANCODE_GRAVE, "Backquote", 192, "`"},
    {SDL_SCANCODE_LEFTBRACKET, "BracketLeft", 219, "["},
    {SDL_SCANCODE_BACKSLASH, "Backslash", 220, "\\"},
    {SDL_SCANCODE_RIGHTBRACKET, "BracketRight", 221, "]"},
    {SDL_SCANCODE_APOSTROPHE, "Quote", 222, "'"},
};

struct KeyNames {
  std::string code;
  int keyCode = 0;
  std::string key = "Unidentified";
};

// As on a US keyboard.
KeyNames namesAt(SDL_Scancode place) {
  const auto within = [place](SDL_Scancode first, SDL_Scancode last) {
    return place >= first && place <= last ? place - first + 1 : 0;
  };
  if (const int letter = within(SDL_SCANCODE_A, SDL_SCANCODE_Z)) {
    const std::string capital(1, static_cast<char>('A' + letter - 1));
    return {"Key" + capital, capital[0], base::lowerCase(capital)};
  }
  if (const int digit = within(SDL_SCANCODE_1, SDL_SCANCODE_9)) {
    return {base::concat("Digit", digit), '0' + digit, std::to_string(digit)};
  }
  if (const int digit = within(SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9)) {
    return {base::concat("Numpad", digit), 96 + digit, std::to_string(digit)};
  }
  if (const int number = within(SDL_SCANCODE_F1, SDL_SCANCODE_F12)) {
    return {base::concat("F", number), 111 + number, base::concat("F", number)};
  }
  const auto* named = std::find_if(std::begin(kNamedKeys), std::end(kNamedKeys),
                                   [place](const NamedKey& key) { return key.place == place; });
  if (named == std::end(kNamedKeys)) return {};
  return {std::string(named->code), named->keyCode,
          std::string(named->key == nullptr ? named->code : named->key)};
}

}  // namespace

Input inputWithModifiers(std::string type, unsigned modifiers) {
  Input input;
  input.type = std::move(type);
  input.shiftKey = (modifiers & KMOD_SHIFT) != 0;
  input.ctrlKey = (modifiers & KMOD_CTRL) != 0;
  input.altKey = (modifiers & KMOD_ALT) != 0;
  input.metaKey = (modifiers & KMOD_GUI) != 0;
  return input;
}

Input keyInput(const SDL_KeyboardEvent& event) {
  Input input =
      inputWithModifiers(event.type == SDL_KEYDOWN ? "keydown" : "keyup", event.keysym.mod);
  // The code names a place on the keyboard, and the rest follows the letter that is printed there.
  const SDL_Keycode symbol = event.keysym.sym;
  const bool isLetter = symbol >= SDLK_a && symbol <= SDLK_z;
  const KeyNames printed =
      namesAt(isLetter ? static_cast<SDL_Scancode>(SDL_SCANCODE_A + symbol - SDLK_a)
                       : event.keysym.scancode);
  input.code = namesAt(event.keysym.scancode).code;
  input.keyCode = printed.keyCode;
  input.key =
      isLetter && input.shiftKey ? std::string(1, static_cast<char>(printed.keyCode)) : printed.key;
  input.repeat = event.repeat != 0;
  return input;
}

}  // namespace webcl::graphics
