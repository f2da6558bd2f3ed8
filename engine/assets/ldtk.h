// LDtk's projects.
#pragma once

#include "engine/assets/import.h"
#include "engine/core/map.h"

// `name` is that of a level, of a world, or both with a '/' between. With none, it is the project's
// only level, or else its first world.
void ldtk_read(importer *im, const value *project, const char *name, level_map *out);

// The rest is for the reader's own files.

typedef struct ldtk_reader {
    importer *im;
    const value *project;
    const value *world;  // The project itself, unless it has several.
    const value *source; // The level.
    map palettes;        // Of the tilesets, by uid.
    map entity_ids;      // Of this level's.
} ldtk_reader;

// The one of the project's "tilesets", "layers" or "entities" that has this uid, or NULL.
const value *ldtk_find_definition(const ldtk_reader *r, const char *kind, const value *uid);
// Of a tileset; 0 if it has none that can be shown.
asset_id ldtk_image_of(ldtk_reader *r, const value *uid, source_pos at);
// The path that names the level with this "iid" or "uid", and that level. NULL if there is none.
const char *ldtk_find_level(const ldtk_reader *r, const char *key, const value *id,
                            const value **found);

// ldtk_tiles.c
level_grid *ldtk_read_grid(ldtk_reader *r, const value *layer, const value *definition);

// ldtk_entities.c
// `cell` is the size of the cells that points are counted in.
value ldtk_read_fields(ldtk_reader *r, const value *holder, double cell, vec2 offset);
void ldtk_add_entities(ldtk_reader *r, const value *layer, int parent);
