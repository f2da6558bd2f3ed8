#include "engine/assets/font.h"

#include <assert.h>
#include <string.h>

// The picture is a grid with a cell for each glyph, above a second grid for their outlines.
enum { COLUMNS = 32, CELL_WIDTH = 12, CELL_HEIGHT = FONT_HEIGHT + 2 };
enum { PICTURE_WIDTH = COLUMNS * CELL_WIDTH };

static int grid_height(void)
{
    return (font_glyph_count + COLUMNS - 1) / COLUMNS * CELL_HEIGHT;
}

static int index_of(uint32_t codepoint)
{
    int low = 0;
    int high = font_glyph_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (font_glyphs[middle].codepoint < codepoint) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return font_glyphs[low].codepoint == codepoint ? low : font_glyph_count - 1;
}

static glyph glyph_at(int index)
{
    const char *rows = font_glyphs[index].rows;
    int y = index / COLUMNS * CELL_HEIGHT + 1;
    return (glyph){
        .x = index % COLUMNS * CELL_WIDTH + 1,
        .y = y,
        .outline_y = y + grid_height(),
        .width = (int)strcspn(rows, " "),
        .blank = !strchr(rows, '#'),
    };
}

glyph font_find_glyph(uint32_t codepoint)
{
    return glyph_at(index_of(codepoint));
}

// Inks a pixel of the glyph, and outlines those of its neighbours that have no ink so far.
static void put_ink(color *pixels, const glyph *place, int x, int y)
{
    color *ink = &pixels[(place->y + y) * PICTURE_WIDTH + place->x + x];
    color *outline = &pixels[(place->outline_y + y) * PICTURE_WIDTH + place->x + x];
    *ink = COLOR_WHITE;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            int offset = dy * PICTURE_WIDTH + dx;
            outline[offset] = ink[offset].a ? (color){ 0 } : COLOR_WHITE;
        }
    }
}

image font_build_image(arena *memory)
{
    int height = 2 * grid_height();
    color *pixels = arena_alloc(memory, sizeof(color) * PICTURE_WIDTH * (size_t)height);
    for (int index = 0; index < font_glyph_count; index++) {
        glyph place = glyph_at(index);
        assert(place.width <= CELL_WIDTH - 2);
        const char *rows = font_glyphs[index].rows;
        for (int i = 0; rows[i]; i++) {
            if (rows[i] == '#') {
                put_ink(pixels, &place, i % (place.width + 1), i / (place.width + 1));
            }
        }
    }
    return (image){ .width = PICTURE_WIDTH, .height = height, .pixels = pixels };
}
