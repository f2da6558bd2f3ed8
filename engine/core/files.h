// Reading a game's files, and writing the program's output.
//
// A game's paths start at its root and cannot leave it. They are checked here and not by the
// system, so a game that loads on one machine loads on all of them.
#pragma once

#include <stdint.h>

#include "engine/core/diag.h"
#include "engine/core/scratch.h"

enum { FILE_SIZE_LIMIT = 128 << 20, FILE_PATH_SIZE = 4096 };

// Between the folders of a path of the system's.
#ifdef _WIN32
#define FILE_SEPARATORS "/\\"
#else
#define FILE_SEPARATORS "/"
#endif

typedef struct file_data {
    const char *bytes; // With a NUL after the last.
    size_t size;
} file_data;

// Changes whenever a file is written or replaced. 0 is no file.
typedef uint64_t file_stamp;

typedef void file_visitor(void *context, const char *name);

// A game's folders, on the disk or in a pack.
typedef struct file_tree {
    const void *context;
    // Visits each name in `folder`, which is empty or ends with a slash, perhaps more than once.
    void (*each)(const void *context, const char *folder, file_visitor *visit, void *visit_context);
} file_tree;

file_tree file_tree_on_disk(const char *root);
// Whether the tree has a file or a folder at this path, in this letter case.
bool file_check_path(file_tree tree, const char *path, diag *err);

bool file_path_is_valid(const char *path);
file_stamp file_stamp_of(const char *root, const char *path);

// Finds the system's path of a file in the game. No fault in this header has a place.
bool file_locate(const char *root, const char *path, char full[FILE_PATH_SIZE], diag *err);
// The same for a path that may be absolute, or climb out.
bool file_locate_anywhere(const char *root, const char *path, char full[FILE_PATH_SIZE], diag *err);
// Where a path that is written in the file `from` leads, with / between folders and no needless
// dots. False if it is too long.
bool file_path_follow(const char *from, const char *written, char out[FILE_PATH_SIZE]);
// Whether such a path is absolute, or climbs out of the root.
bool file_path_leaves(const char *path);
// Finds the first file that ends in `suffix`, beside `path` or in the nearest folder above.
bool file_find_above(file_tree tree, const char *path, const char *suffix,
                     char out[FILE_PATH_SIZE]);
// Reads a file of the system's into `memory`. A fault calls it `name`.
bool file_read(const char *full, const char *name, arena *memory, file_data *out, diag *err);
file_data file_copy(arena *memory, file_data file);
void file_free(arena *memory, file_data *file);

// The paths in `folder` of the game and below it that end in `suffix`, sorted, in `space`.
const char **file_list(const char *root, const char *folder, const char *suffix, scratch *space,
                       int *count);
bool file_is_folder(const char *full);

// Opens a file of the system's for writing, creating its folders. NULL on failure.
FILE *file_create(const char *full, diag *err);
// Closes it, and reports any write that failed. Until this succeeds, a plain file that was there
// keeps what it held. `full` must be the very text that file_create had: it names the draft.
bool file_finish(FILE *out, const char *full, diag *err);

// Gives a file of the system's these bytes, all or nothing. A link to it stays one, and it keeps
// its permissions. With `durable`, that holds through a loss of power too. A fault calls it `name`.
bool file_replace(const char *full, const char *name, file_data data, bool durable, diag *err);

// Creates the folders that lead to a file of the system's, or else sets errno.
bool file_make_folders(const char *full);
// Writes all of it, or else sets errno.
bool file_write_at(int descriptor, uint64_t offset, const void *bytes, size_t size);
