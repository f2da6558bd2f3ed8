// A heap of every shape, with joints, a conveyor and a plank that has too many contacts to colour.
#include "tests/support/fixture.h"

#include "engine/physics/physics_internal.h"

static const char script[] =
    "local shapes = { {}, { shape = 'circle', restitution = 0.4 }, { shape = 'capsule', height = 8 "
    "},\n"
    "  { shape = 'polygon', points = { -8, -8, 0, -3, 8, -8, 0, 8 } }, { width = 5, height = 9 } "
    "}\n"
    "return { start = function()\n"
    "  world.spawn({ transform = { y = 20 }, collider = { width = 3000, surface_speed = 9 } })\n"
    "  world.spawn({ collider = { width = 900 }, body = { mass = 50 } })\n"
    "  local last\n"
    "  for i = 0, 1499 do\n"
    "    last = world.spawn({ transform = { x = i % 100 * 17 - 850 + math.random(), y = -17 - i // "
    "100 * 17 },\n"
    "      collider = shapes[math.random(5)], body = { vy = i % 97 == 0 and 900 or 0 },\n"
    "      joint = i % 50 == 1 and { type = 'rope', to = last } or nil })\n"
    "  end\n"
    "end }";

static fixture start_crowd(void)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "crowd.lua", script);
    fixture_load(&f, "{ 'gravity': [0, 900], 'entities': [{ 'scripts': ['crowd.lua'] }] }");
    return f;
}

static uint64_t hash_after_falling(int lanes, int threads)
{
    fixture f = start_crowd();
    job_pool *jobs = f.g->context.jobs = jobs_create(threads);
    f.g->context.lanes = lanes;
    fixture_step(&f, 40);
    uint64_t hash = game_hash(f.g);
    fixture_destroy(&f);
    jobs_destroy(jobs);
    return hash;
}

TEST(every_width_and_number_of_threads_gives_the_same_bits)
{
    uint64_t expected = hash_after_falling(1, 1);
    static const int ways[][2] = { { 4, 1 }, { 8, 1 }, { 1, 2 }, { 4, 3 }, { 8, 2 }, { 8, 7 } };
    for (int i = 0; i < COUNT_OF(ways); i++) {
        assert_int_equal(hash_after_falling(ways[i][0], ways[i][1]), expected);
    }
    assert_ptr_equal(kernel_choose(1), kernel_portable);
    assert_ptr_equal(kernel_choose(4), kernel_sse2 ? kernel_sse2 : kernel_portable);
}

TEST(shapes_that_are_near_are_paired_exactly_once)
{
    fixture f = start_crowd();
    for (int round = 0; round < 4; round++) {
        fixture_step(&f, 11);
        const physics *p = game_top(f.g)->physics;
        int count = p->proxies.count, near = 0;
        uint8_t *paired = test_calloc((size_t)count, (size_t)count);
        for (const pair *link = p->pairs.items; link < p->pairs.items + p->pairs.count; link++) {
            assert_int_equal(paired[link->proxy_a * count + link->proxy_b]++, 0);
            assert_int_equal(paired[link->proxy_b * count + link->proxy_a]++, 0);
        }
        for (int i = 1; i < count; i++) {
            for (int j = 1; j < i; j++) {
                const proxy *a = &p->proxies.items[i], *b = &p->proxies.items[j];
                bool expected = a->actor != b->actor &&
                                bounds_meet(bounds_grow(a->box, CONTACT_MARGIN), b->box);
                assert_true(paired[i * count + j] || !expected);
                near += expected;
            }
        }
        assert_true(near > 100);
        test_free(paired);
    }
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_and_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(shapes_that_are_near_are_paired_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
