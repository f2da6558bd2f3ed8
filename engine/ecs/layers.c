#include "engine/ecs/layers.h"

bool layers_read_one(const layer_table *layers, const value *item, const char *what, int *out,
                     diag *err)
{
    if (value_read_enum(item, what, layers->names, out, err)) {
        return true;
    }
    if (item->kind == VALUE_TEXT) {
        diag_append(err, "; layers are listed under \"collision_layers\" in game.json");
    }
    return false;
}

bool layers_read_mask(const layer_table *layers, const value *item, const char *what, uint32_t *out,
                      diag *err)
{
    bool single = item->kind == VALUE_TEXT;
    if (!single && !value_expect_list(item, what, err)) {
        return false;
    }
    uint32_t mask = 0;
    for (int i = 0; i < (single ? 1 : item->count); i++) {
        int layer;
        if (!layers_read_one(layers, single ? item : &item->items[i], what, &layer, err)) {
            return false;
        }
        mask |= 1U << layer;
    }
    *out = mask;
    return true;
}
