#include "tests/support/fixture.h"

#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"
#include "engine/game/game_picture.h"
#include "engine/graphics/particles.h"

static particles *load(fixture *f, const char *place, const char *fields)
{
    char scene[512];
    snprintf(scene, sizeof scene, "{'entities':[{'transform':{%s},'particles':{%s}}]}", place,
             fields);
    fixture_load(f, scene);
    return pool_at(world_pool(f->w, &particles_type), 0);
}

static vec2 place_of(const particles *p, int i)
{
    return vec2_add(p->anchor, (vec2){ particles_column(p, PARTICLE_X)[i],
                                       particles_column(p, PARTICLE_Y)[i] });
}

static void move_to(const fixture *f, double x)
{
    entity e = world_pool(f->w, &particles_type)->entities[0];
    transform_of(f->w, e)->x = x;
    transform_touch(f->w, e, transform_of(f->w, e));
}

TEST(each_shape_is_filled_evenly)
{
    static const struct {
        const char *shape;
        double mean, most;
    } cases[] = {
        { "'point'", 0, 0 },
        { "'ring'", 10, 10 },
        { "'circle'", 20.0 / 3, 10 },
        { "'box','width':40,'height':0", 10, 20 },
    };
    fixture f = fixture_create();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char fields[128];
        snprintf(fields, sizeof fields, "'burst':4000,'speed':0,'radius':10,'shape':%s",
                 cases[i].shape);
        const particles *p = load(&f, "'x':1e9", fields);
        fixture_step(&f, 1);
        double sum = 0, most = 0, sideways = 0;
        for (int k = 0; k < p->count; k++) {
            vec2 from = vec2_sub(place_of(p, k), (vec2){ 1e9, 0 });
            sum += vec2_length(from);
            sideways += from.x;
            most = max_of(most, vec2_length(from));
        }
        assert_near(sum / 4000, cases[i].mean, 0.3);
        assert_near(most, cases[i].most, 0.1);
        assert_near(sideways / 4000, 0, 0.6);
    }
    fixture_destroy(&f);
}

TEST(they_follow_direction_gravity_and_drag)
{
    fixture f = fixture_create();
    const particles *p = load(
        &f, "'rotation':'90deg'",
        "'burst':1,'life':9,'speed':100,'direction':'-90deg','direction_spread':0,'gravity_y':200");
    fixture_step(&f, 60);
    assert_near(place_of(p, 0).x, 100, 0.01);
    assert_near(place_of(p, 0).y, 100, 2);
    p = load(&f, "",
             "'burst':9,'life':99,'speed':100,'drag':2,'shape':'ring','outward':true,'direction_"
             "spread':0");
    fixture_step(&f, 3000);
    assert_near(vec2_length(place_of(p, 8)), 8 + 100 / 2.0, 1);
    assert_true(particles_column(p, PARTICLE_VX)[8] == 0);
    fixture_destroy(&f);
}

TEST(the_dead_go_and_the_rest_keep_their_order)
{
    fixture f = fixture_create();
    particles *p = load(&f, "", "'burst':1000,'speed':0,'life':1,'life_spread':0.5");
    fixture_step(&f, 1);
    float aging[1000];
    memcpy(aging, particles_column(p, PARTICLE_AGING), sizeof aging);
    for (int tick = 2; tick <= 92; tick++) {
        fixture_step(&f, 1);
        int next = 0;
        for (int i = 0; i < 1000; i++) {
            bool lives = next < p->count && particles_column(p, PARTICLE_AGING)[next] == aging[i];
            assert_true(lives == (aging[i] * (double)tick < 60) ||
                        fabs(aging[i] * (double)tick - 60) < 1e-3);
            next += lives;
        }
        assert_int_equal(next, p->count);
    }
    assert_int_equal(p->count, 0);
    fixture_destroy(&f);
}

TEST(a_fast_emitter_leaves_an_even_trail_however_far_it_goes)
{
    fixture f = fixture_create();
    fixture_load(&f,
                 "{'entities':[{'body':{'vx':6000},'particles':{'rate':600,'speed':0,'life':9}}]}");
    fixture_step(&f, 120);
    const particles *p = pool_at(world_pool(f.w, &particles_type), 0);
    assert_int_equal(p->count, 1200);
    for (int i = 20; i < p->count; i++) {
        assert_near(place_of(p, i).x - place_of(p, i - 1).x, 10, 0.01);
    }
    fixture_destroy(&f);
}

static draw_quad only_quad(const fixture *f, double alpha)
{
    arena *memory = arena_create(1 << 24);
    draw_list list = game_picture_list(f->source, memory);
    game_picture(f->g, composer_create(memory), &list, alpha);
    assert_int_equal(list.quads.count, 1);
    draw_quad quad = list.quads.items[0];
    arena_destroy(memory);
    return quad;
}

TEST(they_are_drawn_along_their_curves_and_between_ticks)
{
    fixture f = fixture_create();
    assert_ok(fixture_open(&f, "'view':{'filter':'linear'},"), &f.err);
    load(&f, "'y':50",
         "'burst':1,'speed':120,'direction_spread':0,'size':10,'sizes':[1,3,0],'colors':['#f00','#"
         "0000ff00'],'alpha':0.5,'blend':'add'");
    fixture_step(&f, 15);
    draw_quad quad = only_quad(&f, 1);
    assert_near(quad.corners[0].x, 30 - 10, 0.01);
    assert_near(quad.corners[2].y, 50 + 10, 0.01);
    assert_memory_equal(&quad.paint.tint, ((uint8_t[]){ 191, 0, 64, 96 }), 4);
    assert_int_equal(quad.paint.blend, BLEND_ADD);
    quad = only_quad(&f, 0.5);
    assert_near((quad.corners[0].x + quad.corners[1].x) / 2, 29, 0.01);
    load(&f, "'x':50",
         "'burst':1,'speed':120,'direction':'90deg','direction_spread':0,'stretch':0.1");
    fixture_step(&f, 15);
    quad = only_quad(&f, 1);
    assert_near(quad.corners[1].y - quad.corners[0].y, 2 + 12, 0.01);
    fixture_destroy(&f);
}

TEST(only_local_ones_move_with_their_entity)
{
    fixture f = fixture_create();
    for (int local = 0; local < 2; local++) {
        load(&f, "'x':20,'y':20",
             local ? "'burst':1,'speed':0,'space':'local'" : "'burst':1,'speed':0");
        fixture_step(&f, 1);
        move_to(&f, 70);
        fixture_step(&f, 1);
        assert_near(only_quad(&f, 1).corners[0].x, local ? 69 : 19, 0);
    }
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_filled_evenly),
        cmocka_unit_test(they_follow_direction_gravity_and_drag),
        cmocka_unit_test(the_dead_go_and_the_rest_keep_their_order),
        cmocka_unit_test(a_fast_emitter_leaves_an_even_trail_however_far_it_goes),
        cmocka_unit_test(they_are_drawn_along_their_curves_and_between_ticks),
        cmocka_unit_test(only_local_ones_move_with_their_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
