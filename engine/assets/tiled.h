// Tiled's maps, tilesets, templates and worlds. The XML forms are first put in the shape of the
// JSON ones, so one reader serves both.
#pragma once

#include "engine/assets/import.h"
#include "engine/core/map.h"

void tiled_read_map(importer *im, const value *root, level_map *out);
bool tiled_is_world(const value *root);
void tiled_read_world(importer *im, const value *root, level_map *out);
// As json_parse. `converted` says that the text is UTF-8 now, whatever it declares.
const value *tiled_parse_xml(file_data text, bool converted, const char *file, scratch *space,
                             diag *err);

// The rest is for the reader's own files.

typedef struct tiled_reader {
    importer *im;
    level_map *out;
    const value *classes;            // The project's "propertyTypes".
    int class_budget;                // How many more properties may be read.
    ARRAY(const level_tile *) tiles; // By gid. Templates' tilesets come after the map's.
    int map_tile_count;
    map template_gids; // By file, the numbers that each template's tileset was given.
    map object_ids;    // The ids that objects and layers have taken.
    int repeated_layer_ids;
    bool infinite;
    bool warned_of_gid, warned_of_text;
    double overhang;
} tiled_reader;

// tiled_properties.c

void tiled_find_classes(tiled_reader *r, const char *map_path);
// "class" or "type", whichever holds it. May be NULL.
const char *tiled_class_of(tiled_reader *r, const value *source);
// The defaults of a class, which may be NULL.
value tiled_class_defaults(tiled_reader *r, const char *class);
// Lays the "properties" of `source` over `base`.
value tiled_add_properties(tiled_reader *r, value base, const value *source);
value tiled_merge(tiled_reader *r, value base, const value *over);

// tiled_tilesets.c

// The image of a tileset, a tile or a layer; 0 if it has none.
asset_id tiled_image_of(tiled_reader *r, const value *source);
void tiled_add_tileset(tiled_reader *r, const value *entry, int first_gid);
// Converts a gid of the map's. One that names no tile is 0, with a warning.
uint32_t tiled_cell_of(tiled_reader *r, double gid, source_pos at);
// The same for one of a template's.
uint32_t tiled_template_cell(tiled_reader *r, const value *template, double gid, source_pos at);

// tiled_cells.c

level_grid *tiled_read_cells(tiled_reader *r, const value *layer);

// tiled_objects.c

void tiled_add_objects(tiled_reader *r, const value *layer, int parent);
// Gives a tile the shapes of an object group.
void tiled_read_tile_shapes(tiled_reader *r, const value *group, level_tile *out);
