// What each edit does to the text, and to what is shown.
#include "tests/support/sample.h"

#include "engine/ecs/labels.h"
#include "engine/graphics/sprite.h"
#include "runtime/editing/fault_finder.h"
#include "runtime/editing/tile_sheet.h"
#include "runtime/pacer.h"

typedef struct bench {
    fixture f;
    workspace *ws;
} bench;

static bench open_bench(const char *scene)
{
    bench b = { sample_create() };
    if (scene) {
        test_folder_write(&b.f.folder, LEVEL, scene);
    }
    b.ws = sample_open(&b.f);
    return b;
}

static void close_bench(bench *b)
{
    workspace_close(b->ws, true);
    fixture_destroy(&b->f);
}

// Of the stretch between what the two have in common at each end.
static int lines_changed(const char *before, const char *after)
{
    size_t a = strlen(before), b = strlen(after), start = 0;
    while (start < a && before[start] == after[start]) {
        start++;
    }
    while (a > start && b > start && before[a - 1] == after[b - 1]) {
        a--;
        b--;
    }
    int lines = a > start;
    for (size_t i = start; i < b; i++) {
        lines += after[i] == '\n';
    }
    return lines ? lines : b > start;
}

static const sprite *sprite_of(const workspace *ws, const char *name)
{
    return world_get(ws->view.w, preview_entity(&ws->view, sample_find(ws, name)), &sprite_type);
}

TEST(moving_an_entity_changes_one_line)
{
    bench b = open_bench(NULL);
    const char *const names[] = { "left", "map" }; // With a transform, and with none.
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *before = sample_read(b.ws, LEVEL);
        sample_select(b.ws, names[i]);
        assert_true(edit_move(b.ws, (vec2){ 8, -0.25 }) && workspace_save(b.ws));
        assert_int_equal(lines_changed(before, sample_read(b.ws, LEVEL)), 1);
    }
    assert_saved(b.ws, LEVEL, "'transform': { 'x': 88, 'y': 39.75 } },\n");
    assert_saved(b.ws, LEVEL, "'name': 'map',\n      'transform': { 'x': 8, 'y': -0.25 },\n");
    close_bench(&b);
}

TEST(an_override_is_reverted_or_applied_to_its_prefab)
{
    bench b = open_bench(NULL);
    const char *before = sample_read(b.ws, LEVEL);
    spot left = sample_select(b.ws, "left");
    assert_true(edit_set(b.ws, "sprite", "z", &VALUE_OF_NUMBER(4)));
    assert_true(sprite_of(b.ws, "left")->z == 4 && sprite_of(b.ws, "right")->z == 0);
    assert_true(edit_revert(b.ws, "sprite", "z"));
    assert_string_equal(b.ws->shown->text.bytes, before);

    edit_set(b.ws, "sprite", "z", &VALUE_OF_NUMBER(4));
    workspace_commit(b.ws);
    assert_true(edit_apply(b.ws, left, "sprite", "z"));
    workspace_commit(b.ws);
    assert_true(workspace_renew(b.ws));
    assert_string_equal(b.ws->shown->text.bytes, before);
    assert_true(sprite_of(b.ws, "right")->z == 4);
    assert_true(workspace_save(b.ws));
    assert_saved(b.ws, "prefabs/crate.json", "'sprite': { 'color': '#a06030', 'z': 4 },\n");

    assert_true(workspace_undo(b.ws) && workspace_renew(b.ws));
    assert_true(sprite_of(b.ws, "left")->z == 4 && sprite_of(b.ws, "right")->z == 0);
    close_bench(&b);
}

TEST(a_part_of_a_prefab_is_overridden_by_name_and_cannot_be_deleted)
{
    bench b = open_bench(NULL);
    spot lid = sample_select(b.ws, "lid");
    assert_true(edit_move(b.ws, (vec2){ 2, 0 }));
    assert_shows(b.ws, "{ 'name': 'lid', 'transform': { 'x': 2 } }");
    assert_false(edit_delete(b.ws));
    assert_contains(b.ws->notice, "'lid' is a part of a prefab");
    assert_true(edit_apply(b.ws, lid, "transform", "x") && workspace_save(b.ws));
    assert_saved(b.ws, "prefabs/crate.json", "'transform': { 'y': -10, 'x': 2 }");
    close_bench(&b);
}

