#include "runtime/editing/copy_names.h"

#include <string.h>

#include "engine/core/json.h"
#include "engine/ecs/labels.h"

typedef struct renaming {
    workspace *ws;
    map own;   // The names of the copies that the scene has too,
    map fresh; // and from each that is referred to, to its new one.
} renaming;

static const char *string_at(workspace *ws, const char *text, json_item item)
{
    diag ignored;
    const value *parsed =
        item.end ? json_parse(text + item.value, item.end - item.value, "", &ws->space, &ignored)
                 : NULL;
    return parsed && parsed->kind == VALUE_TEXT ? parsed->text : NULL;
}

// "door" becomes "door 2".
static const char *fresh_name(renaming *r, const char *name)
{
    char *fresh = map_get(&r->fresh, name);
    if (!fresh) {
        size_t size = strlen(name) + 16;
        fresh = scratch_alloc(&r->ws->space, size);
        for (int number = 2; number == 2 || labels_find(r->ws->view.w, fresh); number++) {
            snprintf(fresh, size, "%s %d", name, number);
        }
        map_put(r->ws->memory, &r->fresh, name, fresh);
    }
    return fresh;
}

static void replace_name(workspace *ws, json_text *text, json_item item, const char *name)
{
    json_replace(text, item, json_format(&VALUE_OF_TEXT(name), &text->style, &ws->space));
}

static void redirect(renaming *r, json_text *text, size_t container)
{
    json_item reference = text->bytes[container] == '{'
                              ? json_member(text->bytes, container, "$entity")
                              : (json_item){ 0 };
    const char *name = string_at(r->ws, text->bytes, reference);
    if (name && map_get(&r->own, name)) {
        replace_name(r->ws, text, reference, fresh_name(r, name));
        return;
    }
    json_each (text->bytes, container, one) {
        redirect(r, text, one.value);
        one.end = json_value_at(text->bytes, one.value).end;
    }
}

static void rename_if_referred_to(renaming *r, json_text *text, size_t top)
{
    json_item item = json_member(text->bytes, top, "name");
    const char *name = string_at(r->ws, text->bytes, item);
    if (name && map_get(&r->fresh, name)) {
        replace_name(r->ws, text, item, map_get(&r->fresh, name));
    }
}

static void rewrite_all(renaming *r, const char **literals, int count,
                        void (*change)(renaming *, json_text *, size_t))
{
    json_text text = { r->ws->memory };
    for (int i = 0; i < count; i++) {
        json_text_set(&text, (file_data){ literals[i], strlen(literals[i]) });
        change(r, &text, 0);
        literals[i] = scratch_copy_text(&r->ws->space, text.bytes, text.size);
    }
    json_text_free(&text);
}

void copy_names_separate(workspace *ws, const char **literals, int count)
{
    renaming r = { ws };
    bool refers = false;
    for (int i = 0; i < count; i++) {
        const char *name = string_at(ws, literals[i], json_member(literals[i], 0, "name"));
        if (name && labels_find(ws->view.w, name) && !map_get(&r.own, name)) {
            map_put(ws->memory, &r.own, name, ws);
        }
        refers |= strstr(literals[i], "$entity") != NULL;
    }
    if (refers) {
        rewrite_all(&r, literals, count, redirect);
        rewrite_all(&r, literals, count, rename_if_referred_to);
    }
    map_free(ws->memory, &r.own);
    map_free(ws->memory, &r.fresh);
}
