#include "runtime/checker.h"

#include "bindings/script_check.h"
#include "engine/animation/animation.h"
#include "runtime/entity_lint.h"
#include "runtime/file_kinds.h"
#include "runtime/watchdog.h"

typedef struct listed_file {
    const char *path;
    file_kind kind;
    bool compiles;
    lint_file *code; // Of a Lua file that compiles, and is no test.
} listed_file;

typedef struct checker {
    project *source;
    assets *cache;
    scratch space;
    listed_file *files;
    int count;
    script_lint lint;
    entity_lint entities;
    name_set scripts; // Those that some entity has.
    name_set placed;  // The maps that some entity shows.

    // A script that runs away abandons the game, so each file has one of its own.
    game *g;
    vm *machine;
    watchdog dog;
    listed_file *file;
    void (*work)(struct checker *c);
} checker;

static void note(const checker *c, bool ok, diag *err)
{
    if (!ok) {
        diag_locate(err, (source_pos){ c->file->path });
        assets_tolerate(c->cache, err);
    }
}

static bool run_work(void *context, diag *err)
{
    checker *c = context;
    c->g->repeating = true; // So that nothing is printed.
    c->machine = vm_create(c->g, &(vm_desc){ .watch = &c->dog.watch }, err);
    if (c->machine) {
        watchdog_start(&c->dog, c->machine, c->source->script_seconds);
        c->work(c);
    }
    return c->machine != NULL;
}

static void in_fresh_game(checker *c, listed_file *file, void (*work)(checker *c))
{
    diag err;
    c->file = file;
    c->work = work;
    c->g = game_create(c->source, NULL, &err);
    note(c, c->g && game_guard(c->g, run_work, c, &err), &err);
    watchdog_stop(&c->dog);
    game_destroy(c->g);
}

static void check_made(checker *c, const spawn_batch *batch)
{
    for (const spawned *made = batch->first; made; made = made->next) {
        const animation *player = world_get(batch->w, made->e, &animation_type);
        const tilemap *grid = world_get(batch->w, made->e, &tilemap_type);
        for (int i = 0; i < made->plan->scripts.count; i++) {
            name_set_add(&c->scripts, &c->space, made->plan->scripts.items[i].text);
            if (player) {
                script_lint_add_sheet(&c->lint, made->plan->scripts.items[i].text, player->sheet);
            }
        }
        if (grid && tilemap_is_whole_map(grid)) {
            name_set_add(&c->placed, &c->space, assets_path(c->cache, grid->map));
        }
        entity_lint_check(&c->entities, batch->w, made);
        watchdog_feed(&c->dog);
        script_check_entity(c->machine, batch, made);
    }
}

// From game.json, a player in it, or a scene. One whose bindings are faulty still counts.
static void learn_actions(checker *c, const value *holder)
{
    const value *actions = value_get(holder, "actions"), *players = value_get(holder, "players");
    for (int i = 0; actions && actions->kind == VALUE_OBJECT && i < actions->count; i++) {
        name_set_add(&c->lint.actions, &c->space, actions->members[i].key);
    }
    for (int i = 0; players && players->kind == VALUE_LIST && i < players->count; i++) {
        learn_actions(c, &players->items[i]);
    }
}

static void check_scene(checker *c)
{
    stage *top = game_top(c->g);
    spawn_batch batch = { top->w, &c->g->space };
    diag err;
    top->scene = assets_load_json(c->cache, c->file->path, NOWHERE, &err);
    learn_actions(c, top->scene);
    note(c, top->scene && stage_load(top, &c->g->input, &batch, &err), &err);
    check_made(c, &batch);
}

static void check_entity(checker *c, const value *source, bool in_isolation)
{
    spawn_batch batch = { game_top(c->g)->w, &c->g->space, .in_isolation = in_isolation };
    diag err;
    const blueprint *plan = blueprint_read(&c->g->context, source, NULL, batch.space, &err);
    note(c,
         plan && spawn_entity(&batch, plan, &(origin){ ORIGIN_SPAWNED }, &err) &&
             spawn_finish(&batch, &err),
         &err);
    check_made(c, &batch);
}

static void check_prefab(checker *c)
{
    check_entity(c, &VALUE_OF_TEXT(c->file->path), true);
}