TEST(a_child_is_never_merged_into_one_of_its_parents_prefab)
{
    bench b =
        open_bench("{'entities': [{'prefab': 'prefabs/crate.json', 'children': [{'name': 'own'},"
                   "{'name': 'lid', 'children': [{'name': 'a'}]}, {'name': 'lid', 'children': "
                   "[{'name': 'b'}]}]}]}");
    sample_select(b.ws, "own");
    edit_set(b.ws, NULL, "name", &VALUE_OF_TEXT("lid"));
    assert_contains(b.ws->notice, "a child named 'lid' already");
    sample_select(b.ws, "a");
    assert_false(edit_move(b.ws, (vec2){ 1, 1 }));
    assert_contains(b.ws->notice, "overridden twice");
    assert_false(workspace_is_unsaved(b.ws));
    close_bench(&b);
}

TEST(a_component_that_another_brings_along_can_be_changed)
{
    bench b = open_bench("{'entities': [{'name': 'a', 'widget': {}}]}");
    sample_select(b.ws, "a");
    assert_true(edit_set(b.ws, "screen", "anchor_x", &VALUE_OF_NUMBER(1)));
    assert_shows(b.ws, "'screen': {'anchor_x': 1}");
    close_bench(&b);
}

TEST(a_parent_with_no_size_does_not_flatten_its_child)
{
    bench b = open_bench("{'entities': [{'transform': {'scale_x': 0}, 'children': [{'name': 'a', "
                         "'transform': {'x': 5}}]}]}");
    sample_select(b.ws, "a");
    edit_move(b.ws, (vec2){ 0, 1 });
    assert_false(workspace_is_unsaved(b.ws));
    close_bench(&b);
}

TEST(a_step_keeps_only_what_changed)
{
    char scene[32768], *end = stpcpy(scene, "{'entities': [\n");
    for (int i = 0; i < 400; i++) {
        end += sprintf(end, "{'name': 'e%d', 'transform': {'x': %d}},\n", i, i);
    }
    stpcpy(end, "]}");
    bench b = open_bench(scene);
    selection_set(b.ws, (spot[]){ spot_of(0, 0), spot_of(150, 0), spot_of(399, 0) }, 3);
    edit_duplicate(b.ws, (vec2){ 1000, 0 });
    workspace_commit(b.ws);
    const history_step *step = b.ws->past.steps.items;
    size_t kept = 0;
    for (int i = 0; i < step->changes.count; i++) {
        kept += step->changes.items[i].sides[0].size + step->changes.items[i].sides[1].size;
    }
    assert_in_range(kept, 100, 1500);
    assert_true(workspace_undo(b.ws) && !workspace_is_unsaved(b.ws));
    close_bench(&b);
}

TEST(components_and_scripts_come_and_go)
{
    bench b = open_bench(NULL);
    const char *before = sample_read(b.ws, LEVEL);
    sample_select(b.ws, "left");
    assert_true(edit_add_component(b.ws, "health") && edit_remove_component(b.ws, "collider") &&
                edit_add_name(b.ws, "scripts", "spin.lua"));
    assert_shows(b.ws, "'health': {}, 'collider': null, 'scripts': ['spin.lua'] }");
    assert_true(edit_remove_component(b.ws, "health") && edit_add_component(b.ws, "collider") &&
                edit_remove_name(b.ws, "scripts", "spin.lua"));
    assert_string_equal(b.ws->shown->text.bytes, before);
    assert_false(edit_remove_component(b.ws, "transform"));
    close_bench(&b);
}

TEST(an_entity_keeps_its_place_under_a_new_parent)
{
    bench b = open_bench("{'entities': [{'name': 'a', 'transform': {'x': 10, 'rotation': '90deg', "
                         "'scale_x': 2, 'scale_y': 2}},"
                         "{'name': 'b', /* Mine. */ 'transform': {'x': 10, 'y': 20}}]}");
    sample_select(b.ws, "b");
    assert_true(edit_reparent(b.ws, sample_find(b.ws, "a"), PLACE_INSIDE));
    assert_shows(b.ws, "/* Mine. */ 'transform': {'x': 10, 'y': 0, 'rotation': '-90deg', "
                       "'scale_x': 0.5, 'scale_y': 0.5}");
    assert_near(sample_pose(b.ws, "b").y, 20, 1e-9);
    assert_int_equal(b.ws->selection.items[0], sample_find(b.ws, "b"));

    sample_select(b.ws, "a");
    assert_false(edit_reparent(b.ws, sample_find(b.ws, "b"), PLACE_INSIDE));
    assert_contains(b.ws->notice, "inside itself");
    sample_select(b.ws, "b");
    assert_true(edit_reparent(b.ws, sample_find(b.ws, "a"), PLACE_BEFORE));
    assert_true(sample_find(b.ws, "b") < sample_find(b.ws, "a"));
    assert_lacks(b.ws, "children");
    close_bench(&b);
}

