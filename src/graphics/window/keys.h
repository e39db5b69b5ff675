#pragma once

#include <SDL.h>

#include "graphics/page_view.h"

namespace webcl::graphics {

// An input of this type, with SDL's modifier keys.
Input inputWithModifiers(std::string type, unsigned modifiers = SDL_GetModState());

Input keyInput(const SDL_KeyboardEvent& event);

}  // namespace webcl::graphics
