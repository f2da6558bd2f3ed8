// Whole ticks of real entities, timed from the 300th to the 600th.
#include "benchmarks/bench.h"

#include "benchmarks/box2d.h"
#include "engine/ecs/transform.h"

enum { WALLS = 4, MOST_BODIES = 10000 + WALLS };

// One scene, in both engines. The walls come first.
typedef struct match {
    bench_game running;
    int count;
    plain_body first[MOST_BODIES], ours[MOST_BODIES], theirs[MOST_BODIES];
} match;

static int read_bodies(const game *g, plain_body *out)
{
    const world *w = game_top(g)->w;
    const pool *colliders = world_pool(w, &collider_type);
    for (int i = 0; i < colliders->count; i++) {
        const collider *shape = pool_at(colliders, i);
        const transform *t = transform_of(w, colliders->entities[i]);
        const body *b = world_get(w, colliders->entities[i], &body_type);
        b = b ? b : &(const body){ 0 };
        out[i] = (plain_body){ t->x,
                               t->y,
                               b->vx,
                               b->vy,
                               shape->width,
                               shape->height,
                               shape->shape == COLLIDER_CIRCLE ? shape->radius : 0,
                               b->mass,
                               shape->friction,
                               shape->restitution,
                               b->fixed_rotation };
    }
    return colliders->count;
}

static void race_twice(contender *race)
{
    bench_race(race, 2, 300);
    bench_race(race, 2, 300);
}

static double mean_y(const plain_body *bodies, int count)
{
    double sum = 0;
    for (int i = WALLS; i < count; i++) {
        sum += bodies[i].y;
    }
    return sum / (count - WALLS);
}

// NULL without Box2D.
static match *play_match(results *out, const char *scene, const char *work, double least)
{
    const box2d_peer *box2d = box2d_find();
    if (!box2d) {
        results_skip(out, work, "Box2D");
        return NULL;
    }
    match *m = calloc(1, sizeof *m);
    m->running = bench_game_open("benchmarks/game", scene);
    m->count = read_bodies(m->running.g, m->first);
    void *peer = box2d->create(m->first, m->count, game_top(m->running.g)->gravity.y);
    contender race[] = { { bench_game_tick, &m->running }, { box2d->step, peer } };
    race_twice(race);
    read_bodies(m->running.g, m->ours);
    box2d->read(peer, m->theirs);
    box2d->destroy(peer);
    bench_expect_same("the bodies' mean y", mean_y(m->ours, m->count), mean_y(m->theirs, m->count),
                      0.02);
    results_add_lead(out, &(comparison){ work, &race[0].ms, "Box2D", &race[1].ms, least, work });
    return m;
}

static void end_match(match *m)
{
    bench_game_close(&m->running);
    free(m);
}

// The walls are the left, the right, the top and the bottom.
static int count_escaped(const match *m)
{
    int escaped = 0;
    for (const plain_body *b = m->ours + WALLS; b < m->ours + m->count; b++) {
        escaped += b->x < m->first[0].x + m->first[0].width / 2 ||
                   b->x > m->first[1].x - m->first[1].width / 2 ||
                   b->y < m->first[2].y + m->first[2].height / 2 ||
                   b->y > m->first[3].y - m->first[3].height / 2;
    }
    return escaped;
}

// Of the circles that overlap at all, as a percentage of a diameter.
static double mean_overlap(const plain_body *bodies, int count, double diameter)
{
    double sum = 0, pairs = 0;
    for (int i = WALLS; i < count; i++) {
        for (int j = WALLS; j < i; j++) {
            double depth = diameter - vec2_length((vec2){ bodies[i].x - bodies[j].x,
                                                          bodies[i].y - bodies[j].y });
            sum += max_of(depth, 0);
            pairs += depth > 0;
        }
    }
    return 100 * sum / pairs / diameter;
}

static double energy_of(const plain_body *bodies, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += bodies[i].vx * bodies[i].vx + bodies[i].vy * bodies[i].vy;
    }
    return sum;
}

static const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

void bench_pile(results *out)
{
    match *m = play_match(out, "scenes/pile.json", "A pile of 10,000 circles", 4);
    if (!m) {
        return;
    }
    double overlap = mean_overlap(m->ours, m->count, 16);
    printf(
        "  mean overlap: engine %.2f%%, Box2D %.2f%%; escaped: %d (at most 2.5%%, and none: %s)\n",
        overlap, mean_overlap(m->theirs, m->count, 16), count_escaped(m),
        verdict(overlap <= 2.5 && !count_escaped(m)));
    end_match(m);
}

