#include "engine/ecs/component.h"

#include <float.h>
#include <string.h>

int component_field_count(const component_type *type)
{
    int count = 0;
    while (type->fields[count].name) {
        count++;
    }
    return count;
}

const field *component_find_field(const component_type *type, const char *name)
{
    for (const field *f = type->fields; f->name; f++) {
        if (strcmp(f->name, name) == 0) {
            return f;
        }
    }
    return NULL;
}

bool component_no_such_field(const component_type *type, const char *name, source_pos at, diag *err)
{
    suggestion search = { .wrong = name };
    for (const field *f = type->fields; f->name; f++) {
        suggestion_offer(&search, f->name);
    }
    diag_set(err, at, "%s has no field '%s'", type->name, name);
    return diag_suggest(err, &search);
}

void field_range(const field *f, double *min, double *max)
{
    bool open = f->min == 0 && f->max == 0;
    *min = open ? -DBL_MAX : f->min;
    *max = open ? DBL_MAX : f->max;
    if (f->flags & FIELD_ABOVE_MIN) {
        *min = nextafter(f->min, DBL_MAX);
    }
}
