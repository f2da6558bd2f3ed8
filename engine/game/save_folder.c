#include "engine/game/save_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/envelope.h"
#include "engine/core/hash.h"

static const envelope_kind save_kind = { "ERUNSAVE", 1 };

enum { SAVE_FILE_NAME_SIZE = 3 * SAVE_NAME_LIMIT + 16 };

typedef enum copy_state { COPY_MISSING, COPY_WHOLE, COPY_DAMAGED, COPY_NEWER } copy_state;

// The files of one slot, in a folder that is open and locked against other processes.
typedef struct slot_files {
    const char *folder, *slot;
    int descriptor;
    char current[SAVE_FILE_NAME_SIZE], old[SAVE_FILE_NAME_SIZE];
} slot_files;

// On Windows these are devices, whatever follows them.
static bool is_device(const char *name)
{
    size_t length = strlen(name);
    bool numbered = length == 4 && strspn(name + 3, "0123456789") == 1;
    for (const char *known = numbered ? "comlpt" : "conprnauxnul"; *known; known += 3) {
        if (strncmp(name, known, 3) == 0 && (numbered || length == 3)) {
            return true;
        }
    }
    return false;
}

// Spells a name so that every file system keeps it apart from others.
static void spell(const char *name, const char *suffix, char out[SAVE_FILE_NAME_SIZE])
{
    size_t length = 0;
    for (int i = 0; name[i] && i < SAVE_NAME_LIMIT; i++) {
        bool plain = strchr("abcdefghijklmnopqrstuvwxyz0123456789_-", name[i]) != NULL &&
                     !(i == 0 && is_device(name));
        length += (size_t)snprintf(out + length, 4, plain ? "%c" : "%%%02x", (uint8_t)name[i]);
    }
    snprintf(out + length, SAVE_FILE_NAME_SIZE - length, "%s", suffix);
}

static slot_files open_slot(const char *folder, const char *slot)
{
    slot_files files = { folder, slot, open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) };
    spell(slot, ".save", files.current);
    spell(slot, ".save.old", files.old);
    if (files.descriptor >= 0) {
        flock(files.descriptor, LOCK_EX); // Where that fails, there is nothing better to do.
    }
    return files;
}

