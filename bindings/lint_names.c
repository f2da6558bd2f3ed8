// The actions, clips, layers, functions and files that a script names. Only what is certain is
// reported: a name that is written out whole, as an argument of a call that is written out too.
#include "bindings/lint_internal.h"

#include "engine/assets/sheet.h"

// Whether `t` begins a call of module.function, for one of these functions.
static bool calls(const token *t, const char *module, const char *const *functions)
{
    bool named = false;
    for (; *functions; functions++) {
        named |= token_is(t + 2, *functions);
    }
    return named && token_is(t, module) && token_is(t + 1, ".") && !token_is(t - 1, ".") &&
           !token_is(t - 1, "function");
}

#define CALLS(t, module, ...) calls(t, module, (const char *const[]){ __VA_ARGS__, NULL })

void lint_names_learn(script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (CALLS(t, "input", "bind") && lint_literal(t + 3, 0)) {
            name_set_add(&lint->actions, lint->space, lint_literal(t + 3, 0)->text);
        }
        // A scene that is written in Lua may have actions of its own.
        bool lists_actions = token_is(t, "actions") && token_is(t + 1, "=") && token_is(t + 2, "{");
        int depth = lists_actions;
        for (const token *key = t + 3; depth > 0 && key->kind != TOKEN_END; key++) {
            depth += token_is(key, "{") - token_is(key, "}");
            if (depth == 1 && key->kind == TOKEN_NAME) {
                name_set_add(&lint->actions, lint->space, key->text);
            }
        }
        lint->binds_freely |= CALLS(t, "input", "bind") && !lint_literal(t + 3, 0);
    }
}

void script_lint_add_sheet(script_lint *lint, const char *script_path, asset_id sheet_id)
{
    name_set *set = script_path ? map_get(&lint->clips_by_script, script_path) : &lint->clips;
    if (script_path && !set) {
        set = scratch_new(lint->space, name_set, 1);
        map_put(lint->space->memory, &lint->clips_by_script,
                scratch_copy_text(lint->space, script_path, strlen(script_path)), set);
    }
    const sheet *frames = assets_sheet(lint->source->cache, sheet_id);
    for (int i = 0; i < frames->clip_count; i++) {
        name_set_add(set, lint->space, frames->clips[i].name);
    }
}

static void check_name(const script_lint *lint, const token *name, const name_set *set,
                       const char *complaint)
{
    if (name && !name_set_has(set, name->text)) {
        suggestion search = { .wrong = name->text };
        name_set_offer(set, &search);
        diag err;
        diag_set(&err, name->at, "%s '%s'", complaint, name->text);
        diag_suggest(&err, &search);
        assets_tolerate(lint->source->cache, &err);
    }
}

static void check_file(const script_lint *lint, const token *path, asset_kind kind)
{
    diag err;
    if (path && !assets_load(lint->source->cache, kind, path->text, path->at, &err)) {
        assets_tolerate(lint->source->cache, &err);
    }
}

static void check_module(const script_lint *lint, const token *name)
{
    assets *cache = lint->source->cache;
    char stem[FILE_PATH_SIZE / 2], path[FILE_PATH_SIZE];
    snprintf(stem, sizeof stem, "%s", name->text);
    for (char *dot; (dot = strchr(stem, '.'));) {
        *dot = '/';
    }
    snprintf(path, sizeof path, "%s/init.lua", stem);
    bool built_in = strstr(" string table math utf8 coroutine os package debug _G ", stem) &&
                    !strchr(stem, '/');
    if (!built_in && !assets_exists(cache, path)) {
        snprintf(path, sizeof path, "%s.lua", stem);
        check_file(lint, &(token){ TOKEN_STRING, path, name->at }, ASSET_TEXT);
    }
}

static void check_layer(const script_lint *lint, const token *name)
{
    int index;
    diag err;
    if (!layers_read_one(&lint->source->layers,
                         &(value){ VALUE_TEXT, .at = name->at, .text = name->text }, "a layer",
                         &index, &err)) {
        assets_tolerate(lint->source->cache, &err);
    }
}

// In a query's filter or a collider's fields, from the bracket that opens them.
static void check_layers(const script_lint *lint, const token *t)
{
    int depth = 0;
    do {
        depth += (token_is(t, "(") || token_is(t, "{")) - (token_is(t, ")") || token_is(t, "}"));
        bool names_layers =
            (token_is(t, "layers") || token_is(t, "layer") || token_is(t, "ignore")) &&
            token_is(t + 1, "=");
        bool listed = token_is(t + 2, "{");
        for (const token *name = t + 2 + listed;
             names_layers && name->kind == TOKEN_STRING && !token_is(name + 1, ".."); name += 2) {
            check_layer(lint, name);
            names_layers = listed && token_is(name + 1, ",");
        }
    } while ((++t)->kind != TOKEN_END && depth > 0);
}

