#include "tests/support/test.h"

#include "engine/physics/grid.h"
#include "engine/physics/hull.h"

static bounds random_box(uint64_t *seed)
{
    vec2 center = { test_random(seed, -900, 900), test_random(seed, -900, 900) };
    double size = exp2(test_random(seed, 0, 1) < 0.02 ? 20 : test_random(seed, -1, 8));
    return bounds_around(center, (vec2){ size, size * test_random(seed, 0, 1) });
}

TEST(the_grid_finds_what_brute_force_does_and_each_once)
{
    enum { COUNT = 500 };
    spatial_hash g = { arena_create(1 << 24) };
    bounds boxes[COUNT];
    bool filed[COUNT] = { 0 };
    index_list found = { 0 };
    uint64_t seed = 1;
    for (int round = 0; round < 4000; round++) {
        int id = (int)test_random(&seed, 1, COUNT);
        filed[id] = round % 5 != 0;
        boxes[id] = random_box(&seed);
        if (filed[id]) {
            grid_put(&g, id, boxes[id]);
        } else {
            grid_remove(&g, id);
        }
        bounds area = random_box(&seed);
        int times[COUNT] = { 0 };
        grid_search(&g, area, g.memory, &found);
        for (int i = 0; i < found.count; i++) {
            times[found.items[i]]++;
        }
        for (int i = 1; i < COUNT; i++) {
            assert_int_equal(times[i], filed[i] && bounds_meet(boxes[i], area));
        }
    }
    arena_destroy(g.memory);
}

static hull random_hull(uint64_t *seed)
{
    vec2 center = { test_random(seed, -30, 30), test_random(seed, -30, 30) };
    vec2 half = { test_random(seed, 1, 12), test_random(seed, 1, 12) };
    double choice = test_random(seed, 0, 3);
    return choice < 1 ? hull_circle(center, half.x)
                      : hull_box(center, half, vec2_from_angle(choice < 2 ? 0 : choice * 9));
}

static double separation_after(hull mover, vec2 step, double share, const hull *target)
{
    hull_move(&mover, vec2_scale(step, share));
    manifold m = hull_collide(target, &mover, 1);
    return manifold_separation(&m);
}

TEST(a_cast_stops_at_the_first_touch_and_misses_nothing)
{
    uint64_t seed = 2;
    int hits = 0;
    for (int round = 0; round < 5000; round++) {
        hull mover = random_hull(&seed), target = random_hull(&seed);
        vec2 step = { test_random(&seed, -80, 80), test_random(&seed, -80, 80) };
        if (separation_after(mover, step, 0, &target) < 0) {
            continue;
        }
        hull_hit hit;
        bool met = hull_cast(&mover, step, &target, &hit);
        for (int i = 0; i <= 50; i++) {
            assert_true(separation_after(mover, step, (met ? hit.fraction : 1) * i / 50, &target) >
                        -0.005);
        }
        if (met) {
            hits++;
            assert_true(vec2_dot(step, hit.normal) < 0);
            hull_move(&mover, vec2_along(vec2_scale(step, hit.fraction), hit.normal, -0.1));
            assert_true(separation_after(mover, step, 0, &target) < 0);
        }
    }
    assert_true(hits > 300);
}

TEST(a_manifold_gives_the_shortest_way_out)
{
    hull room = hull_box((vec2){ 50, 50 }, (vec2){ 50, 50 }, (vec2){ 1, 0 });
    hull guest = hull_box((vec2){ 7, 50 }, (vec2){ 5, 10 }, (vec2){ 1, 0 });
    manifold m = hull_collide(&room, &guest, 0);
    assert_true(m.count == 2 && m.normal.x == -1 && manifold_separation(&m) == -12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_what_brute_force_does_and_each_once),
        cmocka_unit_test(a_cast_stops_at_the_first_touch_and_misses_nothing),
        cmocka_unit_test(a_manifold_gives_the_shortest_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
