#include "bindings/name_set.h"

#include <string.h>

void name_set_add(name_set *set, scratch *space, const char *name)
{
    if (!name_set_has(set, name)) {
        const char *kept = scratch_copy_text(space, name, strlen(name));
        map_put(space->memory, &set->known, kept, set);
        array_push(space->memory, &set->names, kept);
    }
}

bool name_set_has(const name_set *set, const char *name)
{
    return map_get(&set->known, name) != NULL;
}

void name_set_offer(const name_set *set, suggestion *search)
{
    for (int i = 0; i < set->names.count; i++) {
        suggestion_offer(search, set->names.items[i]);
    }
}
