// Says which quads are lit or shaded, and what is done to the view as a whole.
#include "engine/graphics/compose_internal.h"

#include "engine/graphics/shader.h"

static material material_of(const compose_job *j, const shader *effect, bool lit)
{
    bool shaded = effect && effect->enabled && effect->file;
    return shaded ? (material){ lit, effect->file, effect->uniforms, j->desc->seconds }
                  : (material){ lit };
}

static bool is_same(const material *a, const material *b)
{
    return a->lit == b->lit && a->shader == b->shader && a->seconds == b->seconds &&
           value_is_same(a->uniforms, b->uniforms);
}

// Neighbours with one material share a draw call, so the last few are searched for an equal.
static uint16_t number_material(draw_list *list, const material *wanted)
{
    if (!wanted->lit && !wanted->shader) {
        return 0;
    }
    for (int i = list->materials.count; i > 0 && i > list->materials.count - 8; i--) {
        if (is_same(&list->materials.items[i - 1], wanted)) {
            return (uint16_t)i;
        }
    }
    if (list->materials.count == UINT16_MAX) {
        return 0;
    }
    array_push(list->memory, &list->materials, *wanted);
    return (uint16_t)list->materials.count;
}

void compose_lit_background(const compose_job *j)
{
    draw_list *list = j->list;
    if (j->desc->background.a == 255) {
        *draw_list_add_upright(list, (vec2){ 0 }, (vec2){ list->width, list->height }) =
            (paint){ .tint = j->desc->background,
                     .material = number_material(list, &(material){ .lit = true }) };
    }
}

static bool glows(const emissive *glow, const piece *p)
{
    bool plain_tiles = (p->rank.serial & ((1 << PART_BITS) - 1)) == PART_TILES;
    return glow && !(plain_tiles && glow->tag && glow->tag[0]);
}

void compose_materials(const compose_job *j, bool lit)
{
    const pool *shaders = world_pool(j->w, &shader_type);
    const pool *emissives = world_pool(j->w, &emissive_type);
    if (!lit && shaders->count == 0) {
        return;
    }
    draw_order_split_runs(j->order);
    for (int i = 0; i < j->order->pieces.count; i++) {
        const piece *p = &j->order->pieces.items[i];
        const shader *effect = compose_inherited(j, shaders, p->owner);
        bool takes_light =
            lit && !p->rank.on_screen && !glows(compose_inherited(j, emissives, p->owner), p);
        material wanted =
            material_of(j, effect && effect->target == SHADE_ENTITY ? effect : NULL, takes_light);
        uint16_t number = number_material(j->list, &wanted);
        for (int k = 0; k < p->count && number; k++) {
            j->list->quads.items[p->first + k].paint.material = number;
        }
    }
}

static void add_bloom(const compose_job *j, int before)
{
    const pool *all = world_pool(j->w, &bloom_type);
    entity newest = ENTITY_NONE;
    for (int i = 0; i < all->count; i++) {
        newest = all->entities[i] > newest ? all->entities[i] : newest;
    }
    const bloom *glow = newest ? pool_get(all, newest) : NULL;
    if (glow && glow->strength > 0) {
        array_push(j->list->memory, &j->list->passes,
                   (view_pass){ PASS_BLOOM, before, .glow = *glow });
    }
}

// From the oldest entity's to the newest's.
static void add_shaders(const compose_job *j, shader_target target, int before)
{
    const pool *all = world_pool(j->w, &shader_type);
    scratch_mark mark = scratch_save(&j->list->space);
    entity *owners = scratch_new(&j->list->space, entity, all->count + 1);
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        owners[count] = all->entities[i];
        count += ((const shader *)pool_at(all, i))->target == (int)target;
    }
    sort_integers(owners, count);
    for (int i = 0; i < count; i++) {
        material effect = material_of(j, pool_get(all, owners[i]), false);
        if (effect.shader) {
            array_push(j->list->memory, &j->list->passes,
                       (view_pass){ PASS_SHADER, before, .effect = effect });
        }
    }
    scratch_rewind(&j->list->space, mark);
}

void compose_passes(const compose_job *j)
{
    if (world_pool(j->w, &bloom_type)->count + world_pool(j->w, &shader_type)->count == 0) {
        return;
    }
    int world_end = j->list->quads.count;
    for (int i = 0; i < j->order->pieces.count; i++) {
        world_end -= j->order->pieces.items[i].rank.on_screen ? j->order->pieces.items[i].count : 0;
    }
    add_bloom(j, world_end);
    add_shaders(j, SHADE_WORLD, world_end);
    add_shaders(j, SHADE_VIEW, j->list->quads.count);
}