TEST(entities_are_copied_as_text)
{
    bench b = open_bench(NULL);
    sample_select(b.ws, "left");
    assert_true(edit_duplicate(b.ws, (vec2){ 16, 0 }));
    assert_shows(b.ws, "'x': 80, 'y': 40 } },\n    { 'name': 'left', 'prefab': "
                       "'prefabs/crate.json', 'transform': { 'x': 96, 'y': 40 } },\n");
    scratch space = { b.ws->memory };
    const char *copy = edit_copy(b.ws, &space);
    assert_true(edit_delete(b.ws));
    assert_string_equal(b.ws->shown->text.bytes, sample_read(b.ws, LEVEL));
    assert_true(edit_new_scene(b.ws, "scenes/new.json") && edit_paste(b.ws, copy));
    assert_near(sample_pose(b.ws, "lid").x, 96, 0);
    assert_false(edit_paste(b.ws, "[1]") || edit_paste(b.ws, "a letter") || edit_paste(b.ws, ""));
    assert_contains(b.ws->notice, "no entities");
    close_bench(&b);
}

TEST(copies_refer_to_each_other)
{
    bench b = open_bench("{'entities': [{'name': 'a', 'health': {'friend': {'$entity': 'b'}}}, "
                         "{'name': 'b', 'health': {'friend': {'$entity': 'c'}}}, {'name': 'c'}]}");
    selection_set(b.ws, (spot[]){ spot_of(0, 0), spot_of(1, 0) }, 2);
    assert_true(edit_duplicate(b.ws, (vec2){ 0 }));
    assert_shows(b.ws, "{'name': 'a', 'health': {'friend': {'$entity': 'b'}}}, {'name': 'a', "
                       "'health': {'friend': {'$entity': 'b 2'}}}");
    assert_shows(b.ws, "{'name': 'b 2', 'health': {'friend': {'$entity': 'c'}}}");
    close_bench(&b);
}

TEST(an_entity_that_joins_the_hud_stays_where_it_was_shown)
{
    bench b = open_bench("{'entities': [{'name': 'hud', 'screen': {'anchor_x': 1}}, {'name': 'a', "
                         "'transform': {'x': 240}}]}");
    sample_select(b.ws, "a");
    assert_true(edit_reparent(b.ws, sample_find(b.ws, "hud"), PLACE_INSIDE));
    assert_shows(b.ws, "'x': -80");
    close_bench(&b);
}

TEST(moving_there_and_back_leaves_no_trace)
{
    bench b = open_bench(NULL);
    selection_set(b.ws, (spot[]){ spot_of(0, 0), spot_of(1, 0) }, 2);
    assert_true(edit_move(b.ws, (vec2){ 1, 2 }) && edit_move(b.ws, (vec2){ -1, -2 }));
    assert_false(workspace_is_unsaved(b.ws));
    close_bench(&b);
}

TEST(a_prefab_takes_the_place_of_the_selection)
{
    bench b = open_bench(NULL);
    selection_set(b.ws, (spot[]){ sample_find(b.ws, "left"), sample_find(b.ws, "right") }, 2);
    assert_false(edit_make_prefab(b.ws, "prefabs/crate.json"));
    assert_contains(b.ws->notice, "exists already");
    assert_false(edit_make_prefab(b.ws, "../pair.json"));
    assert_true(edit_make_prefab(b.ws, "prefabs/pair.json"));
    workspace_commit(b.ws);
    assert_true(workspace_renew(b.ws));
    assert_shows(b.ws, "{ 'prefab': 'prefabs/pair.json', 'transform': { 'x': 80, 'y': 40 } }");
    assert_true(sample_pose(b.ws, "right").x == 200 && sample_pose(b.ws, "right").y == 56);
    assert_true(workspace_save(b.ws));
    assert_saved(b.ws, "prefabs/pair.json", "'transform': { 'x': 120, 'y': 16 }");
    assert_true(workspace_undo(b.ws) && workspace_save(b.ws));
    assert_null(sample_read(b.ws, "prefabs/pair.json"));
    close_bench(&b);
}

