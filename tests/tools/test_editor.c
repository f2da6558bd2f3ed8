// The editor's window, worked with the mouse and the keys.
#include "tests/support/desk.h"

#include "engine/ecs/labels.h"

#define OPEN_DESK()          \
    desk *d = desk_create(); \
    hand *h = &d->h;         \
    desk_open(d)

static void assert_selected(const desk *d, const char *name)
{
    assert_int_equal(d->ws->selection.count, 1);
    assert_int_equal(d->ws->selection.items[0], sample_find(d->ws, name));
}

static void wait_for_check(desk *d)
{
    do {
        hand_settle(&d->h);
    } while (!fault_finder_is_current(&d->ed->faults, d->ws));
}

TEST(clicks_and_boxes_select)
{
    OPEN_DESK();
    hand_click_at(h, desk_at(d, 80, 30));
    assert_selected(d, "left"); // That was its lid.
    hand_double_click_at(h, desk_at(d, 76, 30));
    assert_selected(d, "lid");
    hand_click_at(h, desk_at(d, 130, 70));
    assert_int_equal(d->ws->selection.count, 0);
    hand_drag(h, desk_at(d, 60, 36), desk_at(d, 220, 70));
    assert_int_equal(d->ws->selection.count, 2);
    hand_hold(h, "shift", true);
    hand_click_at(h, desk_at(d, 84, 44));
    hand_hold(h, "shift", false);
    assert_selected(d, "right");
    assert_int_equal(d->ws->past.done, 0);
    desk_destroy(d);
}

TEST(a_drag_snaps_and_is_one_step_and_escape_takes_it_back)
{
    OPEN_DESK();
    hand_drag(h, desk_at(d, 84, 44), desk_at(d, 105, 61));
    assert_shows(d->ws, "'x': 104, 'y': 56");
    hand_hold(h, "ctrl", true);
    hand_drag(h, desk_at(d, 108, 60), desk_at(d, 113, 60));
    hand_hold(h, "ctrl", false);
    hand_press(h, "Up");
    assert_shows(d->ws, "'x': 109, 'y': 55");
    hand_button(h, SDL_BUTTON_LEFT, true);
    hand_move(h, desk_at(d, 160, 90));
    assert_true(sample_pose(d->ws, "left").x > 150);
    hand_press(h, "Escape");
    hand_button(h, SDL_BUTTON_LEFT, false);
    assert_near(sample_pose(d->ws, "left").x, 109, 0);
    assert_int_equal(d->ws->past.done, 3);
    desk_destroy(d);
}

TEST(the_view_pans_and_zooms_about_the_pointer)
{
    OPEN_DESK();
    vec2 at = desk_at(d, 80, 40);
    double zoom = d->ed->zoom;
    hand_move(h, at);
    SDL_PushEvent(&(SDL_Event){ .wheel = { SDL_MOUSEWHEEL, .y = 2 } });
    hand_settle(h);
    assert_true(d->ed->zoom > zoom);
    assert_near(vec2_length(vec2_sub(desk_at(d, 80, 40), at)), 0, 1.5);
    hand_button(h, SDL_BUTTON_RIGHT, true);
    hand_move(h, vec2_add(at, (vec2){ 50, 0 }));
    hand_button(h, SDL_BUTTON_RIGHT, false);
    assert_near(desk_at(d, 80, 40).x, at.x + 50, 1.5);
    desk_destroy(d);
}

TEST(the_selection_is_turned_and_scaled)
{
    OPEN_DESK();
    hand_click(h, "right");
    hand_press(h, "r");
    hand_drag(h, desk_at(d, 240, 56), desk_at(d, 201, 96));
    assert_shows(d->ws, "'x': 200, 'y': 56, 'rotation': '90deg'");
    hand_click(h, "left");
    hand_click(h, "Scale");
    vec2 handle = vec2_add(desk_at(d, 80, 40), (vec2){ 48, 0 });
    hand_drag(h, handle, vec2_add(handle, (vec2){ 24, 9 }));
    assert_shows(d->ws, "'x': 80, 'y': 40, 'scale_x': 1.5 }");
    desk_destroy(d);
}

