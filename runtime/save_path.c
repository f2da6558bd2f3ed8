#include "runtime/save_path.h"

#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define DATA_IN_HOME "/Library/Application Support"
#else
#define DATA_IN_HOME "/.local/share"
#endif

bool save_path_find(const project *source, const char *asked, char folder[FILE_PATH_SIZE])
{
    if (asked) {
        return snprintf(folder, FILE_PATH_SIZE, "%s", asked) < FILE_PATH_SIZE;
    }
    char name[256];
    char *root = realpath(assets_root(source->cache), NULL);
    snprintf(name, sizeof name, "%s", root && root[1] ? strrchr(root, '/') + 1 : "game");
    free(root);
    const char *data = getenv("XDG_DATA_HOME");
    bool in_home = !data || data[0] != '/';
    const char *base = in_home ? getenv("HOME") : data;
    return base && base[0] &&
           snprintf(folder, FILE_PATH_SIZE, "%s%s/engine-run/%s", base, in_home ? DATA_IN_HOME : "",
                    source->id ? source->id : name) < FILE_PATH_SIZE;
}