static void check_call(const script_lint *lint, const token *t)
{
    if (!lint->binds_freely && CALLS(t, "input", "down", "pressed", "released", "value", "axis")) {
        check_name(lint, lint_literal(t + 3, 0), &lint->actions, "there is no action");
        check_name(lint, token_is(t + 2, "axis") ? lint_literal(t + 3, 1) : NULL, &lint->actions,
                   "there is no action");
    } else if (CALLS(t, "world", "spawn") || CALLS(t, "scene", "change", "push")) {
        check_file(lint, lint_literal(t + 3, 0), ASSET_JSON);
    } else if (CALLS(t, "audio", "play", "music")) {
        check_file(lint, lint_literal(t + 3, 0), ASSET_SOUND);
    } else if (CALLS(t, "draw", "image")) {
        check_file(lint, lint_literal(t + 3, 0), ASSET_IMAGE);
    } else if (token_is(t, "physics") && token_is(t + 3, "(")) {
        check_layers(lint, t + 3);
    }
}

static void check_assignment(const script_lint *lint, const token *t)
{
    if (token_is(t, "collider") && token_is(t + 1, "=") && token_is(t + 2, "{")) {
        check_layers(lint, t + 2);
    } else if (token_is(t, "collider") && token_is(t + 1, ".") && token_is(t + 2, "layer") &&
               token_is(t + 3, "=") && t[4].kind == TOKEN_STRING && !token_is(t + 5, "..")) {
        check_layer(lint, t + 4);
    } else if (token_is(t, "require") && token_is(t - 3, "local") && t[-3].at.col == 1 &&
               lint_literal(t + 1, 0)) {
        // One that is indented may be a library's, for another Lua.
        check_module(lint, lint_literal(t + 1, 0));
    }
}

// As in a table that describes an entity.
static void check_path_field(const script_lint *lint, const token *t)
{
    static const struct {
        const char *key, *extension;
        asset_kind kind;
    } fields[] = { { "prefab", ".json", ASSET_JSON },
                   { "sheet", ".json", ASSET_SHEET },
                   { "tileset", ".json", ASSET_TILESET },
                   { "font", ".ttf", ASSET_FONT },
                   { "image", ".png", ASSET_IMAGE } };
    const char *dot = t[2].kind == TOKEN_STRING && token_is(t + 1, "=") && !token_is(t + 3, "..") &&
                              !token_is(t - 1, "local")
                          ? strrchr(t[2].text, '.')
                          : NULL;
    for (int i = 0; dot && i < COUNT_OF(fields); i++) {
        if (token_is(t, fields[i].key) && strcmp(dot, fields[i].extension) == 0 &&
            strchr(t[2].text, '/') && !strchr(t[2].text, '%')) {
            check_file(lint, t + 2, fields[i].kind);
        }
    }
}

// Unless the file uses the module as a whole, and so may add to it unseen.
static void check_members(const script_lint *lint, const token *tokens, const api_module *module)
{
    name_set members = { 0 };
    char complaint[64];
    snprintf(complaint, sizeof complaint, "%s has no function", module->name);
    for (const token *t = tokens; t->kind != TOKEN_END; t++) {
        if (token_is(t, module->name) && !token_is(t - 1, ".") && !token_is(t - 1, ":") &&
            !token_is(t + 1, ".")) {
            return;
        }
    }
    lint_list_functions(lint, module, &members);
    for (const token *t = tokens; t->kind != TOKEN_END; t++) {
        if (token_is(t, module->name) && lint_is_built_in(lint, t) && token_is(t + 3, "(")) {
            check_name(lint, t + 2, &members, complaint);
        }
    }
}

// As in `self.animation`, or a local that was declared as such. Any other may be the game's own.
static bool is_animation(const token *t)
{
    const token *at = t->declaration;
    const token *name = at && token_is(at + 1, "=") && at[2].kind == TOKEN_NAME ? at + 4 : t;
    return token_is(t, "animation") && token_is(name, "animation") && token_is(name - 1, ".");
}

// A script that changes sheets may play the clips of any.
static void check_clip(const script_lint *lint, const token *t, bool changes_sheet)
{
    bool plays = token_is(t + 1, ":") && token_is(t + 2, "play");
    bool assigns = token_is(t + 1, ".") && token_is(t + 2, "clip") && token_is(t + 3, "=") &&
                   t[4].kind == TOKEN_STRING && !token_is(t + 5, "..");
    if (is_animation(t) && (plays || assigns)) {
        const name_set *own = token_is(t - 2, "self") && !changes_sheet
                                  ? map_get(&lint->clips_by_script, t->at.file)
                                  : NULL;
        check_name(lint, plays ? lint_literal(t + 3, 0) : t + 4, own ? own : &lint->clips,
                   own ? "no sheet of an entity with this script has a clip"
                       : "no sheet has a clip");
    }
}

void lint_names(const script_lint *lint, const lint_file *file)
{
    for (const api_module *const *module = global_modules; *module; module++) {
        check_members(lint, file->tokens, *module);
    }
    bool changes_sheet = false;
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        changes_sheet |= token_is(t, "sheet");
    }
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (lint_is_built_in(lint, t)) {
            check_call(lint, t);
        }
        check_assignment(lint, t);
        check_path_field(lint, t);
        check_clip(lint, t, changes_sheet);
    }
}
