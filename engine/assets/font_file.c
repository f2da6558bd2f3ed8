#include "engine/assets/font_file.h"

enum { PAGE_SIZE_IN_GLYPHS = 256, PAGE_COUNT = 256 };
// No font has this character, so drawing it gives the glyph for those that are missing.
enum { NO_CHARACTER = 0x10ffff };

// The pictures in one style, by glyph.
typedef struct strike {
    glyph_style style;
    glyph_picture *pages[PAGE_COUNT];
    struct strike *next;
} strike;

typedef struct glyph_store {
    assets *cache;
    const font_rasterizer *rasterizer;
    void *face;
    strike *strikes;
    scratch space; // For the work on one glyph.
} glyph_store;

const font_file *font_file_open(assets *cache, const font_rasterizer *rasterizer, file_data file,
                                diag *err)
{
    font_file *font = scratch_new(assets_space(cache), font_file, 1);
    if (!font_metrics_read(file, &font->metrics, err)) {
        return NULL;
    }
    if (!rasterizer) {
        diag_set(err, NOWHERE,
                 "this build has no SDL2_ttf for a game's own fonts: install libsdl2-ttf-dev and "
                 "build again");
        return NULL;
    }
    font->glyphs = scratch_new(assets_space(cache), glyph_store, 1);
    *font->glyphs = (glyph_store){ cache, rasterizer, rasterizer->open(file, err),
                                   .space.memory = assets_memory(cache) };
    return font->glyphs->face ? font : NULL;
}

void font_file_close(const font_file *font)
{
    font->glyphs->rasterizer->close(font->glyphs->face);
}

// Lays a disc over `middle`, for one pixel of ink. The less ink it has, the smaller the disc.
static void stamp(color *middle, int pitch, int ink, glyph_style style)
{
    for (int y = -style.rim; y <= style.rim; y++) {
        for (int x = -style.rim; x <= style.rim; x++) {
            double distance = sqrt(x * x + y * y);
            distance = style.square_rim ? floor(distance) : distance;
            double alpha = clamp((style.rim - distance) * 255 + ink, 0, 255);
            color *pixel = &middle[y * pitch + x];
            *pixel = alpha > pixel->a ? (color){ 255, 255, 255, (uint8_t)alpha } : *pixel;
        }
    }
}

static glyph_picture make_picture(glyph_store *store, glyph_style style, uint32_t codepoint)
{
    scratch_rewind(&store->space, (scratch_mark){ 0 });
    glyph_coverage ink = store->rasterizer->draw(store->face, codepoint, style.em, &store->space);
    if (ink.width == 0 || ink.height == 0) {
        return (glyph_picture){ .made = true };
    }
    int margin = style.rim + 1; // With a clear pixel, for smoothing to fade into.
    image *picture = scratch_new(assets_space(store->cache), image, 1);
    *picture = (image){ ink.width + 2 * margin, ink.height + 2 * margin };
    color *pixels =
        scratch_new(assets_space(store->cache), color, picture->width * picture->height);
    for (int y = 0; y < ink.height; y++) {
        for (int x = 0; x < ink.width; x++) {
            if (ink.alphas[y * ink.width + x]) {
                stamp(&pixels[(y + margin) * picture->width + x + margin], picture->width,
                      ink.alphas[y * ink.width + x], style);
            }
        }
    }
    picture->pixels = pixels;
    return (glyph_picture){ assets_store(store->cache, ASSET_IMAGE, "builtin:glyph", picture),
                            (int16_t)(ink.left - margin),
                            (int16_t)(ink.top - margin),
                            (uint16_t)picture->width,
                            (uint16_t)picture->height,
                            true };
}

static strike *find_strike(glyph_store *store, glyph_style style)
{
    strike **link = &store->strikes;
    while (*link && ((*link)->style.em != style.em || (*link)->style.rim != style.rim ||
                     (*link)->style.square_rim != style.square_rim)) {
        link = &(*link)->next;
    }
    strike *found = *link ? *link : scratch_new(assets_space(store->cache), strike, 1);
    // To the front, since the next glyph is most likely of the same text.
    *link = found->next;
    found->style = style;
    found->next = store->strikes;
    store->strikes = found;
    return found;
}

glyph_picture font_file_picture(const font_file *font, glyph_style style, uint32_t codepoint)
{
    glyph_store *store = font->glyphs;
    int index = font_metrics_glyph(&font->metrics, codepoint);
    glyph_picture **page = &find_strike(store, style)->pages[index / PAGE_SIZE_IN_GLYPHS];
    if (!*page) {
        *page = scratch_new(assets_space(store->cache), glyph_picture, PAGE_SIZE_IN_GLYPHS);
    }
    glyph_picture *picture = &(*page)[index % PAGE_SIZE_IN_GLYPHS];
    if (!picture->made) {
        bool was_busy = assets_set_busy(store->cache, true);
        *picture = make_picture(store, style, index ? codepoint : NO_CHARACTER);
        assets_set_busy(store->cache, was_busy);
    }
    return *picture;
}
