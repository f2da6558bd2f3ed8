#include "engine/game/replay_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "engine/core/envelope.h"
#include "engine/core/hash.h"

static const envelope_kind replay_kind = { "ERUNPLAY", 1 };

replay *replay_file_read(const char *full, const char *name, arena *memory, diag *err)
{
    file_data file, body;
    if (!file_read(full, name, memory, &file, err)) {
        return NULL;
    }
    envelope_state state = envelope_open(&replay_kind, file, &body);
    replay *r = state == ENVELOPE_WHOLE ? replay_parse(memory, body) : NULL;
    file_free(memory, &file);
    if (!r) {
        diag_set(err, NOWHERE, "'%s' %s", name,
                 state == ENVELOPE_FOREIGN ? "is not a replay (those are written by --record)"
                 : state == ENVELOPE_NEWER
                     ? "is a replay from a newer engine, whose format this one cannot read"
                     : "is a replay that is damaged or cut short");
    }
    return r;
}

static bool cannot_write(const replay_file *file, diag *err)
{
    return diag_fail(err, NOWHERE, "cannot write '%s': %s", file->path, strerror(errno));
}

bool replay_file_create(replay_file *file, const char *path, diag *err)
{
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    *file = (replay_file){ path, file_make_folders(path) ? open(path, flags, 0666) : -1 };
    return file->descriptor >= 0 || cannot_write(file, err);
}

static bool append(replay_file *file, const byte_writer *records, size_t *written)
{
    size_t size = records->size - *written;
    if (size == 0) {
        return true;
    }
    const uint8_t *fresh = records->bytes + *written;
    uint64_t end = ENVELOPE_SIZE + file->notes_written + file->steps_written;
    if (!file_write_at(file->descriptor, end, fresh, size)) {
        return false;
    }
    file->crc = hash_crc32(file->crc, fresh, size);
    *written += size;
    return true;
}

bool replay_file_flush(replay_file *file, const replay *r, diag *err)
{
    bool ok = true;
    if (file->cuts != r->cuts) {
        *file = (replay_file){ file->path, file->descriptor, .cuts = r->cuts };
        ok = ftruncate(file->descriptor, 0) == 0;
    }
    ok = ok && append(file, &r->notes, &file->notes_written) &&
         append(file, &r->steps, &file->steps_written);
    // Last, so that the header never counts records that are not there.
    uint8_t header[ENVELOPE_SIZE];
    envelope_seal(&replay_kind, file->notes_written + file->steps_written, file->crc, header);
    return (ok && file_write_at(file->descriptor, 0, header, sizeof header)) ||
           cannot_write(file, err);
}

bool replay_file_close(replay_file *file, const replay *r, diag *err)
{
    bool ok = replay_file_flush(file, r, err);
    return close(file->descriptor) == 0 ? ok : ok && cannot_write(file, err);
}
