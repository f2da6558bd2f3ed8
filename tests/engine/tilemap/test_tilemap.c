#include "tests/support/fixture.h"

#include "engine/tilemap/tilemap.h"

static int picture_at(const fixture *f, int col, int row, double seconds)
{
    const tilemap *grid = pool_at(world_pool(f->w, &tilemap_type), 0);
    return tilemap_picture(grid, assets_tileset(f->source->cache, grid->tileset), col, row,
                           seconds);
}

TEST(every_arrangement_of_neighbours_has_one_of_47_pictures)
{
    fixture f = fixture_create();
    fixture_load(&f,
                 "{'entities':[{'tilemap':{'tileset':{'tiles':{'#':{'index':100,'autotile':47}}},"
                 "'rows':['###','###','###']}}]}");
    entity e = world_pool(f.w, &tilemap_type)->entities[0];
    uint64_t seen = 0;
    for (int mask = 0; mask < 512; mask++) {
        for (int cell = 0; cell < 9; cell++) {
            tilemap_set_cell(f.w, e, cell % 3, cell / 3, cell == 4 || mask >> cell & 1);
        }
        seen |= UINT64_C(1) << (picture_at(&f, 1, 1, 0) - 100);
        assert_true(mask > 0 || picture_at(&f, 1, 1, 0) == 100);
    }
    assert_true(seen == (UINT64_C(1) << 47) - 1);
    assert_int_equal(picture_at(&f, 0, 0, 0), 146); // The map's edge counts as more of the same.
    fixture_destroy(&f);
}

TEST(rows_sides_and_frames_choose_their_pictures)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'tilemap':{'tileset':{'tiles':{'=':{'autotile':4},"
                     "'#':{'autotile':16,'joins':'≈'},'≈':{'frames':[7,8,9],'fps':2}}},"
                     "'rows':['.=.===.','..#≈','..#','']}}]}");
    for (int col = 1; col <= 5; col++) {
        assert_int_equal(picture_at(&f, col, 0, 0), ((int[]){ 0, -1, 1, 2, 3 })[col - 1]);
    }
    assert_int_equal(picture_at(&f, 2, 1, 0), 2 + 4);
    assert_int_equal(picture_at(&f, 3, 1, 0.5), 8);
    assert_int_equal(picture_at(&f, 3, 1, 1.5), 7);
    fixture_destroy(&f);
}

TEST(an_unknown_tile_is_reported_at_its_own_column)
{
    fixture f = fixture_create();
    assert_false(fixture_try_load(
        &f, "{'entities':[{'tilemap':{'tileset':{'tiles':{'#':{}}},'rows':[\n'##?#']}}]}"));
    assert_fault(&f.err, "test.json:2:4", "no tile '?' (it has . #)");
    fixture_destroy(&f);
}

// The editor draws what a tolerant cache has loaded.
TEST(a_tile_with_faulty_pictures_shows_none_where_faults_are_tolerated)
{
    fixture f = fixture_create();
    assert_ok(fixture_open(&f, ""), &f.err);
    assets_become_tolerant(f.source->cache);
    fixture_load(&f, "{'entities':[{'tilemap':{'rows':['abc'],'tileset':{'tiles':{"
                     "'a':{'autotile':[0,'x',2,3]},'b':{'frames':['x',1]},"
                     "'c':{'index':5,'friction':-1}}}}}]}");
    assert_int_equal(picture_at(&f, 1, 0, 0), -1);
    assert_int_equal(picture_at(&f, 0, 0, 0), -1);
    assert_int_equal(picture_at(&f, 2, 0, 0), 5);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_arrangement_of_neighbours_has_one_of_47_pictures),
        cmocka_unit_test(rows_sides_and_frames_choose_their_pictures),
        cmocka_unit_test(an_unknown_tile_is_reported_at_its_own_column),
        cmocka_unit_test(a_tile_with_faulty_pictures_shows_none_where_faults_are_tolerated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
