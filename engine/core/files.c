#include "engine/core/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/array.h"
#include "engine/core/hash.h"
#include "engine/core/sort.h"

enum { NAME_SIZE = 256, LONGEST_GAME_PATH = 400, DEEPEST_LISTING = 16 };

static bool join(char full[FILE_PATH_SIZE], const char *folder, const char *name)
{
    return snprintf(full, FILE_PATH_SIZE, "%s/%s", folder, name) < FILE_PATH_SIZE;
}

// Why `path` is no way to name a game's file, or NULL.
static const char *path_flaw(const char *path)
{
    if (!path[0]) {
        return "it is empty";
    }
    if (strlen(path) > LONGEST_GAME_PATH) {
        return "it is too long";
    }
    if (strchr(path, '\\')) {
        return "write / between folders";
    }
    if (path[0] == '/' || strchr(path, ':')) {
        return "paths start at the game's folder, as in 'assets/hero.png'";
    }
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") >= length) {
            return length == 2 ? "paths start at the game's folder, and cannot use '..'"
                               : "leave out './' and any doubled or final '/'";
        }
        part += length;
        if (!*part) {
            return NULL;
        }
    }
}

bool file_path_is_valid(const char *path)
{
    return !path_flaw(path);
}

#if defined(__APPLE__)
#define NANOSECONDS_OF(status, time) (status).st_##time##timespec.tv_nsec
#elif defined(_WIN32)
#define NANOSECONDS_OF(status, time) 0
#else
#define NANOSECONDS_OF(status, time) (status).st_##time##tim.tv_nsec
#endif

file_stamp file_stamp_of(const char *root, const char *path)
{
    char full[FILE_PATH_SIZE];
    struct stat status;
    if (!join(full, root, path) || stat(full, &status) != 0) {
        return 0;
    }
    const int64_t parts[] = {
        (int64_t)status.st_ino,    status.st_size,  status.st_mtime,
        NANOSECONDS_OF(status, m), status.st_ctime, NANOSECONDS_OF(status, c)
    };
    return hash_bytes(HASH_START, parts, sizeof parts) | 1;
}

static void each_on_disk(const void *root, const char *folder, file_visitor *visit, void *context)
{
    char full[FILE_PATH_SIZE];
    DIR *listing = join(full, root, folder) ? opendir(full) : NULL;
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));) {
            visit(context, entry->d_name);
        }
        closedir(listing);
    }
}

file_tree file_tree_on_disk(const char *root)
{
    return (file_tree){ root, each_on_disk };
}

typedef struct name_search {
    suggestion near;
    bool found;
    char nearest[NAME_SIZE];
} name_search;

static void compare_name(void *context, const char *name)
{
    name_search *search = context;
    search->found |= strcmp(name, search->near.wrong) == 0;
}

static void offer_name(void *context, const char *name)
{
    name_search *search = context;
    if (name[0] != '.') {
        suggestion_offer(&search->near, name);
    }
    if (search->near.best == name) { // It does not last.
        snprintf(search->nearest, NAME_SIZE, "%s", name);
        search->near.best = search->nearest;
    }
}

bool file_check_path(file_tree tree, const char *path, diag *err)
{
    const char *flaw = path_flaw(path);
    if (flaw) {
        return diag_fail(err, NOWHERE, "'%.200s' is not a valid path: %s", path, flaw);
    }
    for (const char *part = path; *part; part += *part == '/') {
        int before = (int)(part - path);
        int length = (int)strcspn(part, "/");
        char folder[LONGEST_GAME_PATH + 1], name[LONGEST_GAME_PATH + 1];
        snprintf(folder, sizeof folder, "%.*s", before, path);
        snprintf(name, sizeof name, "%.*s", length, part);
        part += length;
        name_search search = { { .wrong = name } };
        tree.each(tree.context, folder, compare_name, &search);
        if (search.found) {
            continue;
        }
        tree.each(tree.context, folder, offer_name, &search);
        diag_set(err, NOWHERE, "there is no file '%s'", path);
        if (search.nearest[0]) {
            diag_append(err, " (%sdid you mean '%s%s%s'?)",
                        strcasecmp(search.nearest, name) == 0 ? "letter case matters: " : "",
                        folder, search.nearest, part);
        }
        return false;
    }
    return true;
}

static bool stays_inside(const char *root, const char *full)
{
    char *real_root = realpath(root, NULL);
    char *real = realpath(full, NULL);
    size_t length = real_root ? strlen(real_root) : 0;
    bool inside = real && length && strncmp(real, real_root, length) == 0 && real[length] == '/';
    free(real_root);
    free(real);
    return inside;
}

bool file_locate(const char *root, const char *path, char full[FILE_PATH_SIZE], diag *err)
{
    return file_check_path(file_tree_on_disk(root), path, err) &&
           ((join(full, root, path) && stays_inside(root, full)) ||
            diag_fail(err, NOWHERE, "'%s' is a link to nothing inside the game's folder", path));
}

bool file_locate_anywhere(const char *root, const char *path, char full[FILE_PATH_SIZE], diag *err)
{
    bool fits = path[0] == '/' ? join(full, "", path + 1) : join(full, root, path);
    return (fits && access(full, F_OK) == 0) ||
           diag_fail(err, NOWHERE, "there is no file '%s'", path);
}