TEST(colliders_are_shaped_by_their_handles)
{
    OPEN_DESK();
    hand_click(h, "right");
    hand_press(h, "c");
    hand_drag(h, desk_at(d, 208, 56), desk_at(d, 218, 56));
    assert_shows(d->ws, "'collider': { 'width': 26, 'offset_x': 5 }");
    hand_press(h, "ctrl+z");
    hand_click(h, "sprite");
    hand_click(h, "collider.shape");
    hand_click(h, "polygon");
    hand_drag(h, desk_at(d, 200, 64), desk_at(d, 200, 72));
    assert_shows(d->ws, "'points': [0, -8, 8, 8, 0, 16, -8, 8]");
    hand_double_click_at(h, desk_at(d, 200, 48));
    assert_shows(d->ws, "'points': [8, 8, 0, 16, -8, 8]");
    hand_click(h, "collider.shape");
    hand_click(h, "circle");
    assert_lacks(d->ws, "points");
    desk_destroy(d);
}

TEST(each_tile_tool_paints)
{
    OPEN_DESK();
    hand_press(h, "u");
    hand_click(h, "tile é");
    hand_drag(h, desk_cell(d, 2, 4), desk_cell(d, 0, 5));
    hand_press(h, "e");
    hand_click_at(h, desk_cell(d, 1, 4));
    hand_press(h, "i");
    hand_click_at(h, desk_cell(d, 3, 7));
    hand_press(h, "g");
    hand_click_at(h, desk_cell(d, 0, 5));
    assert_shows(d->ws, "'#.#.............',\n          '###.............',");
    assert_int_equal(d->ws->past.done, 3);
    hand_click(h, "Resize map...");
    hand_enter(h, "add right", "-4");
    assert_shows(d->ws, "'############'");
    desk_destroy(d);
}

TEST(the_brush_keeps_to_its_map)
{
    desk *d = desk_create();
    test_folder_write(&d->f.folder, LEVEL,
                      "{'entities': [{'name': 'a'}, {'name': 'back', 'tilemap': {'tileset': "
                      "'tiles.json', 'rows': ['..']}},"
                      "{'name': 'front', 'tilemap': {'tileset': 'tiles.json', 'rows': ['...']}}]}");
    desk_open(d);
    hand_click(&d->h, "back");
    hand_click(&d->h, "a");
    hand_press(&d->h, "Delete");
    hand_press(&d->h, "b");
    hand_click_at(&d->h, desk_cell(d, 1, 0));
    assert_shows(d->ws, "['.#']");
    desk_destroy(d);
}

TEST(a_change_from_outside_waits_for_the_button)
{
    OPEN_DESK();
    hand_move(h, desk_at(d, 204, 60));
    hand_button(h, SDL_BUTTON_LEFT, true);
    test_folder_write(&d->f.folder, LEVEL, "{'entities': []}");
    for (int i = 0; i < 15; i++) {
        hand_settle(h);
    }
    hand_move(h, desk_at(d, 100, 60));
    hand_button(h, SDL_BUTTON_LEFT, false);
    for (int i = 0; i < 15; i++) {
        hand_settle(h);
    }
    assert_true(hand_sees(h, "Keep mine"));
    desk_destroy(d);
}

TEST(entities_are_dragged_in_and_copied_about)
{
    OPEN_DESK();
    hand_drag(h, hand_on(h, "prefabs/crate.json", 0.5, 0.5), desk_at(d, 121, 79));
    assert_shows(d->ws, "{ 'prefab': 'prefabs/crate.json', 'transform': { 'x': 120, 'y': 80 } }");
    hand_press(h, "ctrl+d");
    assert_shows(d->ws, "'x': 136, 'y': 80");
    hand_press(h, "ctrl+x");
    assert_lacks(d->ws, "'x': 136");
    hand_move(h, desk_at(d, 48, 17));
    hand_press(h, "ctrl+v");
    assert_shows(d->ws, "'x': 48, 'y': 16");
    hand_press(h, "Delete");
    assert_int_equal(d->ws->view.roots.count, 5);
    desk_destroy(d);
}

TEST(the_hierarchy_is_searched_and_rearranged)
{
    OPEN_DESK();
    hand_drag(h, hand_on(h, "right", 0.5, 0.5), hand_on(h, "hero", 0.5, 0.5));
    assert_shows(d->ws, "'transform': { 'x': 176, 'y': -48 }");
    hand_drag(h, hand_on(h, "left", 0.5, 0.5), hand_on(h, "map", 0.5, 0.1));
    assert_int_equal(sample_find(d->ws, "left"), spot_of(0, 0));
    hand_enter(h, "search entities", "LI");
    assert_true(hand_sees(h, "lid") && !hand_sees(h, "map"));
    desk_destroy(d);
}