// With the entities that its tiles stand for, which no map need use yet.
static void check_tileset(checker *c)
{
    diag err;
    asset_id id = assets_load(c->cache, ASSET_TILESET, c->file->path, NOWHERE, &err);
    note(c, id, &err);
    const tileset *set = id ? assets_tileset(c->cache, id) : NULL;
    for (int i = 0; set && i < set->tile_count; i++) {
        if (set->tiles[i].spawn.kind != VALUE_NULL) {
            check_entity(c, &set->tiles[i].spawn, true);
        }
    }
}

// A level that an entity shows has been checked already, with that entity's choice of prefabs.
static void check_level(checker *c, const char *path)
{
    diag err;
    asset_id id = assets_load(c->cache, ASSET_LEVEL, path, NOWHERE, &err);
    note(c, id, &err);
    const level_map *whole = id ? assets_level(c->cache, id) : NULL;
    if (whole && whole->item_count > 0 && whole->items[0].kind == ITEM_MAP) {
        for (int i = 0; i < whole->item_count; i++) {
            check_level(c, whole->items[i].path);
        }
    } else if (whole && !name_set_has(&c->placed, path)) {
        value fields = value_object(&c->g->space, 1), holder = value_object(&c->g->space, 1);
        value_put(&fields, "map", VALUE_OF_TEXT(path));
        value_put(&holder, "tilemap", fields);
        check_entity(c, &holder, false);
    }
}

static void check_map(checker *c)
{
    const char *path = c->file->path;
    diag err;
    asset_id document = assets_load(c->cache, ASSET_DOCUMENT, path, NOWHERE, &err);
    const value *root = document ? assets_get(c->cache, document, ASSET_DOCUMENT) : NULL;
    const value *worlds = value_get(root, "worlds");
    if (!worlds || worlds->kind != VALUE_LIST || worlds->count < 2) {
        check_level(c, path);
        return;
    }
    for (int i = 0; i < worlds->count; i++) {
        const value *name = value_get(&worlds->items[i], "identifier");
        char named[FILE_PATH_SIZE];
        snprintf(named, sizeof named, "%s#%s", path,
                 name && name->kind == VALUE_TEXT ? name->text : "");
        check_level(c, named);
    }
}

static bool starts_with(const char *path, const char *folder)
{
    return strncmp(path, folder, strlen(folder)) == 0;
}

static bool is_script(const checker *c, const char *path)
{
    return starts_with(path, "scripts/") || name_set_has(&c->scripts, path);
}

static void check_lua(checker *c)
{
    const char *path = c->file->path;
    if (c->lint.globals.names.count == 0) {
        script_check_list_globals(c->machine, &c->lint.globals, &c->space);
    }
    c->file->compiles = script_check_syntax(c->machine, path);
    if (c->file->compiles && starts_with(path, "scripts/") && !name_set_has(&c->scripts, path)) {
        script_check_load(c->machine, path, (source_pos){ path });
    }
}

static void check_assets(checker *c, file_kind kind, asset_kind as)
{
    for (c->file = c->files; c->file < c->files + c->count; c->file++) {
        diag err;
        if (c->file->kind == kind &&
            (kind == FILE_SHEET || !assets_were_tried(c->cache, c->file->path))) {
            note(c, assets_load(c->cache, as, c->file->path, NOWHERE, &err), &err);
        }
    }
}

static void check_each(checker *c, file_kind kind, void (*work)(checker *c))
{
    for (int i = 0; i < c->count; i++) {
        if (c->files[i].kind == kind) {
            in_fresh_game(c, &c->files[i], work);
        }
    }
}

static void list_files(checker *c)
{
    const char **paths = assets_list(c->cache, &c->space, &c->count);
    c->files = scratch_new(&c->space, listed_file, c->count + 1);
    c->entities = (entity_lint){ c->cache, &c->space, paths, c->count };
    const value *start = c->source->start;
    diag err;
    if (start && !assets_load_json(c->cache, start->text, start->at, &err)) {
        assets_tolerate(c->cache, &err);
    }
    for (int i = 0; i < c->count; i++) {
        file_kind kind = file_kind_of(c->source, paths[i]);
        bool is_start = start && kind != FILE_OTHER && strcmp(paths[i], start->text) == 0;
        bool for_tests = starts_with(paths[i], "tests/") && kind != FILE_LUA;
        c->files[i] = (listed_file){ paths[i], is_start    ? FILE_SCENE
                                               : for_tests ? FILE_DATA
                                                           : kind };
    }
}

