#include "engine/scene/map_plan.h"

#include <string.h>

#include "engine/tilemap/map_object.h"

// The field that a property names, or NULL. "body.mass" always names one. LDtk allows no dots, so
// "body_mass" does too if the entity has that component. A bare "hp" names only a field of one of
// the game's own components, since "speed" or "type" would seldom mean the engine's.
static const char *field_named(const char *key, const component_type *type, bool present, bool own)
{
    size_t length = strlen(type->name);
    if (strncmp(key, type->name, length) == 0 &&
        (key[length] == '.' ||
         (key[length] == '_' && present && component_find_field(type, key + length + 1)))) {
        return key + length + 1;
    }
    return present && own && component_find_field(type, key) ? key : NULL;
}

static bool give_fields(const map_planner *m, const member *entry, blueprint *plan, bool *claimed,
                        diag *err)
{
    bool own = false; // The game's components come after the engine's internal ones.
    for (int i = 0; m->context->types[i]; i++) {
        const component_type *type = m->context->types[i];
        const char *name = field_named(entry->key, type, plan->components[i].fields != NULL, own);
        bool whole = strcmp(entry->key, type->name) == 0 && entry->value.kind == VALUE_OBJECT;
        own |= type->internal;
        if (type->internal || type == &map_object_type || (!name && !whole)) {
            continue;
        }
        member *one = scratch_new(m->space, member, 1);
        *one = (member){ name, entry->at, entry->value };
        value fields = whole ? entry->value : (value){ VALUE_OBJECT, 1, entry->at, .members = one };
        *claimed = true;
        if (!blueprint_read_component(m->context, type, &fields, m->space, &plan->components[i],
                                      err)) {
            return false;
        }
    }
    return true;
}

static bool is_empty(const value *item)
{
    return item->kind == VALUE_NULL || (item->kind == VALUE_TEXT && !item->text[0]);
}

bool map_plan_properties(const map_planner *m, const value *properties, blueprint *plan, diag *err)
{
    plan->extras = value_object(m->space, properties->count);
    plan->claimed_extras = 0;
    for (int i = 0; i < properties->count && m->own.apply_properties; i++) {
        const member *entry = &properties->members[i];
        bool claimed = strcmp(entry->key, "name") == 0;
        if (is_empty(&entry->value)) { // Any default stands.
            continue;
        }
        if (!give_fields(m, entry, plan, &claimed, err)) {
            return false;
        }
        member *extras = plan->extras.members;
        int place = claimed ? plan->claimed_extras++ : plan->extras.count;
        extras[plan->extras.count++] = extras[place];
        extras[place] = *entry;
    }
    return true;
}