// Appends the body of a whole copy to `out`. A link is never followed.
static copy_state read_copy(const slot_files *files, const char *name, byte_writer *out)
{
    struct stat status;
    if (fstatat(files->descriptor, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return COPY_MISSING;
    }
    char full[FILE_PATH_SIZE + SAVE_FILE_NAME_SIZE];
    snprintf(full, sizeof full, "%s/%s", files->folder, name);
    file_data file, body;
    diag ignored;
    if (!S_ISREG(status.st_mode) || !file_read(full, name, out->memory, &file, &ignored)) {
        return COPY_DAMAGED;
    }
    envelope_state state = envelope_open(&save_kind, file, &body);
    if (state == ENVELOPE_WHOLE) {
        bytes_put(out, body.bytes, body.size);
    }
    file_free(out->memory, &file);
    return state == ENVELOPE_WHOLE   ? COPY_WHOLE
           : state == ENVELOPE_NEWER ? COPY_NEWER
                                     : COPY_DAMAGED;
}

// Reads the current copy, or else the old one. Returns the state of the last that it tried.
static copy_state read_slot(const slot_files *files, byte_writer *out, copy_state *current)
{
    *current = read_copy(files, files->current, out);
    return *current == COPY_WHOLE || *current == COPY_NEWER ? *current
                                                            : read_copy(files, files->old, out);
}

static bool refuse_newer(const char *slot, diag *err)
{
    return diag_fail(err, NOWHERE, "the save '%s' is from a newer engine, and is left as it is",
                     slot);
}

bool save_folder_read(const char *folder, const char *slot, byte_writer *out, diag *err)
{
    slot_files files = open_slot(folder, slot);
    if (files.descriptor < 0) {
        return errno == ENOENT ||
               diag_fail(err, NOWHERE, "cannot read the save '%s': %s", slot, strerror(errno));
    }
    copy_state current;
    copy_state used = read_slot(&files, out, &current);
    close(files.descriptor);
    if (used == COPY_NEWER) {
        return refuse_newer(slot, err);
    }
    return (current != COPY_DAMAGED && used != COPY_DAMAGED) ||
           diag_fail(err, NOWHERE, "the save '%s' is damaged%s", slot,
                     used == COPY_WHOLE ? ", so this is the one before it" : "");
}

// These set errno when they fail.

static bool remove_file(const slot_files *files, const char *name)
{
    return unlinkat(files->descriptor, name, 0) == 0 || errno == ENOENT;
}

static bool move_file(const slot_files *files, const char *from, const char *to)
{
    return renameat(files->descriptor, from, files->descriptor, to) == 0;
}

static bool write_draft(const slot_files *files, const char *name, file_data data)
{
    uint8_t header[ENVELOPE_SIZE];
    envelope_seal(&save_kind, data.size, hash_crc32(0, data.bytes, data.size), header);
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int out = remove_file(files, name) ? openat(files->descriptor, name, flags, 0666) : -1;
    if (out < 0) {
        return false;
    }
    bool written = file_write_at(out, 0, header, sizeof header) &&
                   file_write_at(out, sizeof header, data.bytes, data.size) && fsync(out) == 0;
    int reason = errno;
    close(out);
    if (!written) {
        remove_file(files, name);
    }
    errno = reason;
    return written;
}

// A damaged copy is set aside, so that it does not take the place of a good old one.
static bool replace(const slot_files *files, copy_state current, file_data data)
{
    char draft[SAVE_FILE_NAME_SIZE], aside[SAVE_FILE_NAME_SIZE];
    spell(files->slot, ".save.new", draft);
    spell(files->slot, ".save.damaged", aside);
    return write_draft(files, draft, data) &&
           (current == COPY_MISSING ||
            move_file(files, files->current, current == COPY_WHOLE ? files->old : aside)) &&
           move_file(files, draft, files->current);
}

bool save_folder_write(const char *folder, const char *slot, file_data data, arena *memory,
                       diag *err)
{
    if (!folder[0]) {
        return diag_fail(err, NOWHERE,
                         "there is no folder for saves: set HOME, or give --save-dir");
    }
    char inside[FILE_PATH_SIZE + 1];
    snprintf(inside, sizeof inside, "%s/", folder);
    if (data.size > 0 && !file_make_folders(inside)) {
        return diag_fail(err, NOWHERE, "cannot make the save folder: %s", strerror(errno));
    }
    slot_files files = open_slot(folder, slot);
    if (files.descriptor < 0) {
        return (data.size == 0 && errno == ENOENT) ||
               diag_fail(err, NOWHERE, "cannot open the save folder: %s", strerror(errno));
    }
    byte_writer before = { memory };
    copy_state current;
    bool ok = read_slot(&files, &before, &current) != COPY_NEWER || refuse_newer(slot, err);
    bytes_free(&before);
    // The old copy goes first, or stopping halfway would bring it back.
    ok = ok &&
         ((data.size > 0 ? replace(&files, current, data)
                         : remove_file(&files, files.old) && remove_file(&files, files.current)) ||
          diag_fail(err, NOWHERE, "cannot %s the save '%s': %s", data.size > 0 ? "write" : "delete",
                    slot, strerror(errno)));
    fsync(files.descriptor);
    close(files.descriptor);
    return ok;
}

// The reverse of spell, up to the suffix. Any file's name gives some name.
static void unspell(const char *file, char name[SAVE_NAME_LIMIT + 1])
{
    int length = 0;
    for (; *file && *file != '.' && length < SAVE_NAME_LIMIT; file++) {
        bool escaped = file[0] == '%' && file[1] && file[2];
        name[length++] =
            (char)(escaped ? strtol((char[]){ file[1], file[2], 0 }, NULL, 16) : *file);
        file += escaped ? 2 : 0;
    }
    name[length] = '\0';
}

void save_folder_list(const char *folder, byte_writer *out)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char name[SAVE_NAME_LIMIT + 1], current[SAVE_FILE_NAME_SIZE], old[SAVE_FILE_NAME_SIZE];
        unspell(entry->d_name, name);
        spell(name, ".save", current);
        spell(name, ".save.old", old);
        char full[FILE_PATH_SIZE + SAVE_FILE_NAME_SIZE];
        struct stat status;
        snprintf(full, sizeof full, "%s/%s", folder, current);
        bool orphan = strcmp(entry->d_name, old) == 0 && lstat(full, &status) != 0;
        if (!saves_name_flaw(name) && (orphan || strcmp(entry->d_name, current) == 0)) {
            bytes_put(out, name, strlen(name) + 1);
        }
    }
    if (listing) {
        closedir(listing);
    }
}
