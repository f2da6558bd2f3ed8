#include "engine/scene/pairing.h"

#include "engine/core/hash.h"
#include "engine/core/sort.h"

// From the surest to the least sure. Each pairs off, in order, those that are still single.
typedef enum likeness { SAME_TEXT, SAME_NAME, SAME_MAKE, SAME_PLACE, LIKENESS_COUNT } likeness;

// Its scripts and which components it has; and, `in_full`, all that they are given.
static uint64_t hash_plan(const world_context *context, const blueprint *plan, bool in_full)
{
    uint64_t hash = value_hash(HASH_START, &plan->scripts);
    for (int type = 0; context->types[type]; type++) {
        const value **fields = plan->components[type].fields;
        hash = hash_integer(hash, fields != NULL);
        for (int i = 0; in_full && fields && context->types[type]->fields[i].name; i++) {
            hash = value_hash(hash, fields[i] ? fields[i] : &VALUE_OF_NULL);
        }
    }
    return in_full ? value_hash(hash_text(hash, plan->name ? plan->name : ""), &plan->properties)
                   : hash;
}

// 0 is like nothing.
static uint64_t key_of(const world_context *context, plan_list list, int index, likeness how)
{
    const blueprint *plan = &list.plans[index];
    switch (how) {
    case SAME_TEXT:
        return list.sources ? value_hash(HASH_START, &list.sources[index])
                            : hash_plan(context, plan, true);
    case SAME_NAME:
        return plan->name ? hash_text(HASH_START, plan->name) : 0;
    case SAME_MAKE:
        return hash_plan(context, plan, false);
    default:
        return (uint64_t)list.count << 32 | (uint64_t)index;
    }
}

// One of the two lists.
typedef struct side {
    plan_list list;
    int *partners;
    sort_item *single; // Those without a partner, sorted by a key.
    int single_count;
} side;

static side side_of(plan_list list, scratch *space)
{
    side s = { list, scratch_new(space, int, list.count),
               scratch_new(space, sort_item, 2 * list.count) };
    for (int i = 0; i < list.count; i++) {
        s.partners[i] = -1;
    }
    return s;
}

static void sort_single(const world_context *context, side *s, likeness how)
{
    s->single_count = 0;
    for (int i = 0; i < s->list.count; i++) {
        uint64_t key = s->partners[i] < 0 ? key_of(context, s->list, i, how) : 0;
        if (key) {
            s->single[s->single_count++] = (sort_item){ key, (uint32_t)i };
        }
    }
    sort_items(s->single, s->single + s->single_count, s->single_count);
}

const int *pairing_find(const world_context *context, plan_list before, plan_list after,
                        scratch *space)
{
    side old = side_of(before, space);
    side new = side_of(after, space);
    for (int how = 0; how < LIKENESS_COUNT; how++) {
        sort_single(context, &old, (likeness)how);
        sort_single(context, &new, (likeness)how);
        for (int i = 0, j = 0; i < old.single_count && j < new.single_count;) {
            sort_item a = old.single[i], b = new.single[j];
            if (a.key == b.key) {
                old.partners[a.index] = (int)b.index;
                new.partners[b.index] = (int)a.index;
            }
            i += a.key <= b.key;
            j += b.key <= a.key;
        }
    }
    return new.partners;
}
