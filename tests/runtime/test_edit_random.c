// Random edits, on the same scene in several layouts. What is saved must load to what was shown,
// and undoing them all must give back the very bytes.
#include "tests/support/sample.h"

#include <stdlib.h>

#include "engine/media/loaders.h"
#include "runtime/editing/tile_sheet.h"

enum { SEEDS = 32, EDITS = 60, LAYOUTS = 4 };

typedef struct trial {
    workspace *ws;
    uint64_t seed;
    scratch space;
    const char *clipboard;
    int made;
} trial;

static int roll(trial *t, int count)
{
    return (int)test_random(&t->seed, 0, count);
}

#define ANY(t, ...)         \
    ((const char *const[]){ \
        __VA_ARGS__ }[roll(t, COUNT_OF(((const char *const[]){ __VA_ARGS__ })))])

static spot any_spot(trial *t)
{
    const preview *view = &t->ws->view;
    if (view->roots.count == 0) {
        return 0;
    }
    int root = roll(t, view->roots.count);
    return spot_of(root, roll(t, 2) * roll(t, view->roots.items[root].parts.count));
}

static vec2 any_step(trial *t)
{
    double x = test_random(&t->seed, -40, 40);
    return (vec2){ x, roll(t, 5) * 16 - 32 };
}

static void change_field(trial *t)
{
    static const char *const fields[][3] = {
        { "sprite", "z", "3" },
        { "sprite", "color", "'#123'" },
        { "sprite", "source", "[0,0,4,4]" },
        { "transform", "rotation", "'30deg'" },
        { "transform", "scale_x", "-2" },
        { "collider", "ignore", "['foe']" },
        { "health", "hp", "0.1" },
        { "text", "text", "'\\\"} // é\\n'" },
        { "properties", "speed", "9" },
        { NULL, "name", "'lid'" },
        { NULL, "name", "'other'" },
    };
    const char *const *one = fields[roll(t, COUNT_OF(fields))];
    int how = roll(t, 5);
    if (how == 0) {
        edit_revert(t->ws, one[0], one[1]);
        return;
    }
    edit_set(t->ws, one[0], one[1], test_json(&t->space, one[2]));
    if (how == 1 && one[0] && t->ws->selection.count > 0) {
        edit_apply(t->ws, t->ws->selection.items[0], one[0], one[1]);
    }
}

static void change_parts(trial *t)
{
    const char *component = ANY(t, "sprite", "collider", "health", "text");
    bool adds = roll(t, 3);
    if (roll(t, 2)) {
        (adds ? edit_add_component : edit_remove_component)(t->ws, component);
    } else if (roll(t, 2)) {
        (adds ? edit_add_name : edit_remove_name)(t->ws, "scripts", "spin.lua");
    } else {
        (adds ? edit_add_name : edit_remove_name)(t->ws, "tags", component);
    }
}

static void change_tiles(trial *t)
{
    const pool *maps = world_pool(t->ws->view.w, &tilemap_type);
    tile_sheet sheet;
    if (maps->count == 0 ||
        !tile_sheet_open(t->ws, entity_id(maps->entities[roll(t, maps->count)]), &sheet)) {
        return;
    }
    int n[4];
    for (int i = 0; i < 4; i++) {
        n[i] = roll(t, 12) - 2;
    }
    tile_symbol symbol = { "" };
    snprintf(symbol.text, sizeof symbol.text, "%s", ANY(t, "#", ".", "é", "c"));
    int how = roll(t, 4);
    if (how == 0) {
        edit_resize_map(t->ws, sheet.map,
                        (tile_margins){ n[0] % 3, n[1] % 3, -n[2] % 3, -n[3] % 3 });
        return;
    }
    if (how == 1 && symbol.text[0] != 'c') {
        tile_sheet_fill(&sheet, (tile_cell){ n[0], n[1] }, symbol, t->ws->memory);
    } else {
        tile_sheet_line(&sheet, (tile_cell){ n[0], n[1] }, (tile_cell){ n[2], n[3] }, symbol);
    }
    tile_sheet_store(t->ws, &sheet);
}

static void change_entities(trial *t)
{
    workspace *ws = t->ws;
    vec2 step = any_step(t);
    spot other = any_spot(t);
    char path[64];
    switch (roll(t, 9)) {
    case 0:
        edit_place_prefab(ws, ANY(t, "prefabs/crate.json", "prefabs/hero.json"), &step);
        break;
    case 1:
        edit_create(ws, other, test_json(&t->space, "{'sprite':{}}"));
        break;
    case 2:
        edit_duplicate(ws, step);
        break;
    case 3:
        t->clipboard = edit_copy(ws, &t->space);
        edit_delete(ws);
        break;
    case 4:
        edit_paste(ws, t->clipboard ? t->clipboard : "");
        break;
    case 5:
        edit_detach_tiles(ws);
        break;
    case 6:
        snprintf(path, sizeof path, "prefabs/made%d.json", t->made++);
        edit_make_prefab(ws, path);
        break;
    default:
        edit_reparent(ws, other, (placing)roll(t, 3));
    }
}

