#include "runtime/editing/preview.h"

#include <stdlib.h>

#include "engine/core/hash.h"
#include "engine/core/json.h"
#include "engine/core/json_scan.h"
#include "runtime/editing/prefab_path.h"

typedef ARRAY(json_item) item_list;

typedef struct errand {
    preview *p;
    item_list places; // Of the roots, in the text as it is now.
    bool afresh;
} errand;

static bool refuse(const preview *p, size_t offset, const char *why, diag *err)
{
    source_pos at = json_position_of(p->shown->text.bytes, offset);
    at.file = p->shown->path;
    return diag_fail(err, at, "%s", why);
}

static bool check_syntax(const preview *p, diag *err)
{
    file_data copy = file_copy(p->memory, json_text_data(&p->shown->text));
    json_marks marks = { 0 };
    bool ok = json_scan((char *)copy.bytes, copy.size, p->shown->path, p->memory, &marks, err);
    array_free(p->memory, &marks);
    file_free(p->memory, &copy);
    return ok;
}

static bool find_roots(preview *p, item_list *places, diag *err)
{
    const char *text = p->shown->text.bytes;
    json_item top = json_root(text), list = json_member(text, top.value, "entities");
    p->top = top.value;
    p->list = p->is_prefab ? 0 : list.value;
    if (text[top.value] != '{') {
        return refuse(p, top.value, "a scene or a prefab must be an object", err);
    }
    if (p->is_prefab) {
        array_push(p->memory, places, top);
    }
    if (p->is_prefab || !list.end) {
        return true;
    }
    if (text[list.value] != '[') {
        return refuse(p, list.value, "entities must be a list", err);
    }
    json_each (text, list.value, one) {
        if (text[one.value] != '{' || places->count == PREVIEW_ROOT_LIMIT) {
            return refuse(p, one.value,
                          text[one.value] != '{'
                              ? "an entity must be an object"
                              : "more entities than the editor's limit of a million",
                          err);
        }
        array_push(p->memory, places, one);
    }
    return true;
}

// Of all the text that lies around the entities.
static uint64_t hash_settings(const preview *p, const item_list *places)
{
    const json_text *text = &p->shown->text;
    size_t start = places->count > 0 ? places->items[0].start : 0;
    size_t end = places->count > 0 ? places->items[places->count - 1].end : 0;
    return hash_bytes(hash_bytes(HASH_START, text->bytes, start), text->bytes + end,
                      text->size - end);
}

// A part's faults have no true place, so the whole file is read for one.
static const value *parse(const preview *p, file_data part, scratch *space, diag *err)
{
    const draft *d = p->shown;
    const value *parsed = json_parse(part.bytes, part.size, d->path, space, err);
    if (!parsed) {
        json_parse(d->text.bytes, d->text.size, d->path, space, err);
    }
    return parsed;
}

static bool load_settings(preview *p, diag *err)
{
    const json_text *whole = &p->shown->text;
    json_text rest = { p->memory };
    json_text_set(&rest, p->is_prefab ? (file_data){ "{}", 2 } : json_text_data(whole));
    if (p->list) {
        json_replace(&rest, json_value_at(whole->bytes, p->list), "[]");
    }
    const value *settings = parse(p, json_text_data(&rest), &p->space, err);
    json_text_free(&rest);
    return settings && game_load(p->g, settings, err);
}

static void forget_root(preview *p, preview_root *root)
{
    array_free(p->memory, &root->parts);
    arena_free_text(p->memory, root->prefab);
    *root = (preview_root){ 0 };
}

static void forget_roots(preview *p)
{
    while (p->roots.count > 0) {
        forget_root(p, &p->roots.items[--p->roots.count]);
    }
}

static file_data text_of(const preview *p, json_item place)
{
    return (file_data){ p->shown->text.bytes + place.start, place.end - place.start };
}

static bool load_root(preview *p, int index, spawn_batch *batch, diag *err)
{
    preview_root *root = &p->roots.items[index];
    const value *source = parse(p, text_of(p, root->place), batch->space, err);
    const blueprint *plan =
        source ? blueprint_read(&p->g->context, source, NULL, batch->space, err) : NULL;
    if (!plan) {
        return false;
    }
    const char *prefab = prefab_path_of(source);
    root->prefab = prefab ? arena_copy_text(p->memory, prefab) : NULL;
    spawned *const *first = batch->last ? &batch->last->next : &batch->first;
    p->g->context.last_id = spot_of(index, 0) - 1;
    bool ok = spawn_entity(batch, plan, &(origin){ ORIGIN_LISTED, .index = index }, err) ||
              spawn_tolerate(batch, err);
    for (const spawned *made = *first; made; made = made->next) {
        array_push(p->memory, &root->parts, made->e);
    }
    return ok;
}

