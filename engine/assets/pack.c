#include "engine/assets/pack.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/core/array.h"
#include "engine/core/envelope.h"
#include "engine/core/hash.h"

static const envelope_kind pack_kind = { "ERUNPACK", 1 };

// The size of the envelope, and then this, end the file.
static const char end_mark[] = "ERUNPEND";
enum { MARK_SIZE = 8, TRAILER_SIZE = 16 };

// With room for the list of its files.
#define PACK_MEMORY ((size_t)PACK_SIZE_LIMIT + (256 << 20))

static bool damaged(const char *name, diag *err)
{
    return diag_fail(err, NOWHERE,
                     "the game in '%s' is damaged or cut short: get another copy of it", name);
}

// A name from a file must not lead out of the folder for saves.
static bool is_plain_name(const char *name)
{
    return !name[0] || (file_path_is_valid(name) && !strchr(name, '/'));
}

static bool read_entries(pack *packed, file_data body)
{
    byte_reader in = bytes_reader(body);
    ARRAY(pack_entry) entries = { 0 };
    packed->name = bytes_take_text(&in);
    packed->notices = bytes_take_text(&in);
    while (bytes_remain(&in) && entries.count < 1 << 21) {
        const char *path = bytes_take_text(&in);
        uint64_t how = bytes_take_count(&in), size = bytes_take_count(&in);
        file_data stored = bytes_take_block(&in);
        if (in.failed || !file_path_is_valid(path) || how > PACKING_ZLIB ||
            size > FILE_SIZE_LIMIT ||
            (entries.count > 0 && strcmp(entries.items[entries.count - 1].path, path) >= 0)) {
            return false;
        }
        array_push(packed->memory, &entries,
                   (pack_entry){ path, (packing)how, (size_t)size, stored });
    }
    packed->entries = entries.items;
    packed->count = entries.count;
    return !in.failed && !bytes_remain(&in) && is_plain_name(packed->name);
}

// Takes over `memory`.
static pack *parse_in(arena *memory, file_data whole, const char *name, diag *err)
{
    pack *packed = arena_new(memory, pack);
    packed->memory = memory;
    file_data body;
    envelope_state state = envelope_open(&pack_kind, whole, &body);
    bool ok =
        state == ENVELOPE_NEWER
            ? diag_fail(err, NOWHERE,
                        "'%s' was packed by a newer engine, whose format this one cannot read",
                        name)
            : (state == ENVELOPE_WHOLE && read_entries(packed, body)) || damaged(name, err);
    if (!ok) {
        arena_destroy(memory);
    }
    return ok ? packed : NULL;
}

static arena *create_memory(diag *err)
{
    arena *memory = arena_create(PACK_MEMORY);
    if (!memory) {
        diag_set(err, NOWHERE, "the system has no memory to spare for a pack");
    }
    return memory;
}

pack *pack_parse(file_data whole, const char *name, diag *err)
{
    arena *memory = create_memory(err);
    return memory ? parse_in(memory, whole, name, err) : NULL;
}

// The size of its envelope, or 0 if it does not end as a pack does.
static size_t read_trailer(FILE *in)
{
    uint8_t trailer[TRAILER_SIZE];
    bool found = fseek(in, -TRAILER_SIZE, SEEK_END) == 0 &&
                 fread(trailer, TRAILER_SIZE, 1, in) == 1 &&
                 memcmp(trailer + MARK_SIZE, end_mark, MARK_SIZE) == 0 &&
                 bytes_load(trailer, 8) <= PACK_SIZE_LIMIT;
    return found ? (size_t)bytes_load(trailer, 8) : 0;
}

bool pack_is_at(const char *full)
{
    struct stat status;
    FILE *in = stat(full, &status) == 0 && S_ISREG(status.st_mode) ? fopen(full, "rb") : NULL;
    if (!in) {
        return false;
    }
    char start[MARK_SIZE];
    bool is_pack =
        (fread(start, MARK_SIZE, 1, in) == 1 && memcmp(start, pack_kind.magic, MARK_SIZE) == 0) ||
        read_trailer(in) > 0;
    fclose(in);
    return is_pack;
}

