#include "engine/game/saves.h"

#include <string.h>

#include "engine/core/sort.h"

typedef struct written_slot {
    const char *name;
    char *bytes;
    size_t size; // 0 once it is deleted.
} written_slot;

const char *saves_name_flaw(const char *slot)
{
    if (!slot[0] || strlen(slot) > SAVE_NAME_LIMIT) {
        return "it must have from 1 to 64 bytes";
    }
    if (slot[0] == '.' || strpbrk(slot, "/\\")) {
        return "it is a name and not a path, so it cannot start with '.' or hold '/' or '\\'";
    }
    while ((unsigned char)*slot >= ' ') {
        slot++;
    }
    return *slot ? "it holds a control character" : NULL;
}

save_contents saves_read(const save_state *saves, const char *slot)
{
    const written_slot *own = map_get(&saves->by_name, slot);
    if (own) {
        return (save_contents){ { own->bytes, own->size } };
    }
    return saves->device.read ? saves->device.read(saves->device.context, slot)
                              : (save_contents){ 0 };
}

const char *saves_write(save_state *saves, const char *slot, file_data data)
{
    const save_device *device = &saves->device;
    const char *problem =
        device->write ? device->write(device->context, ++saves->writes, slot, data) : NULL;
    if (problem) {
        return problem;
    }
    written_slot *own = map_get(&saves->by_name, slot);
    if (!own) {
        own = arena_new(saves->memory, written_slot);
        own->name = arena_copy_text(saves->memory, slot);
        map_put(saves->memory, &saves->by_name, own->name, own);
        array_push(saves->memory, &saves->written, own);
    }
    own->bytes = arena_resize(saves->memory, own->bytes, own->size, data.size);
    own->size = data.size;
    if (data.size > 0) {
        memcpy(own->bytes, data.bytes, data.size);
    }
    return NULL;
}

const char **saves_list(const save_state *saves, scratch *space, int *count)
{
    file_data found =
        saves->device.list ? saves->device.list(saves->device.context) : (file_data){ "" };
    const char **names =
        scratch_new(space, const char *, found.size + (size_t)saves->written.count);
    *count = 0;
    for (size_t at = 0; at < found.size; at += strlen(found.bytes + at) + 1) {
        if (!map_get(&saves->by_name, found.bytes + at)) {
            names[(*count)++] = found.bytes + at;
        }
    }
    for (int i = 0; i < saves->written.count; i++) {
        if (saves->written.items[i]->size > 0) {
            names[(*count)++] = saves->written.items[i]->name;
        }
    }
    text_sort(names, *count);
    return names;
}
