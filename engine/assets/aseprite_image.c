// An .aseprite file is a header and then frames, each a list of chunks. All is little-endian.
#include "engine/assets/aseprite.h"

#include "engine/assets/peek.h"
#include "engine/assets/unpack.h"
#include "engine/core/array.h"

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6, DEEPEST_GROUP = 64 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_PALETTE = 0x2019
};
// Flags of the header, which say whose opacity counts.
enum { LAYERS_FADE = 1, GROUPS_FADE = 2 };
// No zlib stream grows by more.
enum { GREATEST_PACKING = 1032 };
enum {
    KIND_GROUP = 1,
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64,
    CEL_RAW = 0,
    CEL_COMPRESSED = 2
};

typedef struct layer {
    bool shown, background;
    int opacity;
    const char *obstacle; // What keeps it from being drawn here, if anything.
} layer;

typedef struct painting {
    arena *memory;
    image out;
    int depth; // Bytes in a pixel.
    int clear_index;
    color palette[256];
    bool has_palette;
    ARRAY(layer) layers;
    layer last[DEEPEST_GROUP]; // The last layer at each level.
} painting;

static color color_at(file_data chunk, size_t offset, bool has_alpha)
{
    return (color){ peek_byte(chunk, offset), peek_byte(chunk, offset + 1),
                    peek_byte(chunk, offset + 2), has_alpha ? peek_byte(chunk, offset + 3) : 255 };
}

bool aseprite_is_image(file_data file)
{
    return peek_little(file, 4, 2) == 0xa5e0 && peek_little(file, HEADER_SIZE + 4, 2) == 0xf1fa;
}

static void read_palette(painting *p, file_data chunk)
{
    size_t at = 20;
    for (uint32_t i = peek_little(chunk, 4, 4); i <= peek_little(chunk, 8, 4) && i < 256; i++) {
        p->palette[i] = color_at(chunk, at + 2, true);
        bool named = peek_little(chunk, at, 2) & 1;
        at += 6 + (named ? 2 + peek_little(chunk, at + 6, 2) : 0);
    }
    p->has_palette = true;
}

static void read_old_palette(painting *p, file_data chunk)
{
    size_t at = 2;
    for (uint32_t packets = peek_little(chunk, 0, 2), index = 0; packets > 0; packets--) {
        uint32_t count = peek_byte(chunk, at + 1);
        index += peek_byte(chunk, at);
        at += 2;
        for (count = count ? count : 256; count > 0 && index < 256; count--, at += 3) {
            p->palette[index++] = color_at(chunk, at, false);
        }
    }
}