TEST(fields_take_what_suits_them_and_refuse_the_rest)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_enter(h, "transform.rotation", "45");
    hand_click(h, "transform"); // To make room.
    hand_click(h, "sprite.flip_x");
    hand_enter(h, "sprite.color", "#f00");
    hand_enter(h, "sprite.source", "[0, 0, 2, 2]");
    assert_shows(d->ws, "'rotation': '45deg' }, 'sprite': { 'flip_x': true, 'color': '#ff0000', "
                        "'source': [0, 0, 2, 2] }");
    const char *const refusals[][3] = { { "sprite.alpha", "2", "sprite.alpha must be" },
                                        { "sprite.z", "1x", "must be a number, got '1x'" },
                                        { "sprite.color", "red", "red" },
                                        { "sprite.source", "[1,", "" } };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        d->ws->notice_is_bad = false;
        hand_enter(h, refusals[i][0], refusals[i][1]);
        assert_true(d->ws->notice_is_bad);
        assert_contains(d->ws->notice, refusals[i][2]);
    }
    hand_click(h, "transform");
    vec2 name = hand_on(h, "transform.x:", 0.2, 0.5);
    hand_drag(h, name, vec2_add(name, (vec2){ 20, 0 }));
    assert_shows(d->ws, "'x': 100");
    assert_int_equal(d->ws->past.done, 5);
    desk_destroy(d);
}

TEST(entering_the_value_that_is_shown_lines_up_the_selection)
{
    OPEN_DESK();
    hand_drag(h, desk_at(d, 60, 36), desk_at(d, 220, 70));
    hand_click(h, "transform.y");
    hand_press(h, "Return");
    assert_shows(d->ws, "'x': 200, 'y': 40");
    desk_destroy(d);
}

TEST(typing_ends_in_the_entity_that_it_began_in)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_click(h, "name");
    hand_type(h, "a ## %s b");
    hand_click(h, "right");
    assert_near(sample_pose(d->ws, "a ## %s b").x, 80, 0);
    assert_true(hand_sees(h, "a ## %s b"));
    hand_click(h, "transform.scale_y");
    hand_type(h, "3");
    hand_move(h, hand_on(h, "hero", 0.5, 0.5));
    hand_button(h, SDL_BUTTON_RIGHT, true);
    hand_button(h, SDL_BUTTON_RIGHT, false);
    hand_settle(h);
    hand_press(h, "Escape");
    assert_true(sample_pose(d->ws, "right").scale_y == 3 &&
                sample_pose(d->ws, "hero").scale_y == 1);
    hand_click(h, "right");
    hand_click(h, "transform.x");
    hand_type(h, "1");
    hand_press(h, "Escape");
    hand_click(h, "transform.y");
    hand_type(h, "7");
    hand_press(h, "ctrl+s");
    assert_saved(d->ws, LEVEL, "'x': 200, 'y': 7,");
    desk_destroy(d);
}

TEST(a_games_own_component_and_a_scripts_properties_get_panels)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_click(h, "sprite");
    hand_click(h, "collider");
    hand_click(h, "Add a component...");
    hand_click(h, "health");
    hand_enter(h, "health.friend", "hero");
    hand_click(h, "Add a script...");
    hand_click(h, "spin.lua");
    hand_enter(h, "properties.turns", "2");
    assert_shows(d->ws, "'health': { 'friend': { '$entity': 'hero' } }, 'scripts': ['spin.lua'], "
                        "'properties': { 'turns': 2 }");
    hand_click(h, "properties.turns menu");
    hand_click(h, "Revert to the default");
    hand_click(h, "remove spin.lua");
    hand_click_at(h, vec2_add(hand_on(h, "health", 1, 0.5), (vec2){ -12, 0 }));
    assert_false(workspace_is_unsaved(d->ws));

    hand_enter(h, "transform.scale_x", "3");
    hand_click(h, "transform.scale_x menu");
    hand_click(h, "Apply to prefabs/crate.json");
    hand_settle(h);
    assert_near(sample_pose(d->ws, "right").scale_x, 3, 0);
    desk_destroy(d);
}

TEST(a_script_that_runs_away_does_not_hang_the_window)
{
#ifdef DELAYS_SIGNALS
    skip();
#endif
    desk *d = desk_create();
    test_folder_write(&d->f.folder, "hero.lua", "while true do end");
    test_folder_write(&d->f.folder, "game.json",
                      "{'start': '" LEVEL "', 'limits': {'script_seconds': 0.1}}");
    desk_open(d);
    hand_click(&d->h, "hero");
    assert_contains(d->ed->declarations.items[0].fault, "hero.lua:1");
    desk_destroy(d);
}