static void edit_at_random(trial *t)
{
    workspace *ws = t->ws;
    ws->selection.count = 0;
    for (int count = 1 + roll(t, 3); count > 0; count--) {
        array_push(ws->memory, &ws->selection, any_spot(t));
        selection_tidy(ws);
    }
    int what = roll(t, 14);
    if (what < 10) {
        (what < 3   ? change_field
         : what < 4 ? change_parts
         : what < 6 ? change_tiles
                    : change_entities)(t);
    } else if (what < 12) {
        edit_move(ws, any_step(t));
    } else if (what < 13) {
        edit_setting(ws, "background", roll(t, 3) ? test_json(&t->space, "'#345'") : NULL);
    } else {
        t->clipboard = NULL; // It may name a prefab whose making is about to be undone.
        (roll(t, 3) ? workspace_undo : workspace_redo)(ws);
    }
    (roll(t, 12) ? workspace_commit : workspace_cancel)(ws);
    workspace_renew(ws);
    if (!ws->view.readable) {
        fail_msg("line %d: %s\n%s", ws->view.fault.line, ws->view.fault.message,
                 ws->shown->text.bytes);
    }
}

// With no tolerance for faults, and through none of the editor's code.
static void check_what_is_saved(trial *t)
{
    assert_true(workspace_save(t->ws));
    assets_desc desc = loaders_for(t->ws->root);
    diag err;
    project *source = project_open(&desc, &err);
    game *g = game_create(source, NULL, &err);
    assert_ok(game_load(g, source->start, &err), &err);
    value loaded = game_dump(g, &t->space), shown = game_dump(t->ws->view.g, &t->space);
    if (!value_equal(&loaded, &shown)) {
        json_style style = { "\n", "  " };
        assert_string_equal(json_format(&loaded, &style, &t->space),
                            json_format(&shown, &style, &t->space));
    }
    game_destroy(g);
    project_close(source);
}

// As it is; with tabs and CRLF; on one line; and with a line and a comment for every value.
static void write_scene(const fixture *f, int layout)
{
    char text[8192], *end = text;
    for (const char *c = sample_text; *c; c++) {
        if (layout == 2 && strncmp(c, "//", 2) == 0) {
            c = strchr(c, '\n');
        } else if (layout == 1 && (*c == '\n' || strncmp(c, "  ", 2) == 0)) {
            end = stpcpy(end, *c == '\n' ? "\r\n" : "\t");
            c += *c == ' ';
        } else if (layout == 3 && strchr("{[,", *c)) {
            end += sprintf(end, "%c // ]},\n", *c);
        } else if (layout != 2 || !strchr(" \n", *c)) {
            *end++ = *c;
        }
    }
    *end = '\0';
    test_folder_write(&f->folder, LEVEL, text);
}

static const char *all_files(trial *t)
{
    int count;
    const char **paths = file_list(t->ws->root, "", "", &t->space, &count);
    value files = value_object(&t->space, count);
    for (int i = 0; i < count; i++) {
        value_put(&files, paths[i], VALUE_OF_TEXT(sample_read(t->ws, paths[i])));
    }
    return json_format(&files, &(json_style){ "\n" }, &t->space);
}

static void cross_all(trial *t, bool (*cross)(workspace *))
{
    while (cross(t->ws)) {
        workspace_renew(t->ws);
    }
    check_what_is_saved(t);
}

TEST(random_edits_load_as_shown_and_can_all_be_undone)
{
    const char *asked = getenv("SEEDS");
    int steps = 0, seeds = asked ? (int)strtol(asked, NULL, 10) : SEEDS;
    for (int seed = 1; seed <= seeds; seed++) {
        fixture f = sample_create();
        write_scene(&f, seed % LAYOUTS);
        trial t = { sample_open(&f), (uint64_t)seed };
        t.space.memory = t.ws->memory;
        const char *before = all_files(&t);
        for (int i = 1; i <= EDITS; i++) {
            edit_at_random(&t);
            if (i % 15 == 0) {
                check_what_is_saved(&t);
            }
        }
        cross_all(&t, workspace_redo);
        const char *after = all_files(&t), *text = t.ws->shown->text.bytes;
        assert_true(seed % LAYOUTS == 2 || strstr(text, "// The first level"));
        assert_true(strstr(text, "Two of them") || strstr(text, "Twoofthem"));
        for (; seed % LAYOUTS == 1 && (text = strchr(text, '\n')); text++) {
            assert_int_equal(text[-1], '\r');
        }
        steps += t.ws->past.done;
        cross_all(&t, workspace_undo);
        assert_string_equal(all_files(&t), before);
        cross_all(&t, workspace_redo);
        assert_string_equal(all_files(&t), after);
        workspace_close(t.ws, true);
        fixture_destroy(&f);
    }
    assert_true(steps > seeds * EDITS / 3); // Most edits do something.
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_load_as_shown_and_can_all_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
