// The editor never loses work: its own, or what others write.
#include "tests/support/sample.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/utf8.h"
#include "engine/graphics/sprite.h"

static const char theirs[] = "{'entities': [{'name': 'theirs'}]}";

static void move_hero(workspace *ws)
{
    sample_select(ws, "hero");
    assert_true(edit_move(ws, (vec2){ 1, 0 }));
    workspace_commit(ws);
}

static void remove_file(const fixture *f, const char *path)
{
    char full[FILE_PATH_SIZE];
    snprintf(full, sizeof full, "%s/%s", f->folder.path, path);
    assert_int_equal(unlink(full), 0);
}

static void finish(fixture *f, workspace *ws)
{
    workspace_close(ws, true);
    fixture_destroy(f);
}

TEST(saving_what_has_not_changed_writes_nothing)
{
    fixture f = sample_create();
    workspace *ws = sample_open(&f);
    file_stamp stamp = file_stamp_of(ws->root, LEVEL);
    move_hero(ws);
    assert_true(workspace_is_unsaved(ws) && workspace_undo(ws));
    assert_false(workspace_is_unsaved(ws));
    assert_true(workspace_save(ws) && file_stamp_of(ws->root, LEVEL) == stamp);
    finish(&f, ws);
}

TEST(a_file_keeps_its_encoding_its_permissions_and_its_links)
{
    fixture f = sample_create();
    const char *texts[] = { "\xef\xbb\xbf{\"entities\": [{\"name\": \"hero\", \"transform\": "
                            "{\"x\": 1}}]} // \xf0\x9f\x99\x82\r\n",
                            "\xef\xbb\xbf{\"entities\": [{\"name\": \"hero\", \"transform\": "
                            "{\"x\": 2}}]} // \xf0\x9f\x99\x82\r\n" };
    char wide[512], real[FILE_PATH_SIZE], link[FILE_PATH_SIZE];
    test_folder_write_bytes(&f.folder, "scenes/real.json", wide,
                            utf8_to_utf16(texts[0], false, wide));
    snprintf(real, sizeof real, "%s/scenes/real.json", f.folder.path);
    snprintf(link, sizeof link, "%s/" LEVEL, f.folder.path);
    assert_true(chmod(real, 0640) == 0 && unlink(link) == 0 && symlink("real.json", link) == 0);
    workspace *ws = sample_open(&f);
    move_hero(ws);
    assert_true(workspace_save(ws));
    size_t size = utf8_to_utf16(texts[1], false, wide);
    assert_memory_equal(sample_read(ws, "scenes/real.json"), wide, size);
    struct stat about;
    assert_true(lstat(link, &about) == 0 && S_ISLNK(about.st_mode));
    assert_true(stat(real, &about) == 0 && (about.st_mode & 0777) == 0640 &&
                (size_t)about.st_size == size);
    finish(&f, ws);
}

TEST(files_that_change_outside_are_shown_anew)
{
    fixture f = sample_create();
    workspace *ws = sample_open(&f);
    sample_wait(ws, 1);
    test_folder_write(&f.folder, "prefabs/crate.json", "{'sprite': {'z': 9}}");
    sample_wait(ws, 1);
    const sprite *look =
        world_get(ws->view.w, preview_entity(&ws->view, sample_find(ws, "left")), &sprite_type);
    assert_true(look->z == 9);

    test_folder_write(&f.folder, LEVEL, "{'entities': [");
    sample_wait(ws, 1);
    assert_false(ws->view.readable || edit_place_prefab(ws, "prefabs/coin.json", NULL));
    test_folder_write(&f.folder, LEVEL, theirs);
    sample_wait(ws, 1);
    assert_true(sample_find(ws, "theirs") && !workspace_is_unsaved(ws));
    assert_true(workspace_undo(ws) && workspace_undo(ws) && sample_find(ws, "hero"));
    finish(&f, ws);
}

TEST(a_file_that_was_only_looked_at_is_left_to_others)
{
    fixture f = sample_create();
    workspace *ws = sample_open(&f);
    assert_true(workspace_show(ws, "prefabs/coin.json") &&
                workspace_show(ws, "prefabs/hero.json") && workspace_show(ws, LEVEL));
    move_hero(ws);
    workspace_undo(ws);
    remove_file(&f, "prefabs/hero.json");
    test_folder_write(&f.folder, "prefabs/coin.json", "{'name': 'theirs'}");
    sample_wait(ws, 2);
    assert_true(sample_find(ws, "theirs") && !workspace_undo(ws) && workspace_redo(ws) &&
                workspace_save(ws));
    assert_saved(ws, "prefabs/coin.json", "theirs");
    assert_null(sample_read(ws, "prefabs/hero.json"));
    finish(&f, ws);
}

TEST(when_both_sides_change_neither_is_lost)
{
    for (int keeps_ours = 0; keeps_ours < 2; keeps_ours++) {
        fixture f = sample_create();
        workspace *ws = sample_open(&f);
        move_hero(ws);
        test_folder_write(&f.folder, LEVEL, theirs);
        assert_false(workspace_save(ws)); // Before it has had time to look.
        assert_saved(ws, LEVEL, theirs);
        assert_ptr_equal(workspace_conflict(ws), ws->shown);
        workspace_resolve(ws, ws->shown, keeps_ours);
        assert_true(!workspace_conflict(ws) && workspace_save(ws));
        assert_saved(ws, LEVEL, keeps_ours ? "'x': 25" : theirs);
        assert_true(workspace_undo(ws));
        assert_shows(ws, keeps_ours ? theirs : "'x': 25");
        finish(&f, ws);
    }
}