static void remove_outdated(errand *job)
{
    preview *p = job->p;
    for (int i = 0; i < p->roots.count; i++) {
        preview_root *root = &p->roots.items[i];
        file_data text = text_of(p, job->places.items[i]);
        uint64_t hash = hash_bytes(HASH_START, text.bytes, text.size) | 1;
        if (hash != root->hash) {
            for (int part = 0; part < root->parts.count; part++) {
                world_destroy(p->w, root->parts.items[part]);
            }
            forget_root(p, root);
        }
        root->place = job->places.items[i];
        root->hash = hash;
        root->subjects = NULL;
    }
    // Physics must see them go before others come with the same ids.
    physics_sync(game_top(p->g)->physics);
    world_remove_dead(p->w);
    physics_sync(game_top(p->g)->physics);
}

static bool load(void *context, diag *err)
{
    errand *job = context;
    preview *p = job->p;
    if (job->afresh) {
        forget_roots(p);
        if (!load_settings(p, err)) {
            return false;
        }
        array_resize(p->memory, &p->roots, job->places.count);
    }
    remove_outdated(job);
    spawn_batch batch = { p->w, &p->space, .in_isolation = p->is_prefab };
    for (int i = 0; i < p->roots.count; i++) {
        if (p->roots.items[i].parts.count == 0 && !load_root(p, i, &batch, err)) {
            return false;
        }
    }
    bool ok = spawn_finish(&batch, err);
    game_settle(p->g);
    return ok;
}

// A game that has failed may be halfway through anything, so it is replaced.
static void start_game(preview *p)
{
    diag ignored;
    forget_roots(p);
    game_destroy(p->g);
    p->g = game_create(p->source, NULL, &ignored);
    // The last one's memory has just been given back, and the work is in the recovery copy.
    if (!p->g) {
        abort();
    }
    p->g->context.reloadable = true;
    p->w = game_top(p->g)->w;
}

void preview_follow(preview *p, const draft *shown, bool is_prefab)
{
    bool same_file = p->g && p->shown == shown;
    if (same_file && p->revision == shown->text.revision && !p->stale) {
        return;
    }
    if (!p->g) {
        start_game(p);
    }
    p->shown = shown;
    p->is_prefab = is_prefab;
    p->revision = shown->text.revision;
    p->stale = false;
    p->generation++;
    p->space.memory = p->memory;
    scratch_rewind(&p->space, (scratch_mark){ 0 });
    errand job = { p };
    bool ok = check_syntax(p, &p->fault) && find_roots(p, &job.places, &p->fault);
    uint64_t settings_hash = ok ? hash_settings(p, &job.places) : 0;
    job.afresh = !same_file || !p->readable || settings_hash != p->settings_hash ||
                 job.places.count != p->roots.count;
    p->settings_hash = settings_hash;
    p->readable = ok && game_guard(p->g, load, &job, &p->fault);
    scratch_rewind(&p->space, (scratch_mark){ 0 });
    array_free(p->memory, &job.places);
    if (!p->readable) {
        start_game(p);
    }
}

void preview_close(preview *p)
{
    forget_roots(p);
    array_free(p->memory, &p->roots);
    scratch_free(&p->space);
    game_destroy(p->g);
    *p = (preview){ p->memory, .generation = p->generation + 1 };
}

entity preview_entity(const preview *p, spot id)
{
    const entity_list *parts =
        id && spot_root(id) < p->roots.count ? &p->roots.items[spot_root(id)].parts : NULL;
    entity e = parts && spot_part(id) < parts->count ? parts->items[spot_part(id)] : ENTITY_NONE;
    return world_is_alive(p->w, e) ? e : ENTITY_NONE;
}

void preview_spoil(preview *p, spot id)
{
    p->roots.items[spot_root(id)].hash = 0;
    p->stale = true;
}

const value *preview_setting(const preview *p, const char *key)
{
    return value_get(game_top(p->g)->scene, key);
}
