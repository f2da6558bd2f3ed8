#include "runtime/gui/file_menu.h"

#include <string.h>
#include <strings.h>

#include "runtime/file_kinds.h"

static bool ends_in(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool suits(const project *source, const char *path, const char *section, asset_kind kind)
{
    static const file_kind kinds[ASSET_KIND_COUNT] = {
        [ASSET_IMAGE] = FILE_IMAGE,     [ASSET_SOUND] = FILE_SOUND, [ASSET_SHEET] = FILE_SHEET,
        [ASSET_TILESET] = FILE_TILESET, [ASSET_LEVEL] = FILE_MAP,
    };
    if (kinds[kind]) {
        return file_kind_of(source, path) == kinds[kind];
    }
    if (kind == ASSET_FONT) {
        return ends_in(path, ".ttf") || ends_in(path, ".otf");
    }
    // The cache has both a shader and a state machine as plain text.
    return strcmp(section, "shader") == 0 ? ends_in(path, ".glsl") || ends_in(path, ".frag")
                                          : ends_in(path, ".lua");
}

void file_menu_fill(file_menu *menu, const project *source, const char *section, const field *f)
{
    scratch_rewind(&menu->space, (scratch_mark){ 0 });
    menu->count = 0;
    // A running game reloads whatever its cache has read, so the files are read into another.
    project probe = *source;
    probe.cache = assets_create(
        &(assets_desc){ assets_root(source->cache), .packed = assets_pack(source->cache) });
    if (!probe.cache) {
        return;
    }
    int count;
    menu->paths = assets_list(probe.cache, &menu->space, &count);
    for (int i = 0; i < count; i++) {
        const char *path = menu->paths[i];
        if (strncmp(path, "tests/", 6) != 0 && suits(&probe, path, section, f->asset)) {
            menu->paths[menu->count++] = path;
        }
    }
    assets_destroy(probe.cache);
}
