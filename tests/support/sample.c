#include "tests/support/sample.h"

#include "engine/ecs/labels.h"
#include "runtime/pacer.h"

const char sample_text[] =
    "// The first level.\n"
    "{\n"
    "  'entities': [\n"
    "    {\n"
    "      'name': 'map',\n"
    "      'tilemap': {\n"
    "        'tileset': 'tiles.json',\n"
    "        'rows': [\n"
    "          '................',\n"
    "          '.........c......', // The prize.\n"
    "          '................',\n"
    "          '................',\n"
    "          '................',\n"
    "          '................',\n"
    "          '................',\n"
    "          '################'\n"
    "        ]\n"
    "      }\n"
    "    },\n"
    "    { 'name': 'hero', 'prefab': 'prefabs/hero.json', 'transform': { 'x': 24, 'y': 104 } },\n"
    "    /* Two of them. */\n"
    "    { 'name': 'left', 'prefab': 'prefabs/crate.json', 'transform': { 'x': 80, 'y': 40 } },\n"
    "    { 'name': 'right', 'prefab': 'prefabs/crate.json', 'transform': { 'x': 200, 'y': 56 } }\n"
    "  ]\n"
    "}\n";

fixture sample_create(void)
{
    static const char *const files[][2] = {
        { "game.json",
          "{'start': '" LEVEL "', 'gravity': [0, 900], 'view': {'width': 320, 'height': 180},"
          "'collision_layers': ['foe'], 'actions': {'right': ['key:Right']},"
          "'components': {'health': {'hp': 3, 'friend': null}}}" },
        { LEVEL, sample_text },
        { "tiles.json", "{'tile_size': 16, 'tiles': {'#': {'collision': 'solid'}, 'é': {}, 'c': "
                        "{'prefab': 'prefabs/coin.json'}}}" },
        { "prefabs/coin.json", "{ 'tags': ['coin'], 'sprite': { 'width': 8, 'height': 8 } }\n" },
        { "prefabs/crate.json", "{\n  'sprite': { 'color': '#a06030' },\n  'collider': {},\n"
                                "  'children': [{ 'name': 'lid', 'transform': { 'y': -10 }, "
                                "'sprite': { 'height': 4 } }]\n}\n" },
        { "prefabs/hero.json", "{ 'tags': ['player'], 'sprite': {}, 'collider': {}, 'character': "
                               "{}, 'scripts': ['hero.lua'] }\n" },
        { "hero.lua", "local Hero = { speed = 0, motto = 'on' }\n"
                      "function Hero:update() self.character.vx = self.speed end\nreturn Hero\n" },
        { "spin.lua", "return { turns = 1 }\n" },
    };
    fixture f = fixture_create();
    for (int i = 0; i < COUNT_OF(files); i++) {
        test_folder_write(&f.folder, files[i][0], files[i][1]);
    }
    return f;
}

workspace *sample_open(const fixture *f)
{
    char saves[FILE_PATH_SIZE];
    diag err;
    snprintf(saves, sizeof saves, "%s/.saves", f->folder.path);
    workspace *ws = workspace_open(f->folder.path, NULL, saves, &err);
    assert_ok(ws, &err);
    return ws;
}

spot sample_find(const workspace *ws, const char *name)
{
    entity e = labels_find(ws->view.w, name);
    if (!e) {
        fail_msg("there is no '%s' in:\n%s", name, ws->shown->text.bytes);
    }
    return entity_id(e);
}

spot sample_select(workspace *ws, const char *name)
{
    spot id = sample_find(ws, name);
    selection_set(ws, &id, 1);
    return id;
}

pose sample_pose(const workspace *ws, const char *name)
{
    return *transform_world(ws->view.w, preview_entity(&ws->view, sample_find(ws, name)));
}

const char *sample_read(const workspace *ws, const char *path)
{
    char full[FILE_PATH_SIZE];
    file_data file;
    diag err;
    return file_locate(ws->root, path, full, &err) && file_read(full, path, ws->memory, &file, &err)
               ? file.bytes
               : NULL;
}

void sample_wait(workspace *ws, double seconds)
{
    for (int64_t now = ws->next_look, end = now + (int64_t)(seconds * NANOSECONDS); now <= end;
         now += NANOSECONDS / 8) {
        workspace_attend(ws, now);
    }
    workspace_renew(ws);
}

void sample_check_text(const char *text, const char *part, bool wanted, const char *file, int line)
{
    char quoted[1024];
    snprintf(quoted, sizeof quoted, "%s", part);
    for (char *c = quoted; (c = strchr(c, '\''));) {
        *c = '"';
    }
    if (!text || (strstr(text, quoted) != NULL) != wanted) {
        print_error("%s %s in:\n%s\n", wanted ? "there is no" : "there should be no", quoted,
                    text ? text : "(no file)");
        _fail(file, line);
    }
}
