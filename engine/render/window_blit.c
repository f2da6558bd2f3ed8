#include "engine/render/window_blit.h"

enum { LANES = 4 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red is taken from a pixel's low byte");

typedef uint32_t four_pixels __attribute__((vector_size(4 * LANES)));

// Opaque, with red and blue exchanged.
static inline four_pixels convert_four(const color *from)
{
    four_pixels in;
    memcpy(&in, from, sizeof in);
    return 0xff000000U | in << 16 | (in & 0xff00) | (in >> 16 & 0xff);
}

static inline uint32_t convert(color shade)
{
    return 0xff000000U | (uint32_t)shade.r << 16 | (uint32_t)shade.g << 8 | shade.b;
}

static inline void store(uint32_t *to, four_pixels pixels)
{
    memcpy(to, &pixels, sizeof pixels);
}

// Shows each pixel `scale` times. Returns how many pixels of `out` it filled, which may be few.
static int repeat_pixels(uint32_t *out, int scale, const color *row, int row_width)
{
    int x = 0;
    for (; scale == 1 && x + LANES <= row_width; x += LANES) {
        store(out + x, convert_four(row + x));
    }
    for (; scale == 2 && x + LANES <= row_width; x += LANES) {
        four_pixels in = convert_four(row + x);
        store(out + 2 * x, (four_pixels){ in[0], in[0], in[1], in[1] });
        store(out + 2 * x + LANES, (four_pixels){ in[2], in[2], in[3], in[3] });
    }
    // What spills past a pixel's place is covered by the next, so the last is left to the caller.
    for (; scale > 2 && x + 1 < row_width; x++) {
        four_pixels same = (four_pixels){ 0 } + convert(row[x]);
        for (int i = 0; i < scale; i += LANES) {
            store(out + scale * x + i, same);
        }
    }
    return scale * x;
}

static void enlarge_row(uint32_t *out, int width, const color *row, int row_width)
{
    int x = width % row_width == 0 ? repeat_pixels(out, width / row_width, row, row_width) : 0;
    uint64_t step = ((uint64_t)row_width << 32) / (uint64_t)width;
    for (uint64_t at = step / 2 + step * (uint64_t)x; x < width; x++, at += step) {
        out[x] = convert(row[at >> 32]);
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

void window_blit(SDL_Surface *target, const image *picture, pixel_box place)
{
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
}

void window_blit_pixels(color *pixels, int width, int height, const image *picture, pixel_box place)
{
    SDL_Surface *target = SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width,
                                                             SDL_PIXELFORMAT_RGBA32);
    if (target) {
        window_blit(target, picture, place);
        SDL_FreeSurface(target);
    }
}
