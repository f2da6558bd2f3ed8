#include "engine/media/font_raster.h"

#ifdef ENGINE_HAS_SDL2_TTF
#include <SDL_ttf.h>

// In ems. A glyph that claims to reach further comes from a damaged file, and is left blank.
enum { FURTHEST_REACH = 4 };

// The library has state of its own, and the editor checks a game on one thread as it draws on
// another. Only opening and closing touch that state.
static SDL_SpinLock library_lock;

static TTF_Font *open_unlocked(file_data file, diag *err)
{
    if (TTF_Init() != 0) {
        diag_set(err, NOWHERE, "SDL2_ttf cannot start (%s)", SDL_GetError());
        return NULL;
    }
    TTF_Font *face = TTF_OpenFontRW(SDL_RWFromConstMem(file.bytes, (int)file.size), 1, 16);
    if (!face) {
        diag_set(err, NOWHERE, "this font is damaged (%s)", SDL_GetError());
        TTF_Quit();
        return NULL;
    }
    TTF_SetFontHinting(face, TTF_HINTING_NONE); // Hinted shapes would not match their advances.
    return face;
}

static void *open_face(file_data file, diag *err)
{
    SDL_AtomicLock(&library_lock);
    TTF_Font *face = open_unlocked(file, err);
    SDL_AtomicUnlock(&library_lock);
    return face;
}

static void close_face(void *face)
{
    SDL_AtomicLock(&library_lock);
    TTF_CloseFont(face);
    TTF_Quit();
    SDL_AtomicUnlock(&library_lock);
}

static uint8_t alpha_at(const SDL_Surface *line, int x, int y)
{
    const Uint32 *row = (const Uint32 *)((const char *)line->pixels + (ptrdiff_t)y * line->pitch);
    return (uint8_t)(row[x] >> 24);
}

// The part of `line` that has ink. `pen` is where the glyph's origin lies in it.
static glyph_coverage crop(const SDL_Surface *line, SDL_Point pen, scratch *space)
{
    SDL_Rect box = { 0 };
    for (int y = 0; y < line->h; y++) {
        for (int x = 0; x < line->w; x++) {
            if (alpha_at(line, x, y)) {
                SDL_UnionRect(&box, &(SDL_Rect){ x, y, 1, 1 }, &box);
            }
        }
    }
    glyph_coverage ink = { box.x - pen.x, box.y - pen.y, box.w, box.h,
                           scratch_new(space, uint8_t, box.w * box.h) };
    for (int i = 0; i < box.w * box.h; i++) {
        ink.alphas[i] = alpha_at(line, box.x + i % box.w, box.y + i / box.w);
    }
    return ink;
}

static void free_line(void *line)
{
    SDL_FreeSurface(line);
}

static glyph_coverage draw(void *face, uint32_t codepoint, int em, scratch *space)
{
    int left, right, bottom, top, advance;
    if (TTF_SetFontSize(face, em) != 0 ||
        TTF_GlyphMetrics32(face, codepoint, &left, &right, &bottom, &top, &advance) != 0) {
        return (glyph_coverage){ 0 };
    }
    const int reaches[] = { left, right, bottom, top, advance, TTF_FontHeight(face) };
    for (size_t i = 0; i < SDL_arraysize(reaches); i++) {
        if (abs(reaches[i]) > FURTHEST_REACH * em) {
            return (glyph_coverage){ 0 };
        }
    }
    SDL_Surface *line =
        TTF_RenderGlyph32_Blended(face, codepoint, (SDL_Color){ 255, 255, 255, 255 });
    if (!line) {
        return (glyph_coverage){ 0 };
    }
    arena_hold(space->memory, free_line, line);
    // The library makes room for a glyph that starts left of the pen, or rises above the line.
    glyph_coverage ink =
        crop(line, (SDL_Point){ SDL_max(0, -left), SDL_max(TTF_FontAscent(face), top) }, space);
    arena_let_go(space->memory);
    return ink;
}

const font_rasterizer *font_raster(void)
{
    static const font_rasterizer rasterizer = { open_face, draw, close_face };
    return &rasterizer;
}
#else
const font_rasterizer *font_raster(void)
{
    return NULL;
}
#endif
