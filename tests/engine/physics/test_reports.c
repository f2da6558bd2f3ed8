// What physics tells a game's author: its warnings, and the outlines for the overlay.
#include "tests/support/fixture.h"

#include "engine/physics/physics.h"

TEST(a_joint_that_can_move_nothing_is_warned_of_once_for_each_name)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'name':'door','collider':{},'joint':{}},"
                     "{'name':'door','body':{'type':'kinematic'},'joint':{}},{'joint':{}},"
                     "{'name':'cart','body':{},'children':["
                     "{'name':'axle','joint':{'to':{'$entity':'cart'}}}]},"
                     "{'name':'sound','body':{},'joint':{}},"
                     "{'name':'hook','joint':{'to':{'$entity':'cart'}}},"
                     "{'name':'later','joint':{'broken':true}}]}");
    fixture_step(&f, 3);
    int count;
    const asset_note *notes = assets_notes(f.source->cache, &count);
    assert_int_equal(count, 3);
    assert_false(notes[0].is_fault);
    assert_string_equal(notes[0].text,
                        "the joint of 'door' does nothing, since neither side is a dynamic body");
    assert_string_equal(notes[1].text,
                        "a joint does nothing, since neither side is a dynamic body");
    assert_string_equal(notes[2].text,
                        "the joint of 'axle' does nothing, since both sides are the same body");
    fixture_destroy(&f);
}

typedef struct tracing {
    double lengths[PHYSICS_OUTLINE_JOINT + 1], radii[PHYSICS_OUTLINE_JOINT + 1];
} tracing;

static void add_line(void *context, vec2 from, vec2 to, physics_outline_kind kind)
{
    ((tracing *)context)->lengths[kind] += vec2_length(vec2_sub(to, from));
}

static void add_circle(void *context, vec2 center UNUSED, double radius, physics_outline_kind kind)
{
    ((tracing *)context)->radii[kind] += radius;
}

TEST(triggers_one_way_floors_round_shapes_and_joints_are_outlined_as_such)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'collider':{'trigger':true}},"
                     "{'transform':{'y':50},'collider':{'one_way':true,'height':2}},"
                     "{'transform':{'x':60},'collider':{'shape':'circle','radius':5},'body':{},"
                     "'joint':{'type':'rope','to_x':60,'to_y':-30}}]}");
    fixture_step(&f, 1);
    tracing seen = { 0 };
    physics_visit(game_top(f.g)->physics, (rect){ -100, -100, 200, 200 },
                  assets_memory(f.source->cache),
                  &(physics_visitor){ &seen, add_line, add_circle });
    assert_near(seen.lengths[PHYSICS_OUTLINE_TRIGGER], 64, 1e-9);
    assert_near(seen.lengths[PHYSICS_OUTLINE_ONE_WAY], 36, 1e-9);
    assert_near(seen.radii[PHYSICS_OUTLINE_DYNAMIC], 5, 0);
    assert_near(seen.lengths[PHYSICS_OUTLINE_JOINT], 30, 1e-3);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_that_can_move_nothing_is_warned_of_once_for_each_name),
        cmocka_unit_test(triggers_one_way_floors_round_shapes_and_joints_are_outlined_as_such),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
