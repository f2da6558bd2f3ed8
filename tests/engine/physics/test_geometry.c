#include "tests/support/test.h"

#include "engine/physics/grid.h"
#include "engine/physics/key_table.h"
#include "engine/physics/shortcuts.h"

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
            grid_put(&g, id, boxes[id], id % 2 ? GRID_MOVABLE : GRID_IMMOVABLE);
        } else {
            grid_remove(&g, id);
        }
        bounds area = random_box(&seed);
        int times[COUNT] = { 0 };
        grid_search(&g, area, GRID_ALL, g.memory, &found);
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
    int kind = (int)test_random(seed, 0, 4);
    vec2 turn = vec2_from_angle(max_of(test_random(seed, -7, 7), 0));
    if (kind < 3) {
        return kind == 0 ? hull_circle(center, half.x)
                         : (kind == 1 ? hull_box : hull_capsule)(center, half, turn);
    }
    vec2 points[OUTLINE_PIECE_POINTS];
    int count = (int)test_random(seed, 3, OUTLINE_PIECE_POINTS + 1);
    for (int i = 0; i < count; i++) {
        vec2 way = vec2_from_angle((i + test_random(seed, 0, 0.5)) * 6.28 / count);
        points[i] = vec2_add(center, vec2_rotate((vec2){ way.x * half.x, way.y * half.y }, turn));
    }
    return hull_polygon(points, count);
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
    for (int round = 0; round < 20000; round++) {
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

TEST(two_boxes_collide_as_their_hulls_do)
{
    uint64_t seed = 3;
    int touching = 0;
    for (int round = 0; round < 20000; round++) {
        turned_box boxes[2];
        hull hulls[2];
        for (int i = 0; i < 2; i++) {
            boxes[i] = (turned_box){ { test_random(&seed, -15, 15), test_random(&seed, -15, 15) },
                                     { test_random(&seed, 1, 12), test_random(&seed, 1, 12) },
                                     vec2_from_angle(max_of(test_random(&seed, -7, 7), 0)) };
            hulls[i] = hull_box(boxes[i].center, boxes[i].half, boxes[i].turn);
        }
        manifold quick = { 0 }, slow = hull_collide(&hulls[0], &hulls[1], 1);
        collide_boxes(&boxes[0], &boxes[1], 1, &quick);
        assert_int_equal(quick.count, slow.count);
        for (int i = 0; i < slow.count; i++, touching++) {
            assert_true(vec2_length(vec2_sub(quick.normal, slow.normal)) < 1e-9);
            assert_true(vec2_length(vec2_sub(quick.points[i], slow.points[i])) < 1e-9);
            assert_true(fabs(quick.separations[i] - slow.separations[i]) < 1e-9);
        }
    }
    assert_true(touching > 10000);
}

TEST(a_key_table_holds_what_an_array_does)
{
    arena *memory = arena_create(1 << 24);
    key_table table = { 0 };
    int numbers[300] = { 0 };
    uint64_t seed = 4;
    for (int round = 1; round < 20000; round++) {
        int i = (int)test_random(&seed, 1, COUNT_OF(numbers));
        uint64_t key = (uint64_t)(i % 7 * 73) << 32 | (uint64_t)i; // So that they crowd.
        const int *found = key_table_find(&table, key);
        assert_int_equal(found ? *found : 0, numbers[i]);
        if (found && round % 2) {
            key_table_remove(&table, key);
            numbers[i] = 0;
        } else {
            *key_table_add(memory, &table, key) = numbers[i] = round;
        }
    }
    arena_destroy(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_what_brute_force_does_and_each_once),
        cmocka_unit_test(a_cast_stops_at_the_first_touch_and_misses_nothing),
        cmocka_unit_test(a_manifold_gives_the_shortest_way_out),
        cmocka_unit_test(two_boxes_collide_as_their_hulls_do),
        cmocka_unit_test(a_key_table_holds_what_an_array_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
