#include "runtime/entity_lint.h"

#include <strings.h>

#include "engine/animation/animation.h"
#include "engine/graphics/sprite.h"
#include "engine/ui/widget.h"

// What the description gives for a field, or NULL.
static const value *given(const world *w, const blueprint *plan, const component_type *type,
                          const char *name)
{
    const value **fields = plan->components[blueprint_find_type(w->context, type->name)].fields;
    return fields ? fields[component_find_field(type, name) - type->fields] : NULL;
}

// A sentence, an address or a pattern is none.
static bool looks_like_path(const char *text)
{
    static const char *const extensions[] = { ".json", ".lua",  ".png", ".jpg", ".jpeg", ".gif",
                                              ".bmp",  ".webp", ".wav", ".ogg", ".mp3",  ".flac" };
    const char *dot = strrchr(text, '.');
    bool known = false;
    for (int i = 0; dot && i < COUNT_OF(extensions); i++) {
        known |= strcasecmp(dot, extensions[i]) == 0;
    }
    return known && strchr(text, '/') && !strchr("./~", text[0]) &&
           !strpbrk(text, " \t\n:%*?#$<[{");
}

static void check_path(const entity_lint *lint, const char *key, const value *path)
{
    suggestion search = { .wrong = path->text };
    size_t length = strlen(path->text);
    for (int i = 0; i < lint->path_count; i++) {
        // A script may put a folder before it.
        const char *other = lint->paths[i];
        size_t extra = strlen(other) > length ? strlen(other) - length : 0;
        if (extra > 0 && other[extra - 1] == '/' && strcmp(other + extra, path->text) == 0) {
            return;
        }
        suggestion_offer(&search, other);
    }
    diag said;
    diag_set(&said, path->at, "the property '%s' looks like a path, but there is no file '%s'", key,
             path->text);
    if (search.best) {
        diag_suggest(&said, &search);
    } else {
        diag_append(&said, " (paths start at the game's folder)");
    }
    assets_warn(lint->cache, path->at, "%s", said.message);
}

static void check_property(const entity_lint *lint, const char *key, const value *item)
{
    if (item->kind == VALUE_TEXT && looks_like_path(item->text) &&
        !assets_exists(lint->cache, item->text)) {
        check_path(lint, key, item);
    }
    for (int i = 0; item->kind == VALUE_LIST && i < item->count; i++) {
        check_property(lint, key, &item->items[i]);
    }
    for (int i = 0; item->kind == VALUE_OBJECT && i < item->count && !spawn_is_reference(item);
         i++) {
        check_property(lint, key, &item->members[i].value);
    }
}

static void check_source(const entity_lint *lint, const world *w, const spawned *made)
{
    const sprite *look = world_get(w, made->e, &sprite_type);
    const value *source = given(w, made->plan, &sprite_type, "source");
    if (!look || !look->image || !source || world_get(w, made->e, &animation_type)) {
        return;
    }
    rect part = look->source;
    vec2 size = sprite_image_size(look, lint->cache);
    if (part.width > 0 && part.height > 0 &&
        (part.x >= size.x || part.y >= size.y || part.x + part.width <= 0 ||
         part.y + part.height <= 0)) {
        assets_warn(lint->cache, source->at.file ? source->at : made->plan->at,
                    "sprite.source lies outside '%s', which is %.0f by %.0f, so nothing is drawn: "
                    "give [x, y, width, height] in pixels from its top-left corner",
                    assets_path(lint->cache, look->image), size.x, size.y);
    }
}

// The description may not last until the scripts have been read.
static void keep_event(entity_lint *lint, const value *name)
{
    if (name && name->kind == VALUE_TEXT && name->text[0] && name->at.file) {
        value kept = value_copy_to(lint->space, name);
        kept.at = name->at;
        kept.at.file = scratch_copy_text(lint->space, name->at.file, strlen(name->at.file));
        array_push(lint->space->memory, &lint->events, kept);
    }
}

void entity_lint_check(entity_lint *lint, const world *w, const spawned *made)
{
    const value *properties = &made->plan->properties;
    for (int i = 0; i < properties->count; i++) {
        check_property(lint, properties->members[i].key, &properties->members[i].value);
    }
    check_source(lint, w, made);
    keep_event(lint, given(w, made->plan, &widget_type, "on_press"));
    keep_event(lint, given(w, made->plan, &widget_type, "on_change"));
}

void entity_lint_finish(entity_lint *lint, const script_lint *scripts)
{
    for (int i = 0; i < lint->events.count; i++) {
        script_lint_event(scripts, lint->events.items[i].text, lint->events.items[i].at);
    }
    array_free(lint->space->memory, &lint->events);
}