pack *pack_open(const char *full, diag *err)
{
    FILE *in = fopen(full, "rb");
    if (!in) {
        diag_set(err, NOWHERE, "cannot read '%s': %s", full, strerror(errno));
        return NULL;
    }
    size_t size = read_trailer(in);
    bool fits = size > 0 && fseek(in, -(long)size - TRAILER_SIZE, SEEK_END) == 0;
    arena *memory = fits || damaged(full, err) ? create_memory(err) : NULL;
    char *bytes = memory ? arena_resize(memory, NULL, 0, size) : NULL;
    size = bytes ? fread(bytes, 1, size, in) : 0;
    fclose(in);
    return memory ? parse_in(memory, (file_data){ bytes, size }, full, err) : NULL;
}

void pack_close(pack *packed)
{
    if (packed) {
        arena_destroy(packed->memory);
    }
}

// The first whose path does not come before this one.
static int first_from(const pack *packed, const char *path)
{
    int low = 0, high = packed->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(packed->entries[middle].path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const pack_entry *pack_find(const pack *packed, const char *path)
{
    int index = first_from(packed, path);
    return index < packed->count && strcmp(packed->entries[index].path, path) == 0
               ? &packed->entries[index]
               : NULL;
}

bool pack_read(const pack *packed, const char *path, arena *memory, file_data *out, diag *err)
{
    const pack_entry *entry = pack_find(packed, path);
    if (!entry) {
        return file_check_path(pack_tree(packed), path, err) &&
               diag_fail(err, NOWHERE, "'%s' is a folder, not a file", path);
    }
    char *bytes = arena_alloc(memory, entry->size + 1);
    *out = (file_data){ bytes, entry->size };
    if (unpack(entry->how, (const uint8_t *)entry->stored.bytes, entry->stored.size, bytes,
               entry->size, err)) {
        return true;
    }
    file_free(memory, out);
    return diag_fail(err, NOWHERE, "cannot read '%s' from the pack: %s", path, err->message);
}

const char **pack_list(const pack *packed, scratch *space, int *count)
{
    const char **paths = scratch_new(space, const char *, packed->count);
    for (*count = 0; *count < packed->count; ++*count) {
        paths[*count] = packed->entries[*count].path;
    }
    return paths;
}

static void each_in_pack(const void *context, const char *folder, file_visitor *visit,
                         void *visit_context)
{
    const pack *packed = context;
    size_t length = strlen(folder);
    for (int i = first_from(packed, folder);
         i < packed->count && strncmp(packed->entries[i].path, folder, length) == 0; i++) {
        const char *rest = packed->entries[i].path + length;
        char name[FILE_PATH_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        visit(visit_context, name);
    }
}

file_tree pack_tree(const pack *packed)
{
    return (file_tree){ packed, each_in_pack };
}

void pack_write_start(byte_writer *out, const char *name, const char *notices)
{
    bytes_put(out, (const char[ENVELOPE_SIZE]){ 0 }, ENVELOPE_SIZE);
    bytes_put_text(out, name);
    bytes_put_text(out, notices);
}

void pack_write_file(byte_writer *out, const char *path, packing how, size_t size, file_data stored)
{
    bytes_put_text(out, path);
    bytes_put_count(out, how);
    bytes_put_count(out, size);
    bytes_put_block(out, stored.bytes, stored.size);
}

void pack_write_end(byte_writer *out)
{
    size_t size = out->size - ENVELOPE_SIZE;
    envelope_seal(&pack_kind, size, hash_crc32(0, out->bytes + ENVELOPE_SIZE, size), out->bytes);
    bytes_put_fixed(out, 8, out->size);
    bytes_put(out, end_mark, MARK_SIZE);
}
