// The plain tables that the engine hands to scripts, declared for the type stubs.
#include "bindings/bind.h"

#define RECORD(name, doc, ...) \
    (&(const api_module){ (name), (doc), (const api_function[]){ __VA_ARGS__, { 0 } } })

const api_module *const record_modules[] = {
    RECORD("Tile", "What a cell of a tilemap holds.",
           { "char: string?", NULL, "Its character in the tileset; an imported map has none." },
           { "collision: \"none\"|\"solid\"|\"one_way\"|\"slope\"|\"trigger\"", NULL,
             "How it collides." },
           { "tags: string[]", NULL, "From the tileset." },
           { "number: integer?", NULL, "Its number, in an imported map." },
           { "class: string?", NULL, "Its class, in an imported map." },
           { "properties: table?", NULL, "Its custom properties, in an imported map." },
           { "flip_x: boolean?", NULL, "Whether the cell is mirrored." },
           { "flip_y: boolean?", NULL, "Whether the cell is turned over." },
           { "flip_diagonal: boolean?", NULL, "Whether the cell's x and y are swapped." },
           { "has_tag(tag: string): boolean", tile_has_tag, "Whether `tags` holds it." }),
    RECORD("Contact", "Where and how two shapes met.", { "x: number", NULL, "In the world." },
           { "y: number", NULL, "In the world." },
           { "normal_x: number", NULL, "Points at `self`." },
           { "normal_y: number", NULL, "Points at `self`." },
           { "vx: number", NULL, "Of `self` relative to the other, before the impact." },
           { "vy: number", NULL, "Of `self` relative to the other, before the impact." },
           { "impulse: number", NULL, "The momentum that a dynamic body took." },
           { "tile: Tile?", NULL, "The tile that was met, if it was one." },
           { "col: integer", NULL, "Of that tile; nil without one." },
           { "row: integer", NULL, "Of that tile; nil without one." }),
    RECORD("Hit", "What a ray or a cast ran into.",
           { "entity: Entity", NULL, "Whose collider or tilemap it is." },
           { "x: number", NULL, "In the world." }, { "y: number", NULL, "In the world." },
           { "normal_x: number", NULL, "Points out of the surface." },
           { "normal_y: number", NULL, "Points out of the surface." },
           { "distance: number", NULL, "From the start, in pixels." },
           { "tile: Tile?", NULL, "The tile that was hit, if it was one." },
           { "col: integer", NULL, "Of that tile; nil without one." },
           { "row: integer", NULL, "Of that tile; nil without one." }),
    NULL,
};
