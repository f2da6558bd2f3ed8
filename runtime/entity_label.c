#include "runtime/entity_label.h"

#include <string.h>

#include "engine/ecs/labels.h"
#include "engine/scene/origin.h"

const char *path_stem(const char *path, char out[ENTITY_LABEL_SIZE])
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    snprintf(out, ENTITY_LABEL_SIZE, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)),
             name);
    return out;
}

static const char *prefab_of(const world *w, entity e)
{
    const origin *from = world_get(w, e, &origin_type);
    const value *source = !from ? NULL : from->stood_for ? &from->stood_for->spawn : from->source;
    source = source && source->kind == VALUE_OBJECT ? value_get(source, "prefab") : source;
    return source && source->kind == VALUE_TEXT ? source->text : NULL;
}

static const char *first_component(const world *w, entity e)
{
    for (int i = 1; i < w->pool_count; i++) {
        if (!w->pools[i].type->internal && pool_get(&w->pools[i], e)) {
            return w->pools[i].type->name;
        }
    }
    return "entity";
}

const char *entity_label(const world *w, entity e, const char *prefab, char out[ENTITY_LABEL_SIZE])
{
    const char *name = labels_name(w, e);
    prefab = prefab || name ? prefab : prefab_of(w, e);
    if (!name && prefab) {
        return path_stem(prefab, out);
    }
    name = name ? name : labels_first_tag(w, e);
    snprintf(out, ENTITY_LABEL_SIZE, "%s", name ? name : first_component(w, e));
    return out;
}
