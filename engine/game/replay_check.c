#include "engine/game/replay_check.h"

#include <inttypes.h>
#include <string.h>

#include "engine/ecs/labels.h"

#define FILE_KEY "file:"

enum { MOST_FILES_NAMED = 12 };

void replay_note_files(replay *r, const assets *cache, asset_id *last)
{
    while (*last < assets_count(cache)) {
        uint64_t hash = assets_file_hash(cache, ++*last);
        if (hash && assets_is_current(cache, *last)) {
            char key[FILE_PATH_SIZE];
            uint8_t bytes[8];
            snprintf(key, sizeof key, FILE_KEY "%s", assets_path(cache, *last));
            bytes_store(bytes, sizeof bytes, hash);
            replay_note(r, key, (file_data){ (const char *)bytes, sizeof bytes });
        }
    }
}

void replay_add_changed_files(const replay *r, const assets *cache, diag *err)
{
    int changed = 0;
    size_t offset = 0;
    for (const char *key; (key = replay_next_key(r, &offset));) {
        if (strncmp(key, FILE_KEY, strlen(FILE_KEY)) != 0) {
            continue;
        }
        byte_reader noted = bytes_reader(*replay_find_note(r, key));
        uint64_t hash = assets_hash_on_disk(cache, key + strlen(FILE_KEY));
        if (hash != bytes_take_fixed(&noted, 8) && changed++ < MOST_FILES_NAMED) {
            if (changed == 1) {
                diag_add_line(err, "these files have changed since the recording:");
            }
            diag_add_line(err, "  %s%s", key + strlen(FILE_KEY), hash ? "" : " (missing)");
        }
    }
    if (changed > MOST_FILES_NAMED) {
        diag_add_line(err, "  and %d more", changed - MOST_FILES_NAMED);
    } else if (changed == 0) {
        diag_add_line(err, "none of the game's files has changed since the recording");
    }
    const file_data *version = replay_find_note(r, REPLAY_ENGINE_KEY);
    if (version && strcmp(version->bytes, ENGINE_VERSION) != 0) {
        diag_add_line(err,
                      "it was recorded by engine-run %.20s, and this is " ENGINE_VERSION
                      ", which may have corrected a result; --no-verify plays it to its end",
                      version->bytes);
    }
}

// The game's part with the name of one of the replay's, or -1.
static int own_part(const replay *r, const world_context *context, int count, int part)
{
    for (int i = 0; i < count; i++) {
        int own = (part + i) % count; // Most often the very first.
        if (strcmp(digest_part_name(context, own), r->part_names[part]) == 0) {
            return own;
        }
    }
    return -1;
}

static void append_entity(const game *g, uint64_t id, diag *err)
{
    for (int i = 0; i < g->depth; i++) {
        const world *w = g->stack[i]->w;
        for (int slot = 1; slot < w->records.count; slot++) {
            char name[LABELS_DESCRIPTION_SIZE];
            if (id && entity_id(w->records.items[slot].handle) == id) {
                diag_append(err, " of %s", labels_describe(w, w->records.items[slot].handle, name));
                return;
            }
        }
    }
    if (id > 0 && id <= g->context.last_id + 1) {
        diag_append(err, " of entity %" PRIu64 ", which does not exist now", id);
    } else {
        diag_append(err, " of several entities");
    }
}

static bool belongs_to_entities(int part)
{
    return part < 0 || part >= DIGEST_FIRST_COMPONENT || part == DIGEST_ENTITIES ||
           part == DIGEST_FIELDS;
}

// Counts the parts that differ, either among those of entities or among the rest, and names them
// if there is an `err`.
static int differences(const replay *r, const replay_cursor *at, const game *g, const digest *state,
                       bool of_entities, diag *err)
{
    int count = 0, own_count = digest_part_count(&g->context);
    for (int i = 0; i < r->part_count; i++) {
        int own = own_part(r, &g->context, own_count, i);
        uint16_t mark = own < 0 ? 0 : replay_mark(state->parts[own]);
        if (mark != at->marks[i] && belongs_to_entities(own) == of_entities) {
            if (err) {
                diag_append(err, "%s%s", count > 0 ? ", " : "", r->part_names[i]);
            }
            count++;
        }
    }
    return count;
}

bool replay_check(const replay *r, const replay_cursor *at, const game *g, const digest *state,
                  diag *err)
{
    bool entities = state->sums.plain != at->sums.plain ||
                    state->sums.weighted != at->sums.weighted ||
                    differences(r, at, g, state, true, NULL) > 0;
    bool others = differences(r, at, g, state, false, NULL) > 0;
    if (!entities && !others) {
        return true;
    }
    diag_set(err, NOWHERE, "the replay diverges at tick %" PRId64 "%s, in: ", g->tick,
             g->tick == 0 ? " (as the scene loads)" : "");
    if (entities) {
        diag_append(err, "%s", differences(r, at, g, state, true, err) ? "" : "components");
        append_entity(g, digest_odd_one_out(state->sums, at->sums), err);
    }
    diag_append(err, "%s", entities && others ? "; " : "");
    differences(r, at, g, state, false, err);
    return false;
}