TEST(a_file_that_is_removed_can_be_saved_again)
{
    fixture f = sample_create();
    workspace *ws = sample_open(&f);
    remove_file(&f, LEVEL);
    sample_wait(ws, 2);
    assert_true(workspace_is_unsaved(ws) && workspace_save(ws));
    assert_saved(ws, LEVEL, "// The first level.");
    finish(&f, ws);
}

TEST(a_failed_write_leaves_the_file_and_the_work_whole)
{
    fixture f = sample_create();
    workspace *ws = sample_open(&f);
    const char *before = sample_read(ws, LEVEL);
    move_hero(ws);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
    bool saved = workspace_save(ws);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(ws->notice, LEVEL);
    assert_contains(ws->notice, "too large");
    assert_string_equal(sample_read(ws, LEVEL), before);
    assert_true(workspace_is_unsaved(ws) && workspace_save(ws));
    assert_saved(ws, LEVEL, "'x': 25");
    finish(&f, ws);
}

static void edit_and_be_killed(const fixture *f)
{
    pid_t child = fork();
    if (child == 0) {
        workspace *ws = sample_open(f);
        move_hero(ws);
        edit_new_scene(ws, "scenes/new.json");
        workspace_commit(ws);
        raise(SIGKILL);
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
}

TEST(a_kill_leaves_a_copy_that_is_offered_until_it_is_answered)
{
    fixture f = sample_create();
    edit_and_be_killed(&f);
    workspace_close(sample_open(&f), true);
    workspace *ws = sample_open(&f);
    assert_int_equal(ws->spare.found.count, 2);
    assert_shows(ws, "'x': 24");
    workspace_recover(ws, true);
    assert_shows(ws, "'x': 25");
    assert_saved(ws, LEVEL, "'x': 24");
    assert_true(workspace_save(ws));
    assert_saved(ws, "scenes/new.json", "'entities': []");
    workspace_close(ws, false);
    ws = sample_open(&f);
    assert_int_equal(ws->spare.found.count, 0);
    finish(&f, ws);
}

TEST(two_editors_keep_copies_of_their_own)
{
    fixture f = sample_create();
    workspace *first = sample_open(&f);
    move_hero(first);
    workspace *second = sample_open(&f);
    assert_int_equal(second->spare.found.count, 0);
    workspace_close(second, true);
    workspace_close(first, false);
    second = sample_open(&f);
    assert_int_equal(second->spare.found.count, 1);
    workspace_recover(second, false);
    workspace_close(second, false);
    second = sample_open(&f);
    assert_int_equal(second->spare.found.count, 0);
    finish(&f, second);
}

// As when a branch is left, and checked out again.
TEST(a_file_that_was_only_looked_at_may_go_and_come_back)
{
    const char *const texts[] = { "{'name': 'first'}", "{'name': 'second'}" };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        fixture f = sample_create();
        test_folder_write(&f.folder, "prefabs/coin.json", texts[0]);
        workspace *ws = sample_open(&f);
        assert_true(workspace_show(ws, "prefabs/coin.json") && workspace_show(ws, LEVEL));
        remove_file(&f, "prefabs/coin.json");
        sample_wait(ws, 1);
        test_folder_write(&f.folder, "prefabs/coin.json", texts[i]);
        sample_wait(ws, 1);
        assert_true(workspace_save(ws));
        assert_saved(ws, "prefabs/coin.json", texts[i]);
        assert_true(workspace_show(ws, "prefabs/coin.json"));
        assert_shows(ws, texts[i]);
        finish(&f, ws);
    }
}

TEST(a_file_that_comes_back_just_before_a_save_is_shown_anew)
{
    fixture f = sample_create();
    workspace *ws = sample_open(&f);
    remove_file(&f, LEVEL);
    sample_wait(ws, 1);
    test_folder_write(&f.folder, LEVEL, theirs);
    assert_true(workspace_save(ws));
    assert_saved(ws, LEVEL, theirs);
    assert_true(sample_find(ws, "theirs") && workspace_undo(ws) && sample_find(ws, "hero"));
    finish(&f, ws);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_what_has_not_changed_writes_nothing),
        cmocka_unit_test(a_file_keeps_its_encoding_its_permissions_and_its_links),
        cmocka_unit_test(files_that_change_outside_are_shown_anew),
        cmocka_unit_test(a_file_that_was_only_looked_at_is_left_to_others),
        cmocka_unit_test(when_both_sides_change_neither_is_lost),
        cmocka_unit_test(a_file_that_is_removed_can_be_saved_again),
        cmocka_unit_test(a_failed_write_leaves_the_file_and_the_work_whole),
        cmocka_unit_test(a_kill_leaves_a_copy_that_is_offered_until_it_is_answered),
        cmocka_unit_test(two_editors_keep_copies_of_their_own),
        cmocka_unit_test(a_file_that_was_only_looked_at_may_go_and_come_back),
        cmocka_unit_test(a_file_that_comes_back_just_before_a_save_is_shown_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
