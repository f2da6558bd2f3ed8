// Shows the CPU's picture in a window, with no GL.
#pragma once

#include <SDL.h>

#include "engine/assets/assets.h"
#include "engine/render/view_fit.h"

// Stretches the picture over `place`, which lies inside the target, and blacks out the rest.
void window_blit(SDL_Surface *target, const image *picture, pixel_box place);
// The same, into other pixels of ours.
void window_blit_pixels(color *pixels, int width, int height, const image *picture,
                        pixel_box place);
