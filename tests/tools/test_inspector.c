#include "tests/support/hand.h"
#include "tests/support/studio.h"

#include "runtime/inspector/panels.h"

typedef struct sitting {
    studio *s;
    hand h;
} sitting;

// A frame is never longer than a tick, so that a test knows how far the game has got.
static void step(void *context, int64_t nanoseconds)
{
    studio *s = context;
    s->now += nanoseconds - NANOSECONDS / 60;
    s->p.pace.last = s->now;
    studio_play(s, 1);
}

static gui *find_gui(void *context)
{
    inspector *in = ((studio *)context)->p.panels;
    return in ? &in->ui : NULL;
}

static studio *create_game(void)
{
    studio *s = studio_create();
    s->settings = "'gravity':[0,900],";
    test_folder_write(
        &s->f.folder, "s.json",
        "{'entities':[{'name':'a','transform':{'x':100,'y':50},'sprite':{},'scripts':['a.lua']},"
        "{'name':'b','transform':{'x':200,'y':95},'sprite':{},'collider':{},'body':{'can_sleep':"
        "false}},"
        "{'name':'floor','transform':{'x':200,'y':112},'collider':{'width':60}},"
        "{'name':'walker','transform':{'x':8,'y':8},'agent':{'speed':1,'radius':2,'target':{'$"
        "entity':'goal'}}},"
        "{'name':'goal','transform':{'x':72,'y':8}},"
        "{'tilemap':{'tileset':{'tile_size':16,'tiles':{'#':{'collision':'solid'}}},'rows':['..#..'"
        ",'..#..','.....']}}]}");
    test_folder_write(&s->f.folder, "a.lua",
                      "local A = { step = 1, count = 0, bag = { 1, 'two', deep = { {{}} } } }\n"
                      "function A:start() self.friend = world.find('b'); self.bag.me = self.bag; "
                      "print('hello', 1) end\n"
                      "function A:update() self.count = self.count + self.step\n"
                      "  if input.pressed('go') then self.poked = true end end\nreturn A");
    return s;
}

static sitting *open_sitting(studio *s)
{
    sitting *x = SDL_calloc(1, sizeof *x);
    x->s = s;
    x->h.context = s;
    x->h.step = step;
    x->h.find_gui = find_gui;
    studio_open(s);
    SDL_SetWindowSize(renderer_window(s->p.screen.output), 1000, 700);
    hand_press(&x->h, "F12");
    hand_settle(&x->h);
    return x;
}

static void close_sitting(sitting *x)
{
    studio_destroy(x->s);
    SDL_free(x);
}

static vec2 in_game(const sitting *x, double across, double down)
{
    pixel_box box = renderer_view_box(x->s->p.screen.output);
    double scale = (double)box.width / x->s->f.source->view.width;
    return (vec2){ box.x + across * scale, box.y + down * scale };
}

static int count_quads(const sitting *x, color ink)
{
    const draw_list *list = &x->s->p.panels->ui.picture;
    int count = 0;
    for (int i = 0; i < list->quads.count; i++) {
        count += memcmp(&list->quads.items[i].paint.tint, &ink, sizeof ink) == 0;
    }
    return count;
}

TEST(an_entity_is_picked_and_its_fields_and_state_are_edited)
{
    sitting *x = open_sitting(create_game());
    hand *h = &x->h;
    hand_click_at(h, in_game(x, 100, 50));
    hand_enter(h, "transform.y", "60");
    hand_enter(h, "self.step", "0");
    hand_enter(h, "self.count", "7");
    hand_enter(h, "self.friend", "floor");
    assert_lua(x->s, "a.transform.y, a.count, a.friend.name, a.poked", "60 7 floor nil");
    hand_enter(h, "self.friend", "flor");
    assert_contains(x->s->p.panels->refusal, "did you mean 'floor'");
    hand_click(h, "b");
    assert_true(hand_sees(h, "collider") && !hand_sees(h, "self.step"));
    close_sitting(x);
}

TEST(the_game_has_the_keys_unless_they_are_typed_into_a_panel)
{
    sitting *x = open_sitting(create_game());
    hand_click(&x->h, "search entities");
    hand_press(&x->h, "g");
    assert_lua(x->s, "a.poked", "nil");
    hand_press(&x->h, "Escape");
    hand_press(&x->h, "g");
    assert_lua(x->s, "a.poked", "true");
    hand_press(&x->h, "F12");
    assert_int_equal(renderer_view_box(x->s->p.screen.output).x,
                     view_fit(&x->s->f.source->view, 1000, 700).x);
    close_sitting(x);
}

TEST(the_console_runs_lua_and_a_line_that_fails_leaves_no_trace)
{
    sitting *x = open_sitting(create_game());
    hand *h = &x->h;
    assert_true(hand_sees(h, "hello\t1"));
    hand_click(h, "a");
    hand_enter(h, "console", "self.step = 5");
    hand_enter(h, "console", "self.step, { 1, k = self }");
    assert_true(hand_sees(h, "5\t{ 1, k = 'a' (id 1) }"));
    hand_enter(h, "console", "self.step = 6; error('no')");
    assert_true(hand_sees(h, "console:1: no"));
    hand_enter(h, "console", "self.step = 7; while true do end");
    assert_lua(x->s, "a.step", "5");
    hand_enter(h, "console", "self.step = self.step + 1");
    hand_settle(h);
    hand_press(h, "Up");
    hand_press(h, "Return");
    assert_lua(x->s, "a.step", "7");
    close_sitting(x);
}

