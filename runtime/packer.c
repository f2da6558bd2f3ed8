#include "runtime/packer.h"

#include <string.h>
#ifdef ENGINE_HAS_ZLIB
#include <zlib.h>
#endif

#include "engine/media/image_decode.h"
#include "runtime/save_path.h"

// Besides what starts with a dot.
static const char *const leftovers[] = {
    "/tests",
    "*~",
    "#*#",
    "*.bak",
    "*.orig",
    "*.rej",
    "*.swp",
    "*.tmp",
    "*.actual.png",
    "*.tiled-session",
    "*.ldtk.backup*",
    "backups/*/*.ldtk*",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
};

// Whether the pattern takes up the start of `path`, as far as the end of a name.
static bool fits_from(const char *pattern, const char *path)
{
    for (; *pattern && *pattern != '*' && *pattern == *path; path++) {
        pattern++;
    }
    if (*pattern != '*') {
        return (!*pattern || strcmp(pattern, "/") == 0) &&
               (!*path || *path == '/' || path[-1] == '/');
    }
    for (pattern += strspn(pattern, "*"); !fits_from(pattern, path); path++) {
        if (!*path || *path == '/') {
            return false;
        }
    }
    return true;
}

bool packer_fits(const char *pattern, const char *path)
{
    const char *slash = strchr(pattern, '/');
    bool anywhere = !slash || !slash[1];
    pattern += *pattern == '/';
    for (const char *name = path; name && *pattern;
         name = anywhere && strchr(name, '/') ? strchr(name, '/') + 1 : NULL) {
        if (fits_from(pattern, name)) {
            return true;
        }
    }
    return false;
}

bool packer_leaves_out(const project *source, const char *path)
{
    bool found = false;
    for (int i = 0; i < COUNT_OF(leftovers); i++) {
        found |= packer_fits(leftovers[i], path);
    }
    for (int i = 0; source->unpacked && i < source->unpacked->count; i++) {
        found |= packer_fits(source->unpacked->items[i].text, path);
    }
    return found && strcmp(path, "game.json") != 0;
}

// A game may be packed into its own folder.
static bool is_shipped_game(const char *root, const char *path)
{
    char full[FILE_PATH_SIZE];
    const char *slash = strrchr(path, '/');
    snprintf(full, sizeof full, "%s/%s", root, path);
    if (pack_is_at(full)) {
        return true;
    }
    snprintf(full, sizeof full, "%s/%.*s/game.pack", root, slash ? (int)(slash - path) : 0, path);
    return slash && pack_is_at(full);
}

// The result is for file_free.
static bool squeeze(file_data data UNUSED, arena *memory UNUSED, file_data *out UNUSED, diag *err)
{
#ifdef ENGINE_HAS_ZLIB
    uLong room = compressBound(data.size), size = room;
    Bytef *bytes = arena_alloc(memory, room);
    bool ok =
        compress2(bytes, &size, (const Bytef *)data.bytes, data.size, Z_BEST_COMPRESSION) == Z_OK;
    *out = file_copy(memory, (file_data){ (const char *)bytes, ok ? size : 0 });
    arena_free(memory, bytes, room);
    return ok || diag_fail(err, NOWHERE, "the system has no memory to spare for compressing");
#else
    return diag_fail(
        err, NOWHERE,
        "packing needs zlib, which this build lacks: install zlib1g-dev, and build again");
#endif
}

static bool add_file(packing_job *job, const char *path, diag *err)
{
    arena *memory = job->out.memory;
    file_data file, squeezed;
    if (!assets_read_file(job->source->cache, path, memory, &file, err)) {
        return false;
    }
    const char *format = job->portable ? image_rare_format(file) : NULL;
    if (format) {
        return diag_fail(err, (source_pos){ path },
                         "a game for Windows or the web cannot decode %s: save it as PNG, or list "
                         "it in pack.exclude",
                         format);
    }
    if (!squeeze(file, memory, &squeezed, err)) {
        return false;
    }
    bool gains = squeezed.size < file.size - file.size / 32; // Sounds and images seldom do.
    pack_write_file(&job->out, path, gains ? PACKING_ZLIB : PACKING_NONE, file.size,
                    gains ? squeezed : file);
    file_free(memory, &squeezed);
    file_free(memory, &file);
    job->files++;
    return job->out.size <= PACK_SIZE_LIMIT ||
           diag_fail(err, (source_pos){ path },
                     "with this file the pack is past the limit of %d MB", PACK_SIZE_LIMIT >> 20);
}

bool packer_run(packing_job *job, diag *err)
{
    assets *cache = job->source->cache;
    char name[SAVE_PATH_NAME_SIZE];
    save_path_name(job->source, name);
    pack_write_start(&job->out,
                     job->source->id            ? ""
                     : file_path_is_valid(name) ? name
                                                : "game",
                     job->notices);
    int count;
    const char **paths = assets_list(cache, assets_space(cache), &count);
    for (int i = 0; i < count; i++) {
        if (!packer_leaves_out(job->source, paths[i]) &&
            !is_shipped_game(assets_root(cache), paths[i]) && !add_file(job, paths[i], err)) {
            return false;
        }
    }
    pack_write_end(&job->out);
    return true;
}