void bench_swarm(results *out)
{
    match *m = play_match(out, "scenes/swarm.json", "A swarm of 10,000 boxes", 4.5);
    if (!m) {
        return;
    }
    double ours = 100 * energy_of(m->ours, m->count) / energy_of(m->first, m->count);
    double theirs = 100 * energy_of(m->theirs, m->count) / energy_of(m->first, m->count);
    bench_expect_same("the energy kept", ours, theirs, 0.05);
    printf("  energy kept: engine %.1f%%, Box2D %.1f%%; escaped: %d (under 102%%, within 2 points, "
           "and none: %s)\n",
           ours, theirs, count_escaped(m),
           verdict(ours < 102 && ours >= theirs - 2 && !count_escaped(m)));
    end_match(m);
}

void bench_pyramid(results *out)
{
    match *m = play_match(out, "scenes/pyramid.json", "A pyramid with a base of 50", 3.5);
    if (!m) {
        return;
    }
    while (m->running.g->tick < 3600) {
        bench_game_tick(&m->running);
    }
    read_bodies(m->running.g, m->ours);
    double furthest = 0,
           sunk = 100 * (m->ours[m->count - 1].y - m->first[m->count - 1].y) / (50 * 32);
    for (int i = 0; i < m->count; i++) {
        furthest = max_of(furthest, fabs(m->ours[i].x - m->first[i].x));
    }
    printf("  after a minute its top has sunk %.2f%%, and no box is over %.2f px aside (under 1%%, "
           "and 8 px: %s)\n",
           sunk, furthest, verdict(sunk < 1 && furthest < 8));
    end_match(m);
}

static void compare_scenes(results *out, const char *scene, const char *work, const char *other,
                           const char *peer, double most)
{
    bench_game games[] = { bench_game_open("benchmarks/game", scene),
                           bench_game_open("benchmarks/game", other) };
    contender race[] = { { bench_game_tick, &games[0] }, { bench_game_tick, &games[1] } };
    race_twice(race);
    results_add_cost(out, &(comparison){ work, &race[0].ms, peer, &race[1].ms, most });
    bench_game_close(&games[0]);
    bench_game_close(&games[1]);
}

void bench_giant(results *out)
{
    compare_scenes(out, "scenes/giant.json", "The swarm, with a collider a million pixels wide",
                   "scenes/swarm.json", "without it", 1.25);
    compare_scenes(out, "scenes/far.json", "The swarm, a billion pixels from the origin",
                   "scenes/swarm.json", "at it", 1.25);
    compare_scenes(out, "scenes/sizes.json",
                   "The swarm, among 2,000 colliders of 1 to 8,000 pixels", "scenes/swarm.json",
                   "without them", 0);
}

void bench_sleepers(results *out)
{
    compare_scenes(out, "scenes/sleepers.json", "10,000 sleeping circles", "scenes/pile.json",
                   "the pile", 0.02);
}

void bench_scaling(results *out)
{
    compare_scenes(out, "scenes/pile.json", "The pile of 10,000", "scenes/small_pile.json",
                   "one of 1,000", 13);
    compare_scenes(out, "scenes/large_pile.json", "A pile of 100,000", "scenes/pile.json",
                   "that of 10,000", 13);
}

// The thread that calls never rests while it waits for the other, so its time is that on the clock.
void bench_threads(results *out)
{
    bench_game games[] = { bench_game_open("benchmarks/game", "scenes/pile.json"),
                           bench_game_open("benchmarks/game", "scenes/pile.json") };
    job_pool *jobs = games[0].g->context.jobs = jobs_create(2);
    contender race[] = { { bench_game_tick, &games[0] }, { bench_game_tick, &games[1] } };
    race_twice(race);
    bench_expect(game_hash(games[0].g) == game_hash(games[1].g), "the two piles differ");
    results_add_lead(
        out, &(comparison){ "The pile on two threads", &race[0].ms, "on one", &race[1].ms, 1.4 });
    bench_game_close(&games[0]);
    bench_game_close(&games[1]);
    jobs_destroy(jobs);
}
