// A game's own font. The simulation sees only its metrics. The pictures of its glyphs are made when
// they are first drawn, and each joins the cache as an image, so renderers need know nothing of it.
#pragma once

#include "engine/assets/assets.h"
#include "engine/assets/font_metrics.h"

// In pixels. Larger glyphs are enlarged from these.
enum { FONT_LARGEST_EM = 256, FONT_WIDEST_RIM = 24 };

// How much of each pixel a glyph covers, in `alphas` from 0 to 255.
typedef struct glyph_coverage {
    int left, top; // Of its first pixel, from the pen on the baseline.
    int width, height;
    uint8_t *alphas;
} glyph_coverage;

struct font_rasterizer {
    // `file` outlives the face. NULL on failure.
    void *(*open)(file_data file, diag *err);
    // With no size if there is nothing to draw.
    glyph_coverage (*draw)(void *face, uint32_t codepoint, int em, scratch *space);
    void (*close)(void *face);
};

typedef struct font_file {
    font_metrics metrics;
    struct glyph_store *glyphs;
} font_file;

// How glyphs are to look, in pixels.
typedef struct glyph_style {
    int em;          // From 1 to FONT_LARGEST_EM.
    int rim;         // How far they are widened, for an outline; up to FONT_WIDEST_RIM.
    bool square_rim; // Whether it fills the corners, as in pixel art.
} glyph_style;

typedef struct glyph_picture {
    asset_id image;    // White on clear; 0 for a blank.
    int16_t left, top; // As in glyph_coverage.
    uint16_t width, height;
    bool made;
} glyph_picture;

// Takes over `file` if it succeeds. `rasterizer` is NULL in a build without one.
const font_file *font_file_open(assets *cache, const font_rasterizer *rasterizer, file_data file,
                                diag *err);
void font_file_close(const font_file *font);
// For the presentation alone.
glyph_picture font_file_picture(const font_file *font, glyph_style style, uint32_t codepoint);

// NULL for the id 0, which stands for the built-in font.
static inline const font_file *assets_font(const assets *cache, asset_id id)
{
    return id ? assets_get(cache, id, ASSET_FONT) : NULL;
}
