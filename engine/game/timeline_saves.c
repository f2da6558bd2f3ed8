// The save device of a timeline. Each answer comes from the disk once, and from the replay's notes
// ever after.
#include "engine/game/timeline.h"

#include <inttypes.h>
#include <string.h>

#include "engine/game/save_folder.h"

// Stored replays hold these keys.
#define LIST_KEY "saves"
#define DATA_KEY "save:%s"
#define PROBLEM_KEY "save problem:%s"
#define WRITE_KEY "write problem:%" PRIu64

enum { KEY_SIZE = SAVE_NAME_LIMIT + 32 };

static bool uses_disk(const timeline *t)
{
    return t->desc.save_folder && !t->desc.source;
}

static file_data data_of(const byte_writer *written)
{
    return (file_data){ (const char *)written->bytes, written->size };
}

// What the history has under `key`, which the recording now gets too.
static file_data recall(timeline *t, const char *key)
{
    const file_data *noted = replay_find_note(t->history, key);
    if (noted && t->recording) {
        diag ignored; // The next step's flush reports it.
        replay_note(t->recording, key, *noted);
        replay_file_flush(&t->file, t->recording, &ignored);
    }
    return noted ? *noted : (file_data){ "" };
}

static void note_problem(timeline *t, const char *key, bool ok, const diag *err)
{
    if (!ok || replay_find_note(t->history, key)) {
        replay_note(t->history, key, (file_data){ err->message, ok ? 0 : strlen(err->message) });
    }
}

static const char *recall_problem(timeline *t, const char *key)
{
    file_data text = recall(t, key);
    return text.size > 0 ? text.bytes : NULL;
}

static save_contents read_slot(void *context, const char *slot)
{
    timeline *t = context;
    char data_key[KEY_SIZE], problem_key[KEY_SIZE];
    snprintf(data_key, sizeof data_key, DATA_KEY, slot);
    snprintf(problem_key, sizeof problem_key, PROBLEM_KEY, slot);
    if (uses_disk(t) && !replay_find_note(t->history, data_key)) {
        byte_writer data = { t->desc.memory };
        diag err;
        note_problem(t, problem_key, save_folder_read(t->desc.save_folder, slot, &data, &err),
                     &err);
        replay_note(t->history, data_key, data_of(&data));
        bytes_free(&data);
    }
    file_data data = recall(t, data_key);
    return (save_contents){ data, recall_problem(t, problem_key) };
}

static file_data list_slots(void *context)
{
    timeline *t = context;
    if (uses_disk(t) && !replay_find_note(t->history, LIST_KEY)) {
        byte_writer names = { t->desc.memory };
        save_folder_list(t->desc.save_folder, &names);
        replay_note(t->history, LIST_KEY, data_of(&names));
        bytes_free(&names);
    }
    return recall(t, LIST_KEY);
}

static const char *write_slot(void *context, uint64_t number, const char *slot, file_data data)
{
    timeline *t = context;
    char key[KEY_SIZE];
    snprintf(key, sizeof key, WRITE_KEY, number);
    if (uses_disk(t) && !t->g->repeating) {
        if (t->desc.rewinds) { // Rewound to before this write, the game may ask what was there.
            list_slots(t);
            read_slot(t, slot);
        }
        diag err;
        bool ok = save_folder_write(t->desc.save_folder, slot, data, t->desc.memory, &err);
        note_problem(t, key, ok, &err);
    }
    return recall_problem(t, key);
}

save_device timeline_save_device(timeline *t)
{
    return (save_device){ t, read_slot, list_slots, write_slot };
}
