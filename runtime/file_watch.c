#include "runtime/file_watch.h"

#include "runtime/pacer.h"

#define LOOK_EVERY (NANOSECONDS / 12)

static bool look_at(const file_watch *watch, watched_file *file)
{
    file_stamp before = file->seen;
    file->seen = file_stamp_of(assets_root(watch->cache), file->path);
    if (file->seen != before || file->seen == file->settled) {
        return false;
    }
    file->settled = file->seen;
    bool was_outdated = file->outdated;
    // One that is gone is most likely about to be replaced, so the game keeps what it has.
    file->outdated = file->seen && assets_is_outdated(watch->cache, file->path);
    return file->outdated || was_outdated;
}

bool file_watch_poll(file_watch *watch, int64_t now)
{
    if (now < watch->next_look) {
        return false;
    }
    watch->next_look = now + LOOK_EVERY;
    int count;
    const asset_file *known = assets_files(watch->cache, &count);
    for (int i = watch->files.count; i < count; i++) {
        array_push(watch->memory, &watch->files,
                   (watched_file){ known[i].path, known[i].stamp, known[i].stamp });
    }
    bool saved = false;
    for (int i = 0; i < count; i++) {
        saved |= look_at(watch, &watch->files.items[i]);
    }
    return saved;
}