static void read_layer(painting *p, file_data chunk, uint32_t header_flags)
{
    uint32_t flags = peek_little(chunk, 0, 2),
             level = (uint32_t)min_of(peek_little(chunk, 4, 2), DEEPEST_GROUP - 1);
    bool group = peek_little(chunk, 2, 2) == KIND_GROUP;
    layer own = level > 0 ? p->last[level - 1] : (layer){ .shown = true };
    own.shown &= (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE;
    own.background = flags & LAYER_BACKGROUND;
    own.opacity = header_flags & (group ? GROUPS_FADE : LAYERS_FADE) ? peek_byte(chunk, 12) : 255;
    if (peek_little(chunk, 10, 2) != 0 && (!group || header_flags & GROUPS_FADE)) {
        own.obstacle = "layer with a blend mode";
    } else if (group && own.opacity < 255) {
        own.obstacle = "group with an opacity";
    }
    p->last[level] = own;
    array_push(p->memory, &p->layers, own);
}

static color shade_of(const painting *p, const layer *owner, const uint8_t *pixel)
{
    if (p->depth == 1) {
        return *pixel == p->clear_index && !owner->background ? (color){ 0 } : p->palette[*pixel];
    }
    return p->depth == 2 ? (color){ pixel[0], pixel[0], pixel[0], pixel[1] }
                         : (color){ pixel[0], pixel[1], pixel[2], pixel[3] };
}

static color lay_over(color under, color over, double opacity)
{
    double top = over.a / 255.0 * opacity, all = top + under.a / 255.0 * (1 - top);
    double share = all > 0 ? top / all : 0;
    return (color){ (uint8_t)(lerp(under.r, over.r, share) + 0.5),
                    (uint8_t)(lerp(under.g, over.g, share) + 0.5),
                    (uint8_t)(lerp(under.b, over.b, share) + 0.5), (uint8_t)(all * 255 + 0.5) };
}

static bool paint_cel(painting *p, file_data chunk, diag *err)
{
    uint32_t index = peek_little(chunk, 0, 2), kind = peek_little(chunk, 7, 2);
    int width = (int)peek_little(chunk, 16, 2), height = (int)peek_little(chunk, 18, 2);
    size_t size = (size_t)width * (size_t)height * (size_t)p->depth;
    if (index >= (uint32_t)p->layers.count || chunk.size < 20 || width > IMAGE_MAX_SIDE ||
        height > IMAGE_MAX_SIDE || size / GREATEST_PACKING > chunk.size) {
        return diag_fail(err, NOWHERE, "this Aseprite file is damaged");
    }
    const layer *owner = &p->layers.items[index];
    if (!owner->shown) {
        return true;
    }
    const char *obstacle = kind != CEL_RAW && kind != CEL_COMPRESSED ? "tilemap layer"
                           : peek_little(chunk, 9, 2) != 0           ? "cel with a z-index"
                                                                     : owner->obstacle;
    if (obstacle) {
        return diag_fail(err, NOWHERE,
                         "it has a %s, which only Aseprite can draw: export it as a PNG", obstacle);
    }
    uint8_t *pixels = arena_resize(p->memory, NULL, 0, size + 1);
    bool ok = unpack(kind == CEL_RAW ? PACKING_NONE : PACKING_ZLIB,
                     (const uint8_t *)chunk.bytes + 20, chunk.size - 20, pixels, size, err);
    int left = (int16_t)peek_little(chunk, 2, 2), top = (int16_t)peek_little(chunk, 4, 2);
    double opacity = owner->opacity * peek_byte(chunk, 6) / (255.0 * 255);
    for (int i = 0; ok && i < width * height; i++) {
        int x = left + i % width, y = top + i / width;
        if (x >= 0 && y >= 0 && x < p->out.width && y < p->out.height) {
            color *under = (color *)&p->out.pixels[y * p->out.width + x];
            *under = lay_over(*under, shade_of(p, owner, pixels + (size_t)i * (size_t)p->depth),
                              opacity);
        }
    }
    arena_free(p->memory, pixels, size + 1);
    return ok;
}

static bool paint_frame(painting *p, file_data file, diag *err)
{
    size_t end = HEADER_SIZE + (size_t)peek_little(file, HEADER_SIZE, 4);
    bool ok = true;
    for (size_t at = HEADER_SIZE + FRAME_HEADER_SIZE, size; ok && at < end; at += size) {
        size = peek_little(file, at, 4);
        if (size < CHUNK_HEADER_SIZE || (uint64_t)at + size > file.size) {
            return diag_fail(err, NOWHERE, "this Aseprite file is cut short or damaged");
        }
        file_data chunk = { file.bytes + at + CHUNK_HEADER_SIZE, size - CHUNK_HEADER_SIZE };
        uint32_t kind = peek_little(file, at + 4, 2);
        if (kind == CHUNK_PALETTE) {
            read_palette(p, chunk);
        } else if (kind == CHUNK_OLD_PALETTE && !p->has_palette) {
            read_old_palette(p, chunk);
        } else if (kind == CHUNK_LAYER) {
            read_layer(p, chunk, peek_little(file, 14, 4));
        } else if (kind == CHUNK_CEL) {
            ok = paint_cel(p, chunk, err);
        }
    }
    return ok;
}

bool aseprite_decode(file_data file, arena *memory, image *out, diag *err)
{
    painting p = { memory,
                   { (int)peek_little(file, 8, 2), (int)peek_little(file, 10, 2) },
                   (int)peek_little(file, 12, 2) / 8,
                   peek_byte(file, 28) };
    if (p.out.width > IMAGE_MAX_SIDE || p.out.height > IMAGE_MAX_SIDE) {
        return diag_fail(err, NOWHERE, "it is %d by %d pixels, past the limit of %d a side",
                         p.out.width, p.out.height, IMAGE_MAX_SIDE);
    }
    if (p.out.width == 0 || p.out.height == 0 || (p.depth != 1 && p.depth != 2 && p.depth != 4)) {
        return diag_fail(err, NOWHERE, "this Aseprite file is damaged");
    }
    size_t size = sizeof(color) * (size_t)p.out.width * (size_t)p.out.height;
    p.out.pixels = arena_alloc(memory, size);
    bool ok = paint_frame(&p, file, err);
    array_free(memory, &p.layers);
    if (!ok) {
        arena_free(memory, (color *)p.out.pixels, size);
    }
    *out = ok ? p.out : (image){ 0 };
    return ok;
}