TEST(painting_changes_only_its_rows)
{
    bench b = open_bench(NULL);
    tile_sheet sheet;
    assert_true(tile_sheet_open(b.ws, sample_find(b.ws, "map"), &sheet));
    tile_sheet_line(&sheet, (tile_cell){ -3, 1 }, (tile_cell){ 2, 1 }, (tile_symbol){ "é" });
    tile_sheet_store(b.ws, &sheet);
    assert_shows(b.ws, "'ééé......c......', // The prize.");
    assert_int_equal(lines_changed(sample_read(b.ws, LEVEL), b.ws->shown->text.bytes), 1);
    tile_sheet_rect(&sheet, (tile_cell){ 2, 99 }, (tile_cell){ 2, 2 }, (tile_symbol){ "#" });
    tile_sheet_fill(&sheet, (tile_cell){ 0, 4 }, (tile_symbol){ "c" }, b.ws->memory);
    tile_sheet_store(b.ws, &sheet);
    assert_shows(b.ws, "'cc#.............',\n          '################'");
    assert_shows(b.ws, "[\n          '................',");
    int coins;
    labels_tagged(b.ws->view.w, "coin", &b.ws->space, &coins);
    assert_int_equal(coins, 11);
    close_bench(&b);
}

static entity first_coin(workspace *ws)
{
    int count;
    const entity *coins = labels_tagged(ws->view.w, "coin", &ws->space, &count);
    assert_int_equal(count, 1);
    return coins[0];
}

TEST(a_resized_map_leaves_its_tiles_where_they_were)
{
    bench b = open_bench(NULL);
    assert_true(edit_resize_map(b.ws, sample_find(b.ws, "map"), (tile_margins){ 2, 1, -5, -1 }));
    assert_shows(b.ws, "'...........c.', // The prize.");
    assert_lacks(b.ws, "#");
    const pose *coin = transform_world(b.ws->view.w, first_coin(b.ws));
    assert_true(coin->x == 152 && coin->y == 24);
    assert_false(edit_resize_map(b.ws, sample_find(b.ws, "map"), (tile_margins){ .right = -13 }));
    assert_contains(b.ws->notice, "not 0 by 8");
    close_bench(&b);
}

TEST(what_a_tile_stands_for_moves_by_cells_until_it_is_set_free)
{
    bench b = open_bench(NULL);
    selection_set(b.ws, &(spot){ entity_id(first_coin(b.ws)) }, 1);
    assert_true(edit_move(b.ws, (vec2){ 30, 0 }));
    assert_shows(b.ws, "'...........c....'");
    assert_false(edit_move(b.ws, (vec2){ 0, 96 }));
    assert_contains(b.ws->notice, "empty cell");
    assert_true(edit_detach_tiles(b.ws) && edit_move(b.ws, (vec2){ 1, 0 }));
    assert_shows(b.ws, "{ 'prefab': 'prefabs/coin.json', 'transform': { 'x': 185, 'y': 24 } }");
    assert_shows(b.ws, "'................', // The prize.");
    close_bench(&b);
}

TEST(a_map_from_tiled_is_shown_and_never_rewritten)
{
    bench b = { sample_create() };
    test_folder_write(&b.f.folder, "m.json",
                      "{'type':'map','orientation':'orthogonal','width':2,'height':2,'tilewidth':"
                      "16,'tileheight':16,'tilesets':[],"
                      "'layers':[{'type':'objectgroup','id':1,'name':'things','objects':[{'id':1,'"
                      "name':'door','x':8,'y':8,'point':true}]}]}");
    test_folder_write(&b.f.folder, LEVEL,
                      "{'entities': [{'name': 'map', 'tilemap': {'map': 'm.json'}}]}");
    b.ws = sample_open(&b.f);
    file_stamp stamp = file_stamp_of(b.ws->root, "m.json");
    sample_select(b.ws, "door");
    assert_false(edit_move(b.ws, (vec2){ 8, 8 }) || edit_delete(b.ws));
    assert_contains(b.ws->notice, "'door' is made by a map");
    assert_false(tile_sheet_may_open(b.ws, sample_select(b.ws, "map")) ||
                 workspace_show(b.ws, "m.json"));
    assert_true(edit_move(b.ws, (vec2){ 100, 0 }) && workspace_save(b.ws));
    assert_near(sample_pose(b.ws, "door").x, 108, 0);
    assert_true(file_stamp_of(b.ws->root, "m.json") == stamp);
    close_bench(&b);
}

TEST(a_fault_leads_to_its_culprit)
{
    bench b = open_bench(NULL);
    test_folder_write(&b.f.folder, "hero.lua", "return {");
    spot right = sample_select(b.ws, "right");
    edit_set(b.ws, "sprite", "alpha", &VALUE_OF_NUMBER(7));
    workspace_commit(b.ws);
    fault_finder finder = { 0 };
    for (int64_t now = 0; now == 0 || !fault_finder_is_current(&finder, b.ws); now += NANOSECONDS) {
        fault_finder_attend(&finder, b.ws, now);
        SDL_Delay(1);
    }
    int count;
    const asset_note *notes = fault_finder_notes(&finder, &count);
    assert_int_equal(count, 2);
    for (int i = 0; i < count; i++) {
        fault_finder_select(b.ws, notes[i].at);
        assert_int_equal(b.ws->selection.count, 1);
        assert_int_equal(b.ws->selection.items[0],
                         strstr(notes[i].text, "alpha") ? right : sample_find(b.ws, "hero"));
    }
    fault_finder_close(&finder);
    close_bench(&b);
}

