#include "engine/physics/solver.h"

// A bucket holds the contacts of one colour and one number of points.
enum { LONE_BUCKET = 2 * COLOURS, BUCKETS = LONE_BUCKET + 1, STORE_GRAIN = 32, ALIGNMENT = 64 };
#define GROUND_MASK (~(UINT32_MAX >> GROUND_COLOURS))

static int choose_bucket(physics *p, const pair *link)
{
    tally *first = &p->solver->tallies.items[link->first];
    tally *second = &p->solver->tallies.items[link->second];
    uint32_t open = ~second->colours & (link->first ? ~first->colours & ~GROUND_MASK : GROUND_MASK);
    uint32_t bit = open & -open;
    first->colours |= bit;
    second->colours |= bit;
    first->solved = second->solved = true;
    second->squeezed |= link->squeezes;
    if (link->driven) {
        p->actors.items[link->first].rested = p->actors.items[link->second].rested = 0;
    }
    return open ? 2 * __builtin_ctz(open) + link->points - 1 : LONE_BUCKET;
}

// Sets `places` to where each bucket starts, counted in lanes.
static void lay_out(solver *s, const int *counts, int *places)
{
    int total = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        s->colour_starts[bucket / 2] = bucket % 2 ? s->colour_starts[bucket / 2] : total;
        places[bucket] = total * BATCH_LANES;
        total += bucket == LONE_BUCKET ? counts[bucket]
                                       : (counts[bucket] + BATCH_LANES - 1) / BATCH_LANES;
    }
    s->colour_starts[COLOURS + 1] = total;
    if (total > 0) {
        array_reserve(s->memory, &s->batch_memory, total * (int)sizeof(batch) + ALIGNMENT);
        s->batches = (batch *)(s->batch_memory.items +
                               (-(uintptr_t)s->batch_memory.items & (ALIGNMENT - 1)));
    }
}

static void repeat_last_lane(batch *b)
{
    for (int lane = b->count; lane < BATCH_LANES; lane++) {
        b->first[lane] = b->first[lane - 1];
        b->second[lane] = b->second[lane - 1];
        b->pairs[lane] = b->pairs[lane - 1];
    }
}

static void deal(physics *p, int index, int *place)
{
    const pair *link = &p->pairs.items[index];
    batch *b = &p->solver->batches[*place / BATCH_LANES];
    int lane = *place % BATCH_LANES;
    b->count = lane + 1;
    b->grounded = !link->first;
    b->two_points = link->points == 2;
    b->bounces = link->bounces || (lane > 0 && b->bounces);
    b->first[lane] = link->first;
    b->second[lane] = link->second;
    b->pairs[lane] = index;
    *place += link->bucket == LONE_BUCKET ? BATCH_LANES : 1;
    if (link->bucket == LONE_BUCKET) {
        repeat_last_lane(b);
    }
}

void batches_fill(physics *p)
{
    solver *s = p->solver;
    int counts[BUCKETS] = { 0 }, places[BUCKETS];
    s->bounces = false;
    for (int i = 0; i < p->pairs.count; i++) {
        pair *link = &p->pairs.items[i];
        if (link->solved) {
            link->bucket = (uint8_t)choose_bucket(p, link);
            counts[link->bucket]++;
            s->bounces |= link->bounces;
        }
    }
    lay_out(s, counts, places);
    for (int i = 0; i < p->pairs.count; i++) {
        if (p->pairs.items[i].solved) {
            deal(p, i, &places[p->pairs.items[i].bucket]);
        }
    }
    for (int bucket = 0; bucket < LONE_BUCKET; bucket++) {
        if (counts[bucket] > 0) {
            repeat_last_lane(&s->batches[(places[bucket] - 1) / BATCH_LANES]);
        }
    }
}

static void store(void *context, int first, int end)
{
    const physics *p = context;
    float per_substep = (float)(1 / p->solver->substep);
    for (const batch *b = p->solver->batches + first; b < p->solver->batches + end; b++) {
        batch_prefetch(p->contacts.items, b, p->solver->batches + end, true);
        for (int lane = 0; lane < b->count; lane++) {
            contact *rows = &p->contacts.items[b->pairs[lane]];
            rows->impulse = b->tangent.impulse[lane] * per_substep;
            rows->blow = 0;
            for (int i = 0; i <= b->two_points; i++) {
                const batch_point *point = &b->points[i];
                rows->points[i].impulse = point->lasting[lane] * per_substep;
                rows->blow += point->row.impulse[lane];
            }
            p->pairs.items[b->pairs[lane]].touching |= rows->blow > 0;
        }
    }
}

void batches_store(physics *p)
{
    jobs_run(p->w->context->jobs, p->solver->colour_starts[COLOURS + 1], STORE_GRAIN, store, p);
}

double solver_impact(const physics *p, int index)
{
    const pair *link = &p->pairs.items[index];
    const contact *rows = &p->contacts.items[index];
    if (!link->solved) {
        return 0;
    }
    // An impact late in a step has only closed the gap, and the next step takes the rest.
    const contact_point *last = &rows->points[link->points - 1];
    double arms[] = { (rows->points[0].first_arm + last->first_arm) / 2.0,
                      (rows->points[0].second_arm + last->second_arm) / 2.0 };
    double closing = -rows->point_drifts[0], give = 0;
    for (int side = !link->first; side < 2; side++) {
        int mover = side ? link->second : link->first;
        quad now = p->solver->velocities.items[mover];
        closing += (side ? -1 : 1) *
                   (now[0] * rows->normal_x + now[1] * rows->normal_y + now[2] * arms[side]);
        give += now[3] + p->solver->first_velocities.items[mover][3] * arms[side] * arms[side];
    }
    return rows->blow + max_of(closing, 0) / give;
}
