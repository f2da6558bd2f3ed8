// What an edit makes anew in the asset cache, and what it leaves alone.
#include "tests/support/mapping.h"

typedef struct named_asset {
    asset_kind kind;
    const char *path;
} named_asset;

static const named_asset made[] = {
    { ASSET_LEVEL, "first.tmj" },      { ASSET_LEVEL, "second.tmj" },
    { ASSET_LEVEL, "both.world" },     { ASSET_SHEET, "sheet.json" },
    { ASSET_TILESET, "derived.json" }, { ASSET_IMAGE, "t.png" ASSET_CLEAR_MARK RED },
};

static void write_files(const fixture *f)
{
    mapping_begin(f);
    mapping_write(f, "first.tmj", TILED(CELLS("a", "1,2,3,4")));
    mapping_write(f, "second.tmj", TILED(CELLS("a", "4,3,2,1")));
    mapping_write(f, "both.world",
                  "{'type':'world','maps':[{'fileName':'first.tmj','x':0,'y':0},"
                  "{'fileName':'second.tmj','x':16,'y':0}]}");
    mapping_write(f, "sheet.json", "{'image':'t.png','clips':{'a':{'frames':[0]}}}");
    mapping_write(f, "base.json", "{'tiles':{'#':{}}}");
    mapping_write(f, "derived.json", "{'extends':'base.json','tiles':{'=':{}}}");
    mapping_write(f, "other.json", "{}");
}

// The paths of those in `made` that saving `path` replaces.
static const char *remade_by(assets *cache, const char *path)
{
    static char list[256];
    asset_id before[COUNT_OF(made)];
    diag err;
    for (int i = 0; i < COUNT_OF(made); i++) {
        before[i] = assets_load(cache, made[i].kind, made[i].path, NOWHERE, &err);
        assert_ok(before[i], &err);
        mapping_load(cache, ASSET_JSON, "other.json");
    }
    assert_ok(assets_revise(cache, &path, 1, &err), &err);
    int length = 0;
    list[0] = '\0';
    for (int i = 0; i < COUNT_OF(made); i++) {
        if (assets_load(cache, made[i].kind, made[i].path, NOWHERE, &err) != before[i]) {
            length += snprintf(list + length, sizeof list - length, "%s ", made[i].path);
        }
    }
    return list;
}

TEST(an_edit_remakes_just_what_was_made_from_that_file)
{
    static const char *const cases[][2] = {
        { "other.json", "" },
        { "sheet.json", "sheet.json " },
        { "base.json", "derived.json " },
        { "second.tmj", "second.tmj both.world " },
        { "t.json", "first.tmj second.tmj both.world " },
        { "t.png", "first.tmj second.tmj both.world sheet.json t.png#clear=ff0000 " },
    };
    fixture f = fixture_create();
    write_files(&f);
    assets *cache = mapping_cache(&f);
    for (int round = 0; round < 2; round++) { // What was remade must know its ingredients too.
        for (int i = 0; i < COUNT_OF(cases); i++) {
            assert_string_equal(remade_by(cache, cases[i][0]), cases[i][1]);
        }
    }
    assets_destroy(cache);
    fixture_destroy(&f);
}

TEST(what_a_refused_edit_would_have_remade_is_remade_by_the_next)
{
    fixture f = fixture_create();
    write_files(&f);
    assets *cache = mapping_cache(&f);
    const char *path = "t.json";
    const void *first = mapping_load(cache, ASSET_LEVEL, "first.tmj");
    mapping_write(&f, path, "{");
    assert_false(assets_revise(cache, &path, 1, &f.err));
    assets_revert(cache);
    assert_string_equal(remade_by(cache, "other.json"), "");
    assert_ptr_equal(mapping_load(cache, ASSET_LEVEL, "first.tmj"), first);
    mapping_write(&f, path, TILESET(""));
    assert_string_equal(remade_by(cache, path), "first.tmj second.tmj both.world ");
    assets_destroy(cache);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_remakes_just_what_was_made_from_that_file),
        cmocka_unit_test(what_a_refused_edit_would_have_remade_is_remade_by_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
