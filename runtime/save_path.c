#include "runtime/save_path.h"

#include <stdlib.h>
#include <string.h>

#include "engine/assets/pack.h"

#if defined(_WIN32)
#define HOME "APPDATA"
#define DATA_IN_HOME ""
#elif defined(__APPLE__)
#define HOME "HOME"
#define DATA_IN_HOME "/Library/Application Support"
#else
#define HOME "HOME"
#define DATA_IN_HOME "/.local/share"
#endif

void save_path_name(const project *source, char name[SAVE_PATH_NAME_SIZE])
{
    const pack *packed = assets_pack(source->cache);
    char *root = source->id || packed ? NULL : realpath(assets_root(source->cache), NULL);
    snprintf(name, SAVE_PATH_NAME_SIZE, "%s",
             source->id        ? source->id
             : packed          ? packed->name
             : root && root[1] ? strrchr(root, '/') + 1
                               : "game");
    free(root);
}

bool save_path_find(const project *source, const char *asked, char folder[FILE_PATH_SIZE])
{
    if (asked) {
        return snprintf(folder, FILE_PATH_SIZE, "%s", asked) < FILE_PATH_SIZE;
    }
    char name[SAVE_PATH_NAME_SIZE];
    save_path_name(source, name);
    const char *data = getenv("XDG_DATA_HOME");
    bool in_home = !data || data[0] != '/' || !DATA_IN_HOME[0];
    const char *base = in_home ? getenv(HOME) : data;
    return base && base[0] &&
           snprintf(folder, FILE_PATH_SIZE, "%s%s/engine-run/%s", base, in_home ? DATA_IN_HOME : "",
                    name) < FILE_PATH_SIZE;
}
