#include "tests/support/fixture.h"

#include "engine/game/game_picture.h"
#include "engine/graphics/perch.h"

static draw_list picture(const fixture *f, arena *memory, double alpha)
{
    draw_list list = game_picture_list(f->source, memory);
    game_picture(f->g, composer_create(memory), &list, alpha);
    return list;
}

// Returns how many quads it has.
static int assert_same_picture_without_perches(const fixture *f, double alpha)
{
    arena *memory = arena_create(1 << 24);
    draw_list with = picture(f, memory, alpha);
    int known = f->w->perches.count;
    f->w->perches.count = 0;
    draw_list without = picture(f, memory, alpha);
    f->w->perches.count = known;
    assert_int_equal(with.quads.count, without.quads.count);
    for (int i = 0; i < with.quads.count; i++) {
        assert_memory_equal(with.quads.items[i].corners, without.quads.items[i].corners,
                            sizeof with.quads.items[i].corners);
    }
    arena_destroy(memory);
    return with.quads.count;
}

static int count_passed_over(const world *w, bounds seen)
{
    int count = 0;
    for (int slot = 1; slot < w->perches.count; slot++) {
        count += !perch_may_show(perch_range_around(seen), w->perches.items[slot]);
    }
    return count;
}

// Each change would bring a far sprite into the view, which is near the origin.
static const char meddler[] =
    "local M, all, random = {}, {}, math.random\n"
    "local function far() return random(-1500, 1500) end\n"
    "local function make() return world.spawn{ transform = { x = far(), y = far() }, sprite = {} } "
    "end\n"
    "local function parent(e) local p = world.spawn{}; e:set_parent(p); return p end\n"
    "local changes = {\n"
    "  function(e) e:teleport(random(-100, 100), random(-100, 100)) end,\n"
    "  function(e) e.transform.x, e.transform.y = 0, 0 end,\n"
    "  function(e) e.transform.scale_x, e.transform.scale_y = 300, -300 end,\n"
    "  function(e) e.transform.rotation, e.sprite.width = random() * 6, 450 end,\n"
    "  function(e) e.sprite.width, e.sprite.height = 4000, 4000 end,\n"
    "  function(e) e.sprite.origin_x, e.sprite.origin_y = e.transform.x / 16, e.transform.y / 16 "
    "end,\n"
    "  function(e) e:add('body', { vx = -e.transform.x * 9, vy = -e.transform.y * 9 }) end,\n"
    "  function(e) e:add('animation', { sheet = 'big.json' }) end,\n"
    "  function(e) e:add('screen') end,\n"
    "  function(e) e:add('parallax', { repeat_x = true, x = 0 }) end,\n"
    "  function(e) e.transform.x, e.transform.y = 600, 300; e:after(1, function() "
    "parent(e):add('screen') end) end,\n"
    "  function(e) e.transform.x, e.transform.y = 600, 300; e:after(1, function() "
    "e:set_parent(world.spawn{ screen = {} }) end) end,\n"
    "  function(e) local p = parent(e); e:after(1, function() p:teleport(-e.transform.x, "
    "-e.transform.y) end) end,\n"
    "  function(e) e:remove('sprite'); e.transform.x, e.transform.y = 0, 0; e:after(1, function() "
    "e:add('sprite') end) end,\n"
    "}\n"
    "function M:start() for i = 1, 600 do all[i] = make() end end\n"
    "function M:update()\n"
    "  local i = random(#all)\n"
    "  local e = all[i]\n"
    "  changes[random(#changes)](e)\n"
    "  self:after(1.5, function() e:destroy() end)\n"
    "  all[i] = make()\n"
    "  self.transform.x, self.transform.y = random(-700, 100), random(-700, 100)\n"
    "  self.camera.zoom = 0.5 + random() * 4\n"
    "end\n"
    "return M";

TEST(no_picture_depends_on_perches_whatever_is_done_to_a_still_sprite)
{
    fixture f = fixture_create();
    static const color pixels[4000 * 2];
    fixture_write_image(&f, "big.png", 4000, 2, pixels);
    test_folder_write(
        &f.folder, "big.json",
        "{'image':'big.png','frame_width':4000,'frame_height':1,'clips':{'a':{'frames':[0]}}}");
    test_folder_write(&f.folder, "m.lua", meddler);
    assert_true(fixture_open(&f, "'view':{'width':640,'height':360},"));
    fixture_load(&f, "{'entities':[{'scripts':['m.lua'],'camera':{}}]}");
    int quads = 0;
    for (int tick = 0; tick < 900; tick++) {
        fixture_step(&f, 1);
        quads += assert_same_picture_without_perches(&f, tick % 3 / 2.0);
    }
    assert_true(quads > 9000);
    assert_true(count_passed_over(f.w, (bounds){ { 0, 0 }, { 640, 360 } }) > 400);
    fixture_destroy(&f);
}

TEST(still_sprites_out_of_view_are_passed_over_after_one_round)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'sprite':{}},{'sprite':{},'transform':{'x':2000}},{},"
                     "{'sprite':{},'transform':{'y':-1e11}},{'sprite':{},'transform':{'x':2000},'"
                     "body':{'vx':1}}]}");
    fixture_step(&f, PERCH_ROUND);
    perch_range range = perch_range_around((bounds){ { 0, 0 }, { 320, 180 } });
    assert_int_equal(perches_next(f.w, range, 1), 1);
    assert_int_equal(perches_next(f.w, range, 2), 5);
    assert_int_equal(count_passed_over(f.w, (bounds){ { -1e12, -1e12 }, { 1e12, 1e12 } }), 0);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_picture_depends_on_perches_whatever_is_done_to_a_still_sprite),
        cmocka_unit_test(still_sprites_out_of_view_are_passed_over_after_one_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
