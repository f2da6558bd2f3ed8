// One frame's picture, as quads in the order that they are painted. Everything that is seen becomes
// quads here, and this list is all that a renderer reads. Coordinates are pixels of the view.
#pragma once

#include "engine/assets/assets.h"
#include "engine/core/array.h"
#include "engine/graphics/light.h"

// Quads past this many are left out, which holds a list and its sorting to about 500 MB.
enum { DRAW_LIST_LIMIT = 1 << 21 };
// No corner in a list lies further than this from the view's origin.
enum { DRAW_LIST_REACH = 1 << 20 };

typedef enum blend_mode { BLEND_ALPHA, BLEND_ADD, BLEND_MULTIPLY } blend_mode;

// By blend_mode. Ends with NULL.
extern const char *const blend_mode_names[];

// Whole pixels of an image. `right` and `bottom` are just outside it.
typedef struct texel_box {
    uint16_t left, top, right, bottom;
} texel_box;

// What a quad is filled with.
typedef struct paint {
    texel_box source; // Inside the image and not empty. Nothing outside it is ever sampled.
    asset_id image;   // 0 is plain colour, and needs no source.
    color tint;
    uint8_t blend;     // A blend_mode.
    bool crisp;        // Never smoothed, whatever the view's filter.
    uint16_t material; // One more than its place in the list's; 0 is neither lit nor shaded.
} paint;

typedef struct draw_point {
    float x, y;
} draw_point;

// The corners show the source's top-left, top-right, bottom-right and bottom-left, so their order
// flips and turns it; with more than one texel they form a parallelogram. A quad covers the pixels
// whose centres lie in the triangles 0 1 2 and 0 2 3, so a repeated corner makes it a triangle.
typedef struct draw_quad {
    draw_point corners[4];
    paint paint;
} draw_quad;

// From here to the list itself, all is for GL alone.

typedef struct material {
    bool lit;              // By the last PASS_LIGHT.
    asset_id shader;       // 0 is none.
    const value *uniforms; // The simulation's own, so they last until its next tick.
    double seconds;
} material;

// An occluder, or something emissive. It may lie outside the view, within the lighting's margin.
typedef struct light_quad {
    draw_quad quad;
    float intensity; // Of an emissive one.
    bool solid;      // It is an occluder too, and so shines from its surface.
} light_quad;

typedef struct lamp {
    vec2 center;
    double radius, intensity;
    color color;
} lamp;

typedef struct light_pass {
    lighting settings;
    vec2 corner; // Of the view, in the world at this zoom.
    double zoom;
    double thinnest; // The smallest of the tiles that occlude; 0 if none does.
    int first_quad, first_emissive, end_quad; // In `light_quads`: the occluders come first.
    int first_lamp, end_lamp;
} light_pass;

typedef enum pass_kind { PASS_LIGHT, PASS_BLOOM, PASS_SHADER } pass_kind;

// Work on the whole view, between two quads.
typedef struct view_pass {
    pass_kind kind;
    int before; // The number of quads that are painted first.
    union {
        light_pass light;
        bloom glow;
        material effect;
    };
} view_pass;

// Set `memory`, the size and `pixel_art`, and zero the rest. Memory is kept from frame to frame.
typedef struct draw_list {
    arena *memory;     // The presentation's, not the simulation's.
    int width, height; // Of the view.
    bool pixel_art;    // Whether what is drawn snaps to whole pixels.
    color clear;       // Under everything. Opaque, except for a picture that is saved.
    ARRAY(draw_quad) quads;
    ARRAY(material) materials;
    ARRAY(view_pass) passes;
    ARRAY(light_quad) light_quads;
    ARRAY(lamp) lamps;
    scratch space;  // For the work of one shape.
    double density; // Pixels painted across one of the view, for sharp text. 0 counts as 1.
} draw_list;

static inline bool draw_list_needs_gl(const draw_list *list)
{
    return list->materials.count > 0 || list->passes.count > 0;
}

// Starts a frame: no quads, on black.
void draw_list_reset(draw_list *list);
void draw_list_free(draw_list *list);

// Appends a quad, unless it is out of view or not finite. One beyond the reach is cut down.
void draw_list_add(draw_list *list, const vec2 corners[4], const paint *fill);

// As draw_list_add, for a box from the source's top-left corner to its bottom-right, with no side
// longer than half the reach. The caller fills in the paint; NULL means that it was left out.
static inline paint *draw_list_add_upright(draw_list *list, vec2 from, vec2 to)
{
    if (max_of(from.x, to.x) <= 0 || max_of(from.y, to.y) <= 0 ||
        min_of(from.x, to.x) >= list->width || min_of(from.y, to.y) >= list->height ||
        list->quads.count == DRAW_LIST_LIMIT) {
        return NULL;
    }
    draw_quad *quad = array_add(list->memory, &list->quads);
    quad->corners[0].x = quad->corners[3].x = (float)from.x;
    quad->corners[0].y = quad->corners[1].y = (float)from.y;
    quad->corners[1].x = quad->corners[2].x = (float)to.x;
    quad->corners[2].y = quad->corners[3].y = (float)to.y;
    return &quad->paint;
}

// Covers the view. An opaque colour replaces all that was drawn, and becomes the clear colour.
void draw_list_cover(draw_list *list, color shade);
