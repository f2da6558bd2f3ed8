// Shows the CPU's picture in a window, with no GL.
#pragma once

#include <SDL.h>

#include "engine/assets/assets.h"
#include "engine/render/view_fit.h"

void window_blit(SDL_Window *window, const image *picture, const view_desc *view);
