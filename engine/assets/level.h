// A map from Tiled or a level from LDtk, in one form. Its places are in pixels from the top-left of
// the first cell's box. Nothing checks it after its importer, which must keep to what is said here.
#pragma once

#include "engine/assets/assets.h"
#include "engine/assets/cell_layout.h"
#include "engine/core/outline.h"

enum { LEVEL_CELL_LIMIT = 64000000, LEVEL_TILE_LIMIT = 1 << 20 };

// A cell is a tile's number, or 0, shifted up past these. The swap of x and y comes first. On a
// hexagonal map that bit turns the tile by 60 degrees instead, and the last by 120.
enum { CELL_TURN = 1, CELL_SWAP = 2, CELL_FLIP_Y = 4, CELL_FLIP_X = 8, CELL_SHIFT = 4 };

typedef struct level_outline {
    const vec2 *points;
    int count;
} level_outline;

typedef struct level_frame {
    const struct level_tile *tile;
    double seconds; // 0 stops the animation here.
} level_frame;

typedef struct level_tile {
    asset_id image; // Without one it is a square of `shade`.
    color shade;
    rect source; // It gives the size, even with no image.
    vec2 offset;
    vec2 anchor; // Of an object that shows it, from 0 to 1.
    bool fills_cell, keeps_aspect;

    const char *class; // May be NULL.
    value tags, properties;
    const level_frame *frames;
    int frame_count;

    // From the top-left of its picture. The pieces are the outlines, made convex.
    const level_outline *outlines;
    const outline_piece *pieces;
    int outline_count, piece_count;
    double friction, restitution, surface_speed;
} level_tile;

// What the numbers in cells stand for.
typedef struct level_palette {
    const level_tile **tiles; // By number; NULL where there is none.
    int count;
    double overhang; // The furthest that a picture or a shape may lie outside its cell's box.
} level_palette;

// A tile that LDtk has laid. Several may share a cell, and they need not lie on the grid.
typedef struct level_stamp {
    vec2 place;
    const level_tile *tile;
    float alpha;
    uint8_t flips;
} level_stamp;

typedef struct level_grid {
    cell_layout layout;
    int first_col, first_row, width, height;
    const uint32_t *cells;        // Each is 0, or has the number of a tile in the palette.
    const level_palette *palette; // Never NULL, though it may be empty.

    // If it has these, they are what a cell shows until it is changed.
    const level_stamp *stamps; // In the order of painting.
    const int *stamp_order;    // Their indices, cell by cell.
    const int *stamp_starts;   // Where those of each cell begin in that, and then its end.
    double stamp_overhang;
    bool has_values; // Its cells are values of an IntGrid, and not tiles.
} level_grid;

typedef enum level_item_kind {
    ITEM_GROUP,
    ITEM_TILES,
    ITEM_OBJECTS,
    ITEM_IMAGE,
    ITEM_BACKGROUND,
    ITEM_MAP, // A level of a world.
    ITEM_OBJECT,
} level_item_kind;

// In the order of the choices of map_object.shape.
typedef enum level_shape {
    OBJECT_NONE,
    OBJECT_POINT,
    OBJECT_RECTANGLE,
    OBJECT_ELLIPSE,
    OBJECT_CAPSULE,
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
    OBJECT_TILE,
    OBJECT_TEXT,
} level_shape;

// In the order of the choices of tilemap.blend.
typedef enum level_blend { LEVEL_BLEND_ALPHA, LEVEL_BLEND_ADD, LEVEL_BLEND_MULTIPLY } level_blend;

typedef struct level_picture {
    asset_id image;
    rect source, place;
    bool flip_x, flip_y, repeat_x, repeat_y;
    int animated_tile; // Its number, or 0.
} level_picture;

typedef struct level_text {
    const char *words;
    color shade;
    double size;
    vec2 align; // From 0 to 1.
    bool wraps;
} level_text;

// A layer or an object. In its properties, colours and paths are in the engine's form, and another
// object is {"$entity": {"object": ID}}.
typedef struct level_item {
    level_item_kind kind;
    source_pos at;
    const char *id;           // Never NULL, unique in the level, and the same after an edit.
    const char *name, *class; // May be NULL.
    value tags, properties;
    int parent; // An earlier item, or -1. An object always has one: its layer.

    vec2 position; // In its parent. Of an object's centre, or else of the origin of its points.
    double rotation, scale, alpha;
    bool visible;
    // Those of its groups are included in these.
    color tint;
    vec2 parallax;
    level_blend blend;

    const level_grid *grid;
    const char *path; // Of a level of a world.
    level_picture picture;
    level_shape shape;
    vec2 size;
    level_outline points; // Of a polygon or a polyline.
    // What it collides as, unless that is just a box, a circle or a capsule of its size.
    const level_outline *outlines;
    int outline_count;
    level_text text;
} level_item;

typedef struct level_map {
    cell_layout layout;
    int first_col, first_row, width, height;
    rect canvas; // What its editor exports as its picture.
    vec2 parallax_origin;
    value properties, neighbours;
    const level_palette *palette; // Of a Tiled map: all its tiles. Else NULL.
    const level_item *items;      // In the order of painting, each before its children.
    int item_count;
} level_map;

static inline const level_map *assets_level(const assets *cache, asset_id id)
{
    return assets_get(cache, id, ASSET_LEVEL);
}

// NULL if the cell is empty.
static inline const level_tile *level_tile_of(const level_palette *palette, uint32_t cell)
{
    return cell >> CELL_SHIFT < (uint32_t)palette->count ? palette->tiles[cell >> CELL_SHIFT]
                                                         : NULL;
}

// NULL if it has none.
const level_item *level_find_item(const level_map *source, const char *id);
// The tile whose picture stands for this one, `seconds` into the scene.
const level_tile *level_tile_frame(const level_tile *kind, double seconds);

// What its picture is scaled by, to fill a box of this size.
vec2 level_tile_scale(const level_tile *kind, vec2 box);
// The angle that the flips of a hexagonal map's cell stand for.
double level_hexagon_turn(uint32_t flips);

// Takes a point from the top-left of a tile's picture to the map.
typedef struct tile_placing {
    vec2 origin, across, down;
} tile_placing;

tile_placing level_place_tile(const cell_layout *layout, const level_tile *kind, uint32_t flips,
                              vec2 corner);

static inline vec2 tile_placing_apply(const tile_placing *placing, vec2 point)
{
    return vec2_along(vec2_along(placing->origin, placing->across, point.x), placing->down,
                      point.y);
}

// What follows the '#' in a path to one of LDtk's levels or worlds; else NULL.
const char *level_name_in(const char *path);
// For the cache. `path` is a file's, and for LDtk may go on with '#' and a level or a world.
const level_map *level_load(assets *cache, const char *path, diag *err);
// Whether a JSON file holds a map, a tileset, a template, a world or a project of an editor's.
bool level_is_foreign(const value *root);
// Whether it is one of those that level_load takes.
bool level_is_map(const value *root);
