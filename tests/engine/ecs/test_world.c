#include "tests/support/test.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/query.h"
#include "engine/ecs/transform.h"

static const field no_fields[] = { { 0 } };
static const component_type first_type = { "first", .size = sizeof(entity), .fields = no_fields };
static const component_type second_type = { "second", .size = sizeof(entity), .fields = no_fields };
static const component_type *const types[] = { &transform_type, &first_type, &second_type, NULL };

static world *begin(void)
{
    arena *memory = arena_create(64 << 20);
    world_context *context = arena_new(memory, world_context);
    *context = (world_context){ memory, types };
    return world_create(context);
}

static void end(world *w)
{
    arena *memory = w->memory;
    world_free(w);
    assert_int_equal(arena_live_bytes(memory), sizeof(world_context));
    arena_destroy(memory);
}

static void end_tick(world *w)
{
    transform_update_all(w);
    int cursor = 0;
    while (world_take_change(w, &cursor)) {
    }
    world_remove_dead(w);
    w->tick++;
}

TEST(a_handle_stays_dead_while_its_slot_is_reused_a_million_times)
{
    world *w = begin();
    entity old = world_spawn(w);
    assert_ptr_equal(world_add(w, old, &first_type), world_add(w, old, &first_type));
    world_destroy(w, old);
    world_destroy(w, old);
    for (int i = 0; i < 1000000; i++) {
        end_tick(w);
        entity e = world_spawn(w);
        assert_true(entity_slot(e) == entity_slot(old) && !world_is_alive(w, old) &&
                    !transform_of(w, old));
        world_destroy(w, e);
    }
    end(w);
}

TEST(a_query_visits_exactly_those_with_every_component)
{
    enum { COUNT = 200 };
    world *w = begin();
    entity all[COUNT];
    query both = { .pools = { world_pool(w, &first_type), world_pool(w, &second_type) } };
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        all[i] = world_spawn(w);
    }
    for (int round = 0; round < 2000; round++) {
        entity e = all[(int)test_random(&seed, 0, COUNT)];
        const component_type *type = types[1 + round % 2];
        if (test_random(&seed, 0, 1) < 0.7) {
            *(entity *)world_add(w, e, type) = e;
        } else {
            world_remove(w, e, type);
        }
        uint64_t missing = 0;
        for (int i = 0; i < COUNT; i++) {
            missing += world_get(w, all[i], &first_type) && world_get(w, all[i], &second_type)
                           ? all[i]
                           : 0;
        }
        query_refresh(w->memory, &both);
        for (int r = 0; r < both.runs.count; r++) {
            const query_run *run = &both.runs.items[r];
            const entity *owners = pool_at(both.pools[0], run->start[0]);
            assert_memory_equal(owners, pool_at(both.pools[1], run->start[1]),
                                sizeof(entity) * (size_t)run->count);
            for (int i = 0; i < run->count; i++) {
                missing -= owners[i];
            }
        }
        assert_int_equal(missing, 0);
    }
    query_free(w->memory, &both);
    end(w);
}

static double expected_x(const world *w, entity e)
{
    return e ? transform_of(w, e)->x + expected_x(w, hierarchy_parent(w, e)) : 0;
}

TEST(the_hierarchy_stays_ordered_and_its_poses_right)
{
    enum { COUNT = 30 };
    world *w = begin();
    entity all[COUNT] = { 0 };
    uint64_t seed = 2;
    diag err;
    for (int round = 0; round < 20000; round++) {
        entity *e = &all[(int)test_random(&seed, 0, COUNT)];
        entity other = all[(int)test_random(&seed, 0, COUNT)];
        double choice = test_random(&seed, 0, 1);
        if (!world_is_alive(w, *e)) {
            *e = world_spawn(w);
        } else if (choice < 0.4) {
            hierarchy_set_parent(w, *e, world_is_alive(w, other) ? other : ENTITY_NONE, &err);
        } else if (choice < 0.7) {
            transform_of(w, *e)->x = round % 17;
            transform_touch(w, *e, transform_of(w, *e));
        } else if (choice < 0.72) {
            world_destroy(w, *e);
        } else if (choice < 0.9) {
            assert_near(transform_world(w, *e)->x, expected_x(w, *e), 0);
        } else {
            end_tick(w);
            assert_near(transform_of(w, *e)->world.x, expected_x(w, *e), 0);
        }
        entity before = ENTITY_NONE;
        world_each_child (w, *e, child) {
            assert_true(child > before && hierarchy_parent(w, child) == *e);
            before = child;
        }
    }
    end(w);
}

TEST(labels_find_the_living_in_id_order)
{
    world *w = begin();
    scratch space = { w->memory };
    entity a = world_spawn(w), b = world_spawn(w), c = world_spawn(w);
    const entity backwards[] = { c, b, a };
    for (int i = 0; i < 3; i++) {
        labels_set_name(w, backwards[i], "twin");
        labels_add_tag(w, backwards[i], "tag");
        labels_add_tag(w, backwards[i], "tag");
    }
    world_destroy(w, a);
    int count;
    const entity *found = labels_tagged(w, "tag", &space, &count);
    assert_true(count == 2 && found[0] == b && found[1] == c && labels_find(w, "twin") == b);
    labels_remove_tag(w, b, "tag");
    assert_false(labels_has_tag(w, b, "tag"));
    scratch_free(&space);
    end(w);
}

TEST(what_is_spawned_or_teleported_is_never_drawn_in_between)
{
    world *w = begin();
    diag err;
    entity e = world_spawn(w), child = world_spawn(w);
    hierarchy_set_parent(w, child, e, &err);
    for (int tick = 0; tick < 3; tick++) {
        transform_of(w, e)->x += 10;
        transform_touch(w, e, transform_of(w, e));
        if (tick == 2) {
            transform_teleport(w, e, (vec2){ 100, 0 });
        }
        transform_update_all(w);
        const double expected[] = { 10, 15, 100 };
        assert_near(transform_interpolate(w, transform_of(w, child), 0.5).x, expected[tick], 0);
        end_tick(w);
    }
    end(w);
}

TEST(removing_many_at_once_leaves_each_survivor_its_own_components)
{
    enum { COUNT = 100 };
    world *w = begin();
    entity all[COUNT] = { 0 };
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        double share = test_random(&seed, 0, 1.2);
        int owners = 0;
        for (entity *e = all; e < all + COUNT; e++) {
            *e = world_record(w, *e) ? *e : world_spawn(w);
            if (entity_id(*e) % 3) {
                *(entity *)world_add(w, *e, &first_type) = *e;
            }
            if (test_random(&seed, 0, 1) < share) {
                world_destroy(w, *e);
            }
        }
        end_tick(w);
        for (const entity *e = all; e < all + COUNT; e++) {
            const entity *own = world_get(w, *e, &first_type);
            assert_int_equal(own ? *own : 0, world_is_alive(w, *e) && entity_id(*e) % 3 ? *e : 0);
            owners += own != NULL;
        }
        assert_int_equal(world_pool(w, &first_type)->count, owners);
        assert_int_equal(w->pools[0].count, w->alive_count);
    }
    end(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_stays_dead_while_its_slot_is_reused_a_million_times),
        cmocka_unit_test(a_query_visits_exactly_those_with_every_component),
        cmocka_unit_test(the_hierarchy_stays_ordered_and_its_poses_right),
        cmocka_unit_test(labels_find_the_living_in_id_order),
        cmocka_unit_test(what_is_spawned_or_teleported_is_never_drawn_in_between),
        cmocka_unit_test(removing_many_at_once_leaves_each_survivor_its_own_components),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