TEST(points_come_and_go_with_a_polygon)
{
    bench b = open_bench("{'entities': [{'collider': {}}, "
                         "{'collider': {'shape': 'polygon', 'points': [0, 0, 4, 0, 0, 4]}}]}");
    selection_set(b.ws, (spot[]){ spot_of(0, 0), spot_of(1, 0) }, 2);
    assert_true(edit_set(b.ws, "collider", "shape", &VALUE_OF_TEXT("polygon")));
    assert_shows(b.ws, "'points': [0, -8, 8, 8, -8, 8]");
    assert_shows(b.ws, "'points': [0, 0, 4, 0, 0, 4]");
    assert_true(edit_set(b.ws, "collider", "shape", &VALUE_OF_TEXT("circle")));
    assert_lacks(b.ws, "points");
    assert_true(edit_set(b.ws, "collider", "shape", &VALUE_OF_TEXT("polygon")) &&
                edit_revert(b.ws, "collider", "shape"));
    assert_shows(b.ws, "[{'collider': {}}, {'collider': {}}]");
    close_bench(&b);
}

TEST(a_polygon_takes_its_points_into_its_prefab)
{
    bench b = open_bench("{'entities': [{'name': 'a', 'prefab': 'prefabs/crate.json', "
                         "'collider': {'shape': 'polygon', 'points': [0, 0, 4, 0, 0, 4]}}]}");
    assert_true(edit_apply(b.ws, sample_find(b.ws, "a"), "collider", "shape") &&
                workspace_save(b.ws));
    assert_saved(b.ws, "prefabs/crate.json", "'shape': 'polygon', 'points': [0, 0, 4, 0, 0, 4]");
    assert_lacks(b.ws, "collider");
    close_bench(&b);
}

TEST(margins_that_cancel_out_never_make_a_map_past_the_limit)
{
    enum { WIDTH = 4096, FAR = 1 << 20 };
    char scene[WIDTH + 100];
    snprintf(scene, sizeof scene,
             "{'entities': [{'name': 'map', 'tilemap': {'tileset': 'tiles.json', 'rows': "
             "['%-*s']}}]}",
             WIDTH, "#");
    bench b = open_bench(scene);
    assert_true(edit_resize_map(b.ws, sample_find(b.ws, "map"),
                                (tile_margins){ .top = FAR, .bottom = -FAR }));
    assert_lacks(b.ws, "#");
    assert_near(sample_pose(b.ws, "map").y, -16.0 * FAR, 0);
    close_bench(&b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_an_entity_changes_one_line),
        cmocka_unit_test(an_override_is_reverted_or_applied_to_its_prefab),
        cmocka_unit_test(a_part_of_a_prefab_is_overridden_by_name_and_cannot_be_deleted),
        cmocka_unit_test(a_child_is_never_merged_into_one_of_its_parents_prefab),
        cmocka_unit_test(a_component_that_another_brings_along_can_be_changed),
        cmocka_unit_test(a_parent_with_no_size_does_not_flatten_its_child),
        cmocka_unit_test(a_step_keeps_only_what_changed),
        cmocka_unit_test(components_and_scripts_come_and_go),
        cmocka_unit_test(an_entity_keeps_its_place_under_a_new_parent),
        cmocka_unit_test(entities_are_copied_as_text),
        cmocka_unit_test(copies_refer_to_each_other),
        cmocka_unit_test(an_entity_that_joins_the_hud_stays_where_it_was_shown),
        cmocka_unit_test(moving_there_and_back_leaves_no_trace),
        cmocka_unit_test(a_prefab_takes_the_place_of_the_selection),
        cmocka_unit_test(painting_changes_only_its_rows),
        cmocka_unit_test(a_resized_map_leaves_its_tiles_where_they_were),
        cmocka_unit_test(what_a_tile_stands_for_moves_by_cells_until_it_is_set_free),
        cmocka_unit_test(a_map_from_tiled_is_shown_and_never_rewritten),
        cmocka_unit_test(a_fault_leads_to_its_culprit),
        cmocka_unit_test(points_come_and_go_with_a_polygon),
        cmocka_unit_test(a_polygon_takes_its_points_into_its_prefab),
        cmocka_unit_test(margins_that_cancel_out_never_make_a_map_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
