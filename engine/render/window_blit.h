// Shows the CPU's picture in a window, with no GL.
#pragma once

#include <SDL.h>

#include "engine/assets/assets.h"
#include "engine/render/view_fit.h"

void window_blit(SDL_Window *window, const image *picture, const view_desc *view);
// Its work on the window's surface: the picture where view_fit puts it, between black bars.
void window_blit_surface(SDL_Surface *target, const image *picture, const view_desc *view);
