// Small files in the formats of Tiled, LDtk and Aseprite, and games that show them.
#pragma once

#include "tests/support/studio.h"

#include "engine/assets/level.h"

// clang-format off
#define TILESET(more) "{'tilewidth':8,'tileheight':8,'image':'t.png'" more "}"
#define TILED_AS(orientation, more)                                                         \
    "{'orientation':'" orientation "','width':2,'height':2,'tilewidth':8,'tileheight':8," \
    "'tilesets':[{'firstgid':1,'source':'t.json'}]," more "}"
#define TILED_WITH(more, layers) TILED_AS("orthogonal", more "'layers':[" layers "]")
#define TILED(layers) TILED_WITH("", layers)
#define CELLS_WITH(more, name, data) \
    "{" more "'type':'tilelayer','name':'" name "','width':2,'height':2,'data':[" data "]}"
#define CELLS(name, data) CELLS_WITH("", name, data)
#define OBJECTS(name, objects) "{'type':'objectgroup','name':'" name "','objects':[" objects "]}"
#define PROPERTY(name, type, value) "{'name':'" name "','type':'" type "','value':" value "}"
#define TMX(inside)                                                                       \
    "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>\n" \
    "<tileset firstgid='1' source='t.json'/>\n" inside "</map>"

#define LDTK_WITH(more, definitions)                                                 \
    "{'jsonVersion':'1.5.3','defaultGridSize':8,'defs':{" definitions "'tilesets':[" \
    "{'uid':1,'relPath':'t.png','tileGridSize':8,'enumTags':[{'enumValueId':'Ice','tileIds':[2]}]," \
    "'customData':[{'tileId':2,'data':'cold'}]}]}," more "}"
#define LDTK(levels) LDTK_WITH("'levels':[" levels "]", "")
#define LEVEL_WITH(more, name, layers) \
    "{" more "'identifier':'" name "','iid':'" name "','pxWid':16,'pxHei':16,'layerInstances':[" layers "]}"
#define LEVEL(name, layers) LEVEL_WITH("", name, layers)
#define LAYER(name, type, more) \
    "{'__identifier':'" name "','__type':'" type "','__gridSize':8,'__cWid':2,'__cHei':2," more "}"
#define ENTITIES(entities) LAYER("Things", "Entities", "'layerDefUid':9,'entityInstances':[" entities "]")
#define LDTK_FIELD(name, type, value) "{'__identifier':'" name "','__type':'" type "','__value':" value "}"

// A frame of a sheet of t.png, which lasts for six ticks.
#define FRAME(x) \
    "{'frame':{'x':" x ",'y':0,'w':8,'h':8},'spriteSourceSize':{'x':0,'y':0,'w':8,'h':8},'duration':100}"
#define SHEET(meta) "{'frames':[" FRAME("0") "," FRAME("8") "," FRAME("16") "],'meta':{" meta "}}"
// clang-format on

// As "rrggbb", the four tiles of t.png, which are 8 pixels a side, and what is behind them.
#define RED "ff0000"
#define GREEN "00ff00"
#define BLUE "0000ff"
#define WHITE "ffffff"
#define BLACK "000000"

// Writes t.png, and t.json, its plain tileset. The red tile is a slope: it has only what is under
// the line from its bottom-left to the middle of its right side.
void mapping_begin(const fixture *f);
// In any kind of file, ' stands for ". A ^ is left out, and marks the place of a message.
void mapping_write(const fixture *f, const char *name, const char *text);
// "file:line:col" of the last ^.
const char *mapping_marked(void);
assets *mapping_cache(const fixture *f);
// Fails the test if it does not load.
const void *mapping_load(assets *cache, asset_kind kind, const char *path);

// A file with a ^ at its fault.
typedef struct mapping_case {
    const char *file, *text, *message;
    const char *loaded; // By default, the file.
} mapping_case;

void mapping_refuses(asset_kind kind, const mapping_case *cases, int count);
void mapping_warns(asset_kind kind, const mapping_case *cases, int count);

// A studio with those files, whose game has the component health, and the layer 'ground'.
studio *mapping_create(void);
// Writes m.json, unless `text` is NULL, and plays the entity `a`, a tilemap of it with `fields`.
void mapping_open(studio *s, const char *text, const char *fields);
// As studio_ask, but tables are written out, entities named, and numbers rounded. It also has
// object(id), layer(name), and hit(x, y), which is whether anything collides there.
const char *mapping_ask(studio *s, const char *expression);
// The colours at "x,y x,y" of the view, with spaces between.
const char *mapping_colors(studio *s, const char *points);

#define assert_map(s, expression, expected) \
    assert_string_equal(mapping_ask(s, expression), expected)
#define assert_colors(s, points, expected) assert_string_equal(mapping_colors(s, points), expected)
