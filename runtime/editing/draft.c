#include "runtime/editing/draft.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/utf8.h"

typedef struct reading {
    file_data text;
    text_encoding encoding;
    file_stamp stamp;
} reading;

bool file_data_equal(file_data a, file_data b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

// The stamp is taken first, so that a write during the read shows at the next look.
static bool read_file(const draft *d, reading *out, diag *err)
{
    char full[FILE_PATH_SIZE];
    arena *memory = d->text.memory;
    file_data raw;
    *out = (reading){ .stamp = file_stamp_of(d->root, d->path) };
    if (!file_locate(d->root, d->path, full, err) || !file_read(full, d->path, memory, &raw, err)) {
        return false;
    }
    size_t size = utf8_from_utf16(raw.bytes, raw.size, NULL);
    if (size == SIZE_MAX) {
        out->text = raw;
        return true;
    }
    char *bytes = arena_alloc(memory, size + 1);
    out->text = (file_data){ bytes, utf8_from_utf16(raw.bytes, raw.size, bytes) };
    out->encoding = raw.bytes[0] == '\xfe' ? ENCODING_UTF16_BIG : ENCODING_UTF16_LITTLE;
    file_free(memory, &raw);
    return true;
}

// Takes over the reading.
static void know(draft *d, reading file)
{
    file_free(d->text.memory, &d->saved);
    d->saved = file.text;
    d->encoding = file.encoding;
    d->stamp = d->seen = file.stamp;
    d->conflicts = false;
}

void draft_forget(draft *d)
{
    know(d, (reading){ file_copy(d->text.memory, (file_data){ 0 }), d->encoding });
    json_text_set(&d->text, d->saved);
}

bool draft_reload(draft *d, diag *err)
{
    reading file;
    if (!read_file(d, &file, err)) {
        return false;
    }
    know(d, file);
    json_text_set(&d->text, d->saved);
    return true;
}

draft *draft_open(arena *memory, const char *root, const char *path, bool may_be_new, diag *err)
{
    draft *d = arena_new(memory, draft);
    *d = (draft){ root, arena_copy_text(memory, path), { memory } };
    draft_forget(d);
    bool is_new = may_be_new && file_path_is_valid(path) && !file_stamp_of(root, path);
    if (!is_new && !draft_reload(d, err)) {
        return NULL;
    }
    d->settled = file_copy(memory, d->saved);
    d->settled_revision = d->revision_in_cache = d->text.revision;
    return d;
}

bool draft_is_unsaved(const draft *d)
{
    return d->stamp ? !file_data_equal(json_text_data(&d->text), d->saved) : d->text.size > 0;
}

bool draft_look(draft *d, bool patient)
{
    file_stamp before = d->seen;
    d->seen = file_stamp_of(d->root, d->path);
    if (d->seen == d->stamp || (patient && d->seen != before)) {
        return false;
    }
    if (!d->seen) { // The text stays, and is now unsaved.
        d->stamp = 0;
        d->conflicts = false;
        return false;
    }
    reading file;
    diag ignored;
    if (!read_file(d, &file, &ignored)) {
        return false;
    }
    file_data text = json_text_data(&d->text);
    if (file_data_equal(file.text, d->saved) || file_data_equal(file.text, text)) {
        know(d, file);
        return false;
    }
    if (!file_data_equal(text, d->saved)) {
        file_free(d->text.memory, &file.text);
        d->conflicts = true;
        return false;
    }
    know(d, file);
    json_text_set(&d->text, d->saved);
    return true;
}

static bool write_file(const draft *d, const char *full, diag *err)
{
    if (d->text.size == 0) { // Its making was undone.
        return unlink(full) == 0 ||
               diag_fail(err, NOWHERE, "cannot remove '%s': %s", d->path, strerror(errno));
    }
    if (d->encoding == ENCODING_UTF8) {
        return file_replace(full, d->path, json_text_data(&d->text), true, err);
    }
    bool big = d->encoding == ENCODING_UTF16_BIG;
    size_t size = utf8_to_utf16(d->text.bytes, big, NULL);
    char *bytes = arena_alloc(d->text.memory, size);
    utf8_to_utf16(d->text.bytes, big, bytes);
    bool ok = file_replace(full, d->path, (file_data){ bytes, size }, true, err);
    arena_free(d->text.memory, bytes, size);
    return ok;
}

bool draft_save(draft *d, diag *err)
{
    if (file_stamp_of(d->root, d->path) != d->stamp) {
        return diag_fail(err, NOWHERE, "'%s' was changed outside the editor%s", d->path,
                         d->conflicts ? "" : ", and cannot be read now");
    }
    char full[FILE_PATH_SIZE];
    snprintf(full, sizeof full, "%s/%s", d->root, d->path);
    if (!write_file(d, full, err)) {
        return false;
    }
    know(d, (reading){ file_copy(d->text.memory, json_text_data(&d->text)), d->encoding,
                       file_stamp_of(d->root, d->path) });
    return true;
}

void drafts_stand_in(const draft_list *all, assets_desc *desc, scratch *space)
{
    unsaved_file *files = scratch_new(space, unsaved_file, all->count);
    desc->unsaved = files;
    desc->unsaved_count = 0;
    for (int i = 0; i < all->count; i++) {
        const draft *d = all->items[i];
        if (d->text.size > 0 && draft_is_unsaved(d)) {
            files[desc->unsaved_count++] = (unsaved_file){ d->path, json_text_data(&d->text) };
        }
    }
}