TEST(scenes_and_prefabs_are_made_and_opened)
{
    OPEN_DESK();
    hand_click(h, "right");
    hand_press(h, "ctrl+p");
    hand_enter(h, "new name", "coin");
    assert_true(hand_sees(h, "'prefabs/coin.json' exists already: choose another name"));
    hand_enter(h, "new name", "box");
    hand_click(h, "Open box");
    assert_true(d->ws->view.is_prefab);
    hand_click(h, "Back to the scene");
    hand_click(h, "File");
    hand_click(h, "New scene...");
    hand_enter(h, "new name", "two");
    hand_click(h, "Tiles");
    hand_click(h, "Add a map...");
    hand_click(h, "tiles.json");
    hand_click_at(h, desk_cell(d, 1, 0));
    hand_click(h, "Save");
    assert_saved(d->ws, "scenes/two.json", "'.#....");
    assert_saved(d->ws, "prefabs/box.json", "'prefab': 'prefabs/crate.json'");
    assert_saved(d->ws, LEVEL, "prefabs/box.json");
    desk_destroy(d);
}

TEST(a_click_on_a_fault_selects_its_culprit)
{
    OPEN_DESK();
    sample_select(d->ws, "right");
    edit_set(d->ws, "sprite", "zz", &VALUE_OF_NUMBER(1));
    hand_press(h, "Escape");
    wait_for_check(d);
    hand_click(h, "Faults");
    hand_click(h, "sprite has no field 'zz' (did you mean 'z'?)");
    assert_selected(d, "right");
    desk_destroy(d);
}

TEST(the_unsaved_scene_is_played_from_the_pointer)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_press(h, "Delete");
    hand_click(h, "Play from here");
    hand_click_at(h, desk_at(d, 160, 20));
    world *w = game_top(d->ed->playing->g)->w;
    assert_near(transform_world(w, labels_find(w, "hero"))->x, 160, 1);
    assert_int_equal(labels_find(w, "left"), ENTITY_NONE);
    hand_press(h, "F9");
    assert_null(d->ed->playing);
    assert_near(sample_pose(d->ws, "hero").x, 24, 0);
    assert_saved(d->ws, LEVEL, "'left'");
    hand_press(h, "ctrl+z");
    assert_false(workspace_is_unsaved(d->ws));
    desk_destroy(d);
}

TEST(the_user_is_asked_before_work_can_be_lost)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_press(h, "Right");
    SDL_PushEvent(&(SDL_Event){ SDL_QUIT });
    hand_click(h, "Cancel");
    assert_false(d->ed->done);

    editor_close(d->ed);
    desk_open(d);
    hand_click(h, "Restore it");
    assert_shows(d->ws, "'x': 81");

    test_folder_write(&d->f.folder, LEVEL, "{'entities': []}");
    hand_press(h, "ctrl+q");
    hand_click(h, "Save and quit");
    assert_false(d->ed->done);
    hand_click(h, "Keep mine");
    hand_press(h, "ctrl+q");
    hand_click(h, "Save and quit");
    assert_true(d->ed->done);
    assert_saved(d->ws, LEVEL, "'x': 81");
    desk_destroy(d);
}

TEST(the_scene_is_saved_and_left_while_it_is_played)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_press(h, "Right");
    hand_press(h, "F9");
    hand_press(h, "ctrl+s");
    assert_saved(d->ws, LEVEL, "'x': 81");
    for (int i = 0; i < 6; i++) {
        hand_settle(h);
    }
    assert_true(d->ed->playing && d->ed->playing->g->edition == 0);
    hand_press(h, "ctrl+q");
    assert_true(d->ed->done);
    desk_destroy(d);
}

TEST(play_stops_for_a_question_about_unsaved_work)
{
    OPEN_DESK();
    hand_click(h, "left");
    hand_press(h, "Right");
    hand_press(h, "F9");
    hand_press(h, "ctrl+q");
    hand_click(h, "Cancel");
    hand_press(h, "F9");
    test_folder_write(&d->f.folder, LEVEL, "{'entities': []}");
    hand_press(h, "ctrl+s");
    assert_true(hand_sees(h, "Keep mine"));
    desk_destroy(d);
}

static void open_scene(desk *d, const char *scene)
{
    test_folder_write(&d->f.folder, LEVEL, scene);
    desk_open(d);
}

TEST(the_menu_of_a_machine_offers_lua)
{
    desk *d = desk_create();
    test_folder_write(&d->f.folder, "wave.glsl", "");
    open_scene(d, "{'entities': [{'name': 'a', 'fsm': {}}]}");
    hand_click(&d->h, "a");
    hand_click(&d->h, "fsm.machine");
    assert_true(hand_sees(&d->h, "spin.lua") && !hand_sees(&d->h, "wave.glsl"));
    desk_destroy(d);
}