// Other Lua may be a tool that is kept in the game's folder.
static bool is_required(const checker *c, const char *path)
{
    char name[FILE_PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(strlen(path) - strlen(".lua")), path);
    for (char *slash; (slash = strchr(name, '/'));) {
        *slash = '.';
    }
    return starts_with(path, "lib/") || name_set_has(&c->lint.used, name);
}

// Tests are not checked, since they may name what does not exist on purpose.
static void learn_lua(checker *c, listed_file *file)
{
    bool is_test = starts_with(file->path, "tests/");
    if (!file->compiles) {
        c->lint.is_partial |= !is_test;
        return;
    }
    const file_data *text =
        assets_get(c->cache, assets_find(c->cache, ASSET_TEXT, file->path), ASSET_TEXT);
    lint_file *code = script_lint_read(&c->lint, file->path, text->bytes);
    if (is_test) {
        script_lint_learn_test(&c->lint, code);
    } else {
        code->is_script = is_script(c, file->path);
        script_lint_learn(&c->lint, code);
        file->code = code;
    }
}

static void learn_data(checker *c, const listed_file *file)
{
    asset_id id = assets_find(c->cache, ASSET_JSON, file->path);
    id = id ? id : assets_find(c->cache, ASSET_DOCUMENT, file->path);
    if (id) {
        script_lint_learn_data(&c->lint, assets_get(c->cache, id, assets_kind(c->cache, id)),
                               file->kind == FILE_DATA);
    }
}

static void lint_scripts(checker *c)
{
    for (asset_id id = 1; id <= assets_count(c->cache); id++) {
        if (assets_kind(c->cache, id) == ASSET_SHEET) {
            script_lint_add_sheet(&c->lint, NULL, id);
        }
    }
    for (listed_file *file = c->files; file < c->files + c->count; file++) {
        if (file->kind == FILE_LUA) {
            learn_lua(c, file);
        } else {
            learn_data(c, file);
        }
    }
    for (const listed_file *file = c->files; file < c->files + c->count; file++) {
        if (file->code && (file->code->is_script || is_required(c, file->path))) {
            // A script that names it by its path spawns an entity with it.
            file->code->is_on_entity =
                name_set_has(&c->scripts, file->path) ||
                (file->code->is_script && name_set_has(&c->lint.strings, file->path));
            script_lint_file(&c->lint, file->code);
        }
    }
    entity_lint_finish(&c->entities, &c->lint);
}

int checker_run(project *source)
{
    checker c = { source, source->cache, { assets_memory(source->cache) } };
    c.lint = (script_lint){ source, &c.space };
    assets_become_tolerant(c.cache);
    diag err;
    bool understood = project_read(source, &err);
    if (!understood) {
        diag_locate(&err, (source_pos){ "game.json" });
        assets_tolerate(c.cache, &err);
    }
    for (int i = 0; i < UI_ACTION_COUNT; i++) {
        name_set_add(&c.lint.actions, &c.space, ui_actions[i].name);
    }
    learn_actions(&c, source->settings);
    list_files(&c);
    // Without its layers, actions and components, the game's entities would be full of false
    // faults.
    if (understood) {
        check_each(&c, FILE_SCENE, check_scene);
        check_each(&c, FILE_PREFAB, check_prefab);
        check_each(&c, FILE_TILESET, check_tileset);
        check_each(&c, FILE_MAP, check_map);
    }
    check_assets(&c, FILE_SHEET, ASSET_SHEET);
    check_each(&c, FILE_LUA, check_lua);
    if (understood) {
        lint_scripts(&c);
    }
    // Last, so that a damaged one is reported where it is used, if it is.
    check_assets(&c, FILE_IMAGE, ASSET_IMAGE);
    check_assets(&c, FILE_SOUND, ASSET_SOUND);
    return c.count;
}
