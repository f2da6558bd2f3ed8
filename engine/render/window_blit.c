#include "engine/render/window_blit.h"

static void enlarge_row(uint32_t *out, int width, const color *row, int row_width)
{
    uint64_t step = ((uint64_t)row_width << 32) / (uint64_t)width;
    uint64_t at = step / 2;
    for (int x = 0; x < width; x++, at += step) {
        color shade = row[at >> 32];
        out[x] = 0xff000000U | (uint32_t)shade.r << 16 | (uint32_t)shade.g << 8 | shade.b;
    }
}

// For the format that nearly every desktop has. Rows that repeat are copied whole.
static void enlarge(SDL_Surface *target, const image *picture, pixel_box place)
{
    int last_source = -1;
    char *out =
        (char *)target->pixels + (size_t)place.y * (size_t)target->pitch + 4 * (size_t)place.x;
    for (int y = 0; y < place.height; y++, out += target->pitch) {
        int source = (int)((y + 0.5) * picture->height / place.height);
        if (source == last_source) {
            memcpy(out, out - target->pitch, 4 * (size_t)place.width);
        } else {
            enlarge_row((uint32_t *)(void *)out, place.width,
                        picture->pixels + (size_t)source * (size_t)picture->width, picture->width);
        }
        last_source = source;
    }
}

static void enlarge_through_sdl(SDL_Surface *target, const image *picture, pixel_box place)
{
    SDL_Surface *source = SDL_CreateRGBSurfaceWithFormatFrom(
        (color *)picture->pixels, picture->width, picture->height, 32, 4 * picture->width,
        SDL_PIXELFORMAT_RGBA32);
    SDL_SetSurfaceBlendMode(source, SDL_BLENDMODE_NONE);
    SDL_BlitScaled(source, NULL, target,
                   &(SDL_Rect){ place.x, place.y, place.width, place.height });
    SDL_FreeSurface(source);
}

void window_blit(SDL_Window *window, const image *picture, const view_desc *view)
{
    SDL_Surface *target = SDL_GetWindowSurface(window);
    if (!target || target->w < 1 || target->h < 1) {
        return;
    }
    pixel_box place = view_fit(view, target->w, target->h);
    int right = place.x + place.width;
    int bottom = place.y + place.height;
    const SDL_Rect bars[] = { { 0, 0, target->w, place.y },
                              { 0, bottom, target->w, target->h - bottom },
                              { 0, 0, place.x, target->h },
                              { right, 0, target->w - right, target->h } };
    SDL_FillRects(target, bars, 4, SDL_MapRGB(target->format, 0, 0, 0));
    Uint32 format = target->format->format;
    if (format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888) {
        enlarge(target, picture, place);
    } else {
        enlarge_through_sdl(target, picture, place);
    }
    SDL_UpdateWindowSurface(window);
}
