#include "engine/game/digest.h"

#include "engine/assets/assets.h"
#include "engine/core/hash.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/scene/fields.h"

#define PRIME UINT64_C(0x7fffffff)

void digest_add(digest *state, int part, entity owner, uint64_t hash)
{
    state->parts[part] += hash;
    if (owner) {
        uint64_t small = hash >> 33;
        entity_sums *sums = &state->sums;
        sums->plain = (uint32_t)((sums->plain + small) % PRIME);
        sums->weighted = (uint32_t)((sums->weighted + small * (uint32_t)entity_id(owner)) % PRIME);
    }
}

uint64_t digest_odd_one_out(entity_sums a, entity_sums b)
{
    uint64_t divisor = (a.plain + PRIME - b.plain % PRIME) % PRIME;
    uint64_t id = (a.weighted + PRIME - b.weighted % PRIME) % PRIME;
    // By Fermat, dividing is multiplying by this power.
    for (uint64_t power = PRIME - 2; power > 0; power >>= 1) {
        id = power & 1 ? id * divisor % PRIME : id;
        divisor = divisor * divisor % PRIME;
    }
    return id;
}

// One field of every component in a pool.
typedef struct column {
    world *w;
    const pool *items;
    const field *f;
    uint64_t key;
    const char *usual; // Its default.
    scratch *space;
} column;

static uint64_t hash_field(const column *c, int position)
{
    const char *data = pool_at(c->items, position);
    const char *own = data + c->f->offset;
    switch (c->f->get ? FIELD_LIST : c->f->kind) {
    case FIELD_BOOL:
        return hash_integer(c->key, (uint64_t)*own);
    case FIELD_COLOR:
        return hash_bytes(c->key, own, sizeof(color));
    case FIELD_ASSET: {
        asset_id id = *(const asset_id *)own;
        const char *path = id ? assets_path(c->w->context->assets, id) : NULL;
        return path ? hash_bytes(c->key, path, strlen(path)) : 0;
    }
    default:
        break;
    }
    scratch_mark mark = scratch_save(c->space);
    value item = field_read(c->w, c->items->entities[position], c->f, data, c->space);
    uint64_t hash = value_hash(c->key, &item);
    scratch_rewind(c->space, mark);
    return hash;
}

static void add_numbers(const column *c, uint64_t *restrict sums)
{
    double usual = *(const double *)c->usual;
    for (int i = 0; i < c->items->count; i++) {
        double own = *(const double *)((const char *)pool_at(c->items, i) + c->f->offset);
        sums[i] += own == usual ? 0 : hash_number(c->key, own);
    }
}

// Neighbours often come from one prefab, so the last hash is kept. This is inline so that the
// compiler knows `size`, and calls no memcmp.
static inline void add_sized(const column *c, size_t size, uint64_t *restrict sums)
{
    const char *last = c->usual;
    uint64_t hash = 0;
    for (int i = 0; i < c->items->count; i++) {
        const char *own = (const char *)pool_at(c->items, i) + c->f->offset;
        if (memcmp(own, last, size) != 0) {
            hash = memcmp(own, c->usual, size) == 0 ? 0 : hash_field(c, i);
            last = own;
        }
        sums[i] += hash;
    }
}

// A field that has its default counts for nothing, so an engine that adds a field still gives old
// replays their hashes.
static void add_column(const column *c, uint64_t *sums)
{
    size_t size = c->f->get ? 0 : field_size(c->f->kind);
    if (c->f->get) {
        for (int i = 0; i < c->items->count; i++) {
            sums[i] += hash_field(c, i);
        }
    } else if (c->f->kind == FIELD_NUMBER || c->f->kind == FIELD_ANGLE) {
        add_numbers(c, sums);
    } else if (size == 1) {
        add_sized(c, 1, sums);
    } else if (size == 4) {
        add_sized(c, 4, sums);
    } else if (size == 8) {
        add_sized(c, 8, sums);
    } else {
        add_sized(c, size, sums);
    }
}

static void add_pool(digest *state, world *w, const pool *items, scratch *space)
{
    static const rect zeroes; // No field is larger.
    const component_type *type = items->type;
    uint64_t *sums = scratch_new(space, uint64_t, items->count);
    for (const field *f = type->fields; f->name; f++) {
        const char *usual =
            type->defaults ? (const char *)type->defaults + f->offset : (const char *)&zeroes;
        if (!(f->flags & FIELD_DERIVED)) {
            add_column(&(column){ w, items, f, hash_text(HASH_START, f->name), usual, space },
                       sums);
        }
    }
    uint64_t key = hash_text(HASH_START, type->name);
    for (int i = 0; i < items->count; i++) {
        entity e = items->entities[i];
        uint64_t hash = hash_integer(hash_integer(key, entity_id(e)), sums[i]);
        digest_add(state, DIGEST_FIRST_COMPONENT + (int)(items - w->pools), e,
                   type->hash ? type->hash(hash, pool_at(items, i)) : hash);
    }
}

static uint64_t hash_labels(const world *w, entity e, scratch *space)
{
    const char *name = labels_name(w, e);
    value tags = labels_tags(w, e, space);
    uint64_t hash = hash_integer(HASH_START, entity_id(e) << 1 | world_is_alive(w, e));
    hash = hash_integer(hash, entity_id(hierarchy_parent(w, e)));
    return value_hash(hash_text(hash, name ? name : ""), &tags);
}

void digest_add_world(digest *state, world *w, scratch *space)
{
    scratch_mark mark = scratch_save(space);
    for (int i = 0; i < w->pools[0].count; i++) {
        entity e = w->pools[0].entities[i];
        digest_add(state, DIGEST_ENTITIES, e, hash_labels(w, e, space));
        scratch_rewind(space, mark);
    }
    for (const pool *p = w->pools; p < w->pools + w->pool_count; p++) {
        if (p->count > 0 && !p->type->internal) {
            add_pool(state, w, p, space);
            scratch_rewind(space, mark);
        }
    }
}

int digest_part_count(const world_context *context)
{
    int count = 0;
    while (context->types[count]) {
        count++;
    }
    return DIGEST_FIRST_COMPONENT + count;
}

const char *digest_part_name(const world_context *context, int part)
{
    static const char *const names[DIGEST_FIRST_COMPONENT] = {
        [DIGEST_GAME] = "the scenes or the time scale",
        [DIGEST_ENTITIES] = "existence, name, tags or parent",
        [DIGEST_FIELDS] = "script fields",
        [DIGEST_STATE] = "game.state",
        [DIGEST_RANDOM] = "math.random",
        [DIGEST_CAMERA] = "the view",
        [DIGEST_SOUND] = "the sounds",
    };
    return part < DIGEST_FIRST_COMPONENT ? names[part]
                                         : context->types[part - DIGEST_FIRST_COMPONENT]->name;
}
