// A copy is its heading and then, for each file, its path as a text, the hash of what it was made
// from in 8 bytes, and its contents as a block. See bytes.h.
#include "runtime/editing/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/core/bytes.h"
#include "engine/core/hash.h"

#define HEADING "engine-run recovery 1"

enum { SLOT_COUNT = 16, SUFFIX_ROOM = 16 };

uint64_t recovery_hash(file_data text)
{
    return hash_bytes(HASH_START, text.bytes, text.size);
}

static bool take_slot(recovery *r, const char *folder, uint64_t game, int slot, bool needs_copy)
{
    char lock[FILE_PATH_SIZE + SUFFIX_ROOM];
    snprintf(r->path, sizeof r->path, "%.4000s/editor/%016" PRIx64 "-%d.recovery", folder, game,
             slot);
    snprintf(lock, sizeof lock, "%s.lock", r->path);
    if (needs_copy && access(r->path, F_OK) != 0) {
        return false;
    }
    file_make_folders(lock);
    r->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (r->lock >= 0 && flock(r->lock, LOCK_EX | LOCK_NB) != 0) {
        close(r->lock);
        r->lock = -1;
    }
    return r->lock >= 0;
}

static bool read_copy(recovery *r)
{
    file_data copy;
    diag ignored;
    if (!file_read(r->path, r->path, r->memory, &copy, &ignored)) {
        return false;
    }
    byte_reader in = bytes_reader(copy);
    in.failed |= strcmp(bytes_take_text(&in), HEADING) != 0;
    while (bytes_remain(&in)) {
        recovered_file file = { bytes_take_text(&in) };
        file.base = bytes_take_fixed(&in, 8);
        file.text = bytes_take_block(&in);
        in.failed |= !file_path_is_valid(file.path);
        array_push(r->memory, &r->found, file);
    }
    r->found.count = in.failed ? 0 : r->found.count;
    return !in.failed;
}

bool recovery_open(recovery *r, const char *folder, const char *root, diag *err)
{
    char *real = realpath(root, NULL);
    uint64_t game = hash_text(HASH_START, real ? real : root);
    free(real);
    int tried = 0;
    while (tried < 2 * SLOT_COUNT &&
           !take_slot(r, folder, game, tried % SLOT_COUNT, tried < SLOT_COUNT)) {
        tried++;
    }
    if (tried == 2 * SLOT_COUNT) {
        r->path[0] = '\0';
        return diag_fail(err, NOWHERE, "no recovery copy can be kept in '%s': %s", folder,
                         strerror(errno));
    }
    if (tried >= SLOT_COUNT || read_copy(r)) {
        return true;
    }
    char aside[FILE_PATH_SIZE + SUFFIX_ROOM];
    snprintf(aside, sizeof aside, "%s.damaged", r->path);
    rename(r->path, aside);
    return diag_fail(err, NOWHERE, "a recovery copy is damaged, and is kept as '%s'", aside);
}

bool recovery_keep(const recovery *r, const draft_list *all, diag *err)
{
    if (!r->path[0] || r->found.count > 0) {
        return true;
    }
    byte_writer out = { r->memory };
    bytes_put_text(&out, HEADING);
    size_t empty_size = out.size;
    for (int i = 0; i < all->count; i++) {
        const draft *d = all->items[i];
        if (draft_is_unsaved(d)) {
            bytes_put_text(&out, d->path);
            bytes_put_fixed(&out, 8, recovery_hash(d->saved));
            bytes_put_block(&out, d->text.bytes, d->text.size);
        }
    }
    // It is written after every edit, which must not wait for the disk.
    bool ok = out.size == empty_size ||
              file_replace(r->path, r->path, (file_data){ (const char *)out.bytes, out.size },
                           false, err);
    if (out.size == empty_size) {
        unlink(r->path);
    }
    bytes_free(&out);
    return ok;
}

void recovery_close(recovery *r)
{
    if (r->path[0]) {
        close(r->lock);
    }
    r->path[0] = '\0';
}