bool file_path_follow(const char *from, const char *written, char out[FILE_PATH_SIZE])
{
    char whole[FILE_PATH_SIZE];
    bool rooted = written[0] == '/' || written[0] == '\\' || (written[0] && written[1] == ':');
    const char *slash = rooted ? NULL : strrchr(from, '/');
    out[0] = '\0';
    if (snprintf(whole, sizeof whole, "%.*s%s", slash ? (int)(slash - from) + 1 : 0, from,
                 written) >= FILE_PATH_SIZE - 1) {
        return false;
    }
    size_t start = whole[0] == '/' || whole[0] == '\\', length = start, floor = start;
    out[0] = '/';
    for (const char *part = whole; *(part += strspn(part, "/\\"));) {
        size_t size = strcspn(part, "/\\"), dots = strspn(part, ".") == size ? size : 0;
        if (dots == 2 && length > floor) {
            while (--length > floor && out[length - 1] != '/') {
            }
        } else if (dots != 1) {
            memcpy(out + length, part, size);
            length += size;
            out[length++] = '/';
            floor = dots == 2 ? length : floor;
        }
        part += size;
    }
    out[length > start ? length - 1 : length] = '\0';
    return true;
}

bool file_path_leaves(const char *path)
{
    return path[0] == '/' || strncmp(path, "../", 3) == 0 || strchr(path, ':');
}

static bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) > strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

typedef struct suffix_search {
    const char *folder, *suffix;
    char *first;
} suffix_search;

static void compare_suffix(void *context, const char *name)
{
    const suffix_search *search = context;
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", search->folder, name);
    if (name[0] != '.' && ends_with(path, search->suffix) &&
        (!search->first[0] || strcmp(path, search->first) < 0)) {
        memcpy(search->first, path, strlen(path) + 1);
    }
}

bool file_find_above(file_tree tree, const char *path, const char *suffix, char out[FILE_PATH_SIZE])
{
    out[0] = '\0';
    for (int length = (int)strlen(path); length >= 0 && !out[0]; length--) {
        char folder[FILE_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", length, path);
        if (length == 0 || path[length - 1] == '/') {
            tree.each(tree.context, folder, compare_suffix,
                      &(suffix_search){ folder, suffix, out });
        }
    }
    return out[0];
}

bool file_read(const char *full, const char *name, arena *memory, file_data *out, diag *err)
{
    struct stat status;
    if (stat(full, &status) != 0) {
        return diag_fail(err, NOWHERE, "cannot read '%s': %s", name, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return diag_fail(err, NOWHERE, "'%s' is %s", name,
                         S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a plain file");
    }
    if (status.st_size > FILE_SIZE_LIMIT) {
        return diag_fail(err, NOWHERE, "'%s' is larger than the limit of %d MB for a file", name,
                         FILE_SIZE_LIMIT >> 20);
    }
    size_t size = (size_t)status.st_size;
    char *bytes = arena_alloc(memory, size + 1);
    errno = EIO; // For a file that has shrunk.
    FILE *in = fopen(full, "rb");
    bool ok = (in && fread(bytes, 1, size, in) == size) ||
              diag_fail(err, NOWHERE, "cannot read '%s': %s", name, strerror(errno));
    if (in) {
        fclose(in);
    }
    *out = (file_data){ bytes, size };
    if (!ok) {
        file_free(memory, out);
    }
    return ok;
}

file_data file_copy(arena *memory, file_data file)
{
    char *bytes = arena_alloc(memory, file.size + 1);
    return (file_data){ file.size ? memcpy(bytes, file.bytes, file.size) : bytes, file.size };
}

void file_free(arena *memory, file_data *file)
{
    arena_free(memory, (char *)file->bytes, file->size + 1);
    *file = (file_data){ 0 };
}

bool file_is_folder(const char *full)
{
    struct stat status;
    return stat(full, &status) == 0 && S_ISDIR(status.st_mode);
}

typedef struct file_search {
    const char *root, *suffix;
    scratch *space;
    ARRAY(const char *) found;
} file_search;

static void search_folder(file_search *search, const char *folder, int depth)
{
    char path[FILE_PATH_SIZE], full[FILE_PATH_SIZE];
    DIR *listing = join(full, search->root, folder) ? opendir(full) : NULL;
    if (!listing) {
        return;
    }

    for (const struct dirent *entry; (entry = readdir(listing));) {
        bool fits = snprintf(path, sizeof path, "%s%s%s", folder, folder[0] ? "/" : "",
                             entry->d_name) < FILE_PATH_SIZE;
        if (entry->d_name[0] == '.' || !fits || !join(full, search->root, path)) {
            continue;
        }
        size_t length = strlen(path);
        if (file_is_folder(full) && depth < DEEPEST_LISTING) {
            search_folder(search, path, depth + 1);
        } else if (ends_with(path, search->suffix)) {
            array_push(search->space->memory, &search->found,
                       scratch_copy_text(search->space, path, length));
        }
    }
    closedir(listing);
}

const char **file_list(const char *root, const char *folder, const char *suffix, scratch *space,
                       int *count)
{
    file_search search = { root, suffix, space };
    search_folder(&search, folder, 0);
    *count = search.found.count;
    const char **paths = scratch_new(space, const char *, *count);
    for (int i = 0; i < *count; i++) {
        paths[i] = search.found.items[i];
    }
    array_free(space->memory, &search.found);
    text_sort(paths, *count);
    return paths;
}