TEST(the_console_shows_components_and_odd_keys_and_cuts_long_values_short)
{
    static const char *const cases[][2] = {
        { "self.transform", "transform { x = " },
        { "{ [self] = self.transform }", "{ ['a' (id 1)] = a transform }" },
        { "{ [2.5] = { { { {} } } } }", "{ [2.5] = { { {...} } } }" },
        { "{ ('\\1'):rep(41):byte(1, -1) }", "1, 1, ... }" },
        { "{ ('x'):rep(1000) }", "xxx..." },
    };
    sitting *x = open_sitting(create_game());
    hand_click(&x->h, "a");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        hand_enter(&x->h, "console", cases[i][0]);
        const journal *said = &x->s->p.said;
        assert_contains(journal_at(said, said->count - 1)->text, cases[i][1]);
    }
    close_sitting(x);
}

TEST(the_slider_rewinds_and_comes_back_across_an_edit)
{
    sitting *x = open_sitting(create_game());
    hand *h = &x->h;
    studio_play(x->s, 100);
    hand_enter(h, "console", "world.find('a').step = 1000");
    studio_play(x->s, 20);
    hand_click(h, "Pause");
    uint64_t hash = game_hash(x->s->p.g);
    int64_t tick = x->s->p.g->tick;
    hand_drag(h, hand_on(h, "timeline", 0.99, 0.5), hand_on(h, "timeline", 0.25, 0.5));
    assert_near((double)x->s->p.g->tick, tick / 4.0, 5);
    assert_lua(x->s, "a.step, a.count == game.tick", "1 true");
    hand_enter(h, "console", "a slip(");
    hand_drag(h, hand_on(h, "timeline", 0.25, 0.5), hand_on(h, "timeline", 1.2, 0.5));
    assert_true(game_hash(x->s->p.g) == hash);
    close_sitting(x);
}

TEST(overlays_show_colliders_contacts_cells_and_paths)
{
    static const struct {
        const char *name;
        color ink;
    } overlays[] = { { "colliders", { 120, 255, 120, 255 } },
                     { "contacts", { 255, 70, 70, 255 } },
                     { "cells", { 255, 255, 255, 56 } },
                     { "paths", { 90, 240, 190, 130 } } };
    sitting *x = open_sitting(create_game());
    for (int i = 0; i < COUNT_OF(overlays); i++) {
        assert_int_equal(count_quads(x, overlays[i].ink), 0);
        hand_click(&x->h, overlays[i].name);
        assert_true(count_quads(x, overlays[i].ink) >= 4);
    }
    hand_click(&x->h, "Atlas");
    assert_true(hand_sees(&x->h, "page 1"));
    hand_click(&x->h, "Profiler");
    assert_true(hand_sees(&x->h, "    ms  script function"));
    assert_true(x->s->p.panels->graphs[MEASURE_TICK].count > 30);
    close_sitting(x);
}

TEST(looking_leaves_a_replay_whole_and_an_edit_ends_it)
{
    studio *s = create_game();
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/run.replay", s->f.folder.path);
    s->asked.record = path;
    sitting *x = open_sitting(s);
    const char *const clicks[] = { "a", "paths", "contacts", "walker", "Profiler", "b" };
    for (int i = 0; i < COUNT_OF(clicks); i++) {
        hand_click(&x->h, clicks[i]);
    }
    hand_click(&x->h, "Pause");
    uint64_t hash = game_hash(s->p.g);
    hand_enter(&x->h, "transform.x", "5");
    assert_null(s->p.bench.past->recording);
    hand_click(&x->h, "Play ");

    options asked = { .ticks = -1, .headless = true, .replay = path };
    player *again = SDL_calloc(1, sizeof *again);
    *again = (player){ &asked, s->f.source };
    assert_ok(player_open(again, &s->f.err), &s->f.err);
    while (!player_is_done(again)) {
        assert_ok(player_step(again, 0, &s->f.err), &s->f.err);
    }
    assert_true(game_hash(again->g) == hash);
    assert_ok(player_close(again, &s->f.err), &s->f.err);
    SDL_free(again);
    close_sitting(x);
}

// A game reloads whatever its cache has read, and a reload ends a recording.
TEST(a_menu_of_files_loads_none_into_the_game)
{
    studio *s = create_game();
    test_folder_write(&s->f.folder, "notes.json", "{}");
    sitting *x = open_sitting(s);
    hand_click(&x->h, "a");
    hand_click(&x->h, "transform");
    hand_click(&x->h, "scripts");
    hand_click(&x->h, "sprite.image");
    assert_true(hand_sees(&x->h, "path"));
    assert_false(assets_were_tried(s->f.source->cache, "notes.json"));
    close_sitting(x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_is_picked_and_its_fields_and_state_are_edited),
        cmocka_unit_test(the_game_has_the_keys_unless_they_are_typed_into_a_panel),
        cmocka_unit_test(the_console_runs_lua_and_a_line_that_fails_leaves_no_trace),
        cmocka_unit_test(the_console_shows_components_and_odd_keys_and_cuts_long_values_short),
        cmocka_unit_test(the_slider_rewinds_and_comes_back_across_an_edit),
        cmocka_unit_test(overlays_show_colliders_contacts_cells_and_paths),
        cmocka_unit_test(looking_leaves_a_replay_whole_and_an_edit_ends_it),
        cmocka_unit_test(a_menu_of_files_loads_none_into_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
