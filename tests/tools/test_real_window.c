// The editor in a real window, on an X server of its own, with a real mouse and keyboard.
#include "tests/support/desk.h"

#include <stdlib.h>
#include <unistd.h>

#include "engine/ecs/labels.h"
#include "tests/support/gl_scene.h"
#include "tests/support/shell.h"

static void check_the_hero_is_at_the_wall(const game *g)
{
    world *w = game_top(g)->w;
    assert_near(transform_world(w, labels_find(w, "hero"))->x, 5 * 16 - 8, 0.1);
}

static void build_a_level(renderer_kind kind)
{
    desk *d = desk_create();
    hand *h = &d->h;
    h->is_real = true;
    d->asked.renderer = kind;
    desk_open(d);
    if (kind == RENDERER_GL && !gl_scene_is_available(&d->ed->screen)) {
        desk_destroy(d);
        skip();
        return;
    }

    hand_click(h, "Tiles");
    hand_click(h, "tile #");
    hand_drag(h, desk_cell(d, 5, 5), desk_cell(d, 5, 6));
    hand_click(h, "Prefabs");
    hand_click(h, "prefabs/coin.json");
    hand_click_at(h, desk_at(d, 130, 81));
    hand_press(h, "Escape");
    hand_click_at(h, desk_at(d, 20, 100));
    hand_enter(h, "properties.speed", "120");
    assert_shows(d->ws, "'properties': { 'speed': 120 }");

    for (int i = 0; i < 3; i++) {
        hand_press(h, "ctrl+z");
    }
    assert_string_equal(d->ws->shown->text.bytes, sample_read(d->ws, LEVEL));
    hand_press(h, "ctrl+y");
    hand_press(h, "ctrl+y");
    hand_press(h, "ctrl+shift+z");
    hand_press(h, "ctrl+s");
    assert_saved(
        d->ws, LEVEL,
        "'.....#..........',\n          '.....#..........',\n          '################'");
    assert_saved(d->ws, LEVEL,
                 "{ 'prefab': 'prefabs/coin.json', 'transform': { 'x': 128, 'y': 80 } }");

    hand_press(h, "F9");
    for (int i = 0; i < 15; i++) {
        hand_settle(h);
    }
    check_the_hero_is_at_the_wall(d->ed->playing->g);
    hand_click(h, "Stop");
    assert_null(d->ed->playing);
    assert_near(sample_pose(d->ws, "hero").x, 24, 0);
    hand_press(h, "ctrl+q");
    assert_true(d->ed->done);

    shell_expect(&d->f, "run . --headless --ticks 60 --dump /dev/stdout | grep -A9 '\"hero\"'", 0,
                 "\"x\": 72,");
    desk_destroy(d);
}

TEST(a_level_is_built_and_played_on_the_cpu)
{
    build_a_level(RENDERER_CPU);
}

TEST(a_level_is_built_and_played_on_gl)
{
    build_a_level(RENDERER_GL);
}

// It starts itself again, inside the server.
int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_built_and_played_on_the_cpu),
        cmocka_unit_test(a_level_is_built_and_played_on_gl),
    };
    if (count > 1) {
        return cmocka_run_group_tests(tests, NULL, NULL);
    }
    execlp("xvfb-run", "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x900x24",
           arguments[0], "inside", (char *)NULL);
    puts("This test needs xvfb-run and xdotool.");
    return getenv("CI") ? 1 : 77;
}