TEST(a_menu_of_files_lists_them_as_it_opens)
{
    desk *d = desk_create();
    test_folder_write(&d->f.folder, "old.glsl", "");
    open_scene(d, "{'entities': [{'name': 'a', 'shader': {}}]}");
    hand_click(&d->h, "a");
    hand_click(&d->h, "shader.file");
    assert_true(hand_sees(&d->h, "old.glsl"));
    test_folder_write(&d->f.folder, "new.glsl", "");
    assert_false(hand_sees(&d->h, "new.glsl"));
    hand_press(&d->h, "Escape");
    hand_click(&d->h, "shader.file");
    hand_click(&d->h, "new.glsl");
    assert_shows(d->ws, "'file': 'new.glsl'");
    desk_destroy(d);
}

TEST(a_missing_script_is_given_no_false_place)
{
    desk *d = desk_create();
    open_scene(d, "{'entities': [\n{'name': 'a', 'scripts': ['gone.lua']}]}");
    hand_click(&d->h, "a");
    const char *fault = d->ed->declarations.items[0].fault;
    assert_contains(fault, "gone.lua");
    assert_true(!strstr(fault, ":1:") && !strstr(fault, ":0:"));
    desk_destroy(d);
}

TEST(a_fault_in_a_tileset_is_placed_in_its_own_file)
{
    desk *d = desk_create();
    test_folder_write(&d->f.folder, "base.json", "{\n'tile_size': -1, 'tiles': {}}");
    test_folder_write(&d->f.folder, "more.json", "{'extends': 'base.json', 'tiles': {}}");
    desk_open(d);
    hand_click(&d->h, "Tiles");
    hand_click(&d->h, "Add a map...");
    hand_click(&d->h, "more.json");
    assert_contains(d->ws->notice, "base.json:2: ");
    desk_destroy(d);
}

TEST(a_fault_is_shown_with_as_much_of_its_place_as_is_known)
{
    char text[DIAG_TEXT_SIZE];
    diag err;
    diag_set(&err, (source_pos){ "a.json", 3, 7 }, "bad");
    assert_string_equal(diag_format(&err, text), "a.json:3: bad");
    diag_set(&err, (source_pos){ "a.png" }, "bad");
    assert_string_equal(diag_format(&err, text), "a.png: bad");
    diag_set(&err, NOWHERE, "bad");
    assert_string_equal(diag_format(&err, text), "bad");
    assert_string_equal(diag_format_at(NOWHERE, "bad", text), "bad");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_and_boxes_select),
        cmocka_unit_test(a_drag_snaps_and_is_one_step_and_escape_takes_it_back),
        cmocka_unit_test(the_view_pans_and_zooms_about_the_pointer),
        cmocka_unit_test(the_selection_is_turned_and_scaled),
        cmocka_unit_test(colliders_are_shaped_by_their_handles),
        cmocka_unit_test(each_tile_tool_paints),
        cmocka_unit_test(the_brush_keeps_to_its_map),
        cmocka_unit_test(a_change_from_outside_waits_for_the_button),
        cmocka_unit_test(entities_are_dragged_in_and_copied_about),
        cmocka_unit_test(the_hierarchy_is_searched_and_rearranged),
        cmocka_unit_test(fields_take_what_suits_them_and_refuse_the_rest),
        cmocka_unit_test(entering_the_value_that_is_shown_lines_up_the_selection),
        cmocka_unit_test(typing_ends_in_the_entity_that_it_began_in),
        cmocka_unit_test(a_games_own_component_and_a_scripts_properties_get_panels),
        cmocka_unit_test(a_script_that_runs_away_does_not_hang_the_window),
        cmocka_unit_test(scenes_and_prefabs_are_made_and_opened),
        cmocka_unit_test(a_click_on_a_fault_selects_its_culprit),
        cmocka_unit_test(the_unsaved_scene_is_played_from_the_pointer),
        cmocka_unit_test(the_user_is_asked_before_work_can_be_lost),
        cmocka_unit_test(the_scene_is_saved_and_left_while_it_is_played),
        cmocka_unit_test(play_stops_for_a_question_about_unsaved_work),
        cmocka_unit_test(the_menu_of_a_machine_offers_lua),
        cmocka_unit_test(a_menu_of_files_lists_them_as_it_opens),
        cmocka_unit_test(a_missing_script_is_given_no_false_place),
        cmocka_unit_test(a_fault_in_a_tileset_is_placed_in_its_own_file),
        cmocka_unit_test(a_fault_is_shown_with_as_much_of_its_place_as_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
