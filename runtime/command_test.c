#include "runtime/commands.h"

#include <stdlib.h>

#include "bindings/testing.h"
#include "engine/media/image_file.h"
#include "runtime/display.h"
#include "runtime/report.h"
#include "runtime/watchdog.h"

// The two back ends round their blending differently.
enum { SCREENSHOT_TOLERANCE = 3 };

typedef struct test_run {
    const options *asked;
    const project *source;
    display screen;
    int passed, failed, notes_told;

    // The test under way.
    const char *path;
    int index, count; // Of those in its file.
    char name[256];   // Empty unless it was run.
    game *g;
    arena *heap;
    timeline *recorder;
    int recordings;
    watchdog dog;
} test_run;

static bool compare_pictures(test_run *run, const image *seen, const char *path, const char *full,
                             diag *err)
{
    file_data file;
    image kept;
    arena *memory = run->screen.memory;
    if (!file_read(full, path, memory, &file, err)) {
        return false;
    }
    bool ok = image_decode(file, memory, &kept, err) ||
              diag_fail(err, NOWHERE, "cannot load '%s': %s", path, err->message);
    file_free(memory, &file);
    if (!ok) {
        return false;
    }
    if (kept.width != seen->width || kept.height != seen->height) {
        ok = diag_fail(err, NOWHERE, "the view is %d by %d pixels, and %s is %d by %d", seen->width,
                       seen->height, path, kept.width, kept.height);
    } else {
        int differences = image_count_differences(seen, &kept, SCREENSHOT_TOLERANCE);
        ok = differences == 0 ||
             diag_fail(err, NOWHERE, "the view differs from %s in %d pixels", path, differences);
    }
    image_free(memory, &kept);
    return ok;
}

static bool compare_screenshot(void *context, const char *name, diag *err)
{
    test_run *run = context;
    const char *root = assets_root(run->source->cache);
    char path[256], full[FILE_PATH_SIZE + 256], actual[FILE_PATH_SIZE + 256];
    snprintf(path, sizeof path, "tests/screenshots/%s.png", name);
    snprintf(full, sizeof full, "%s/%s", root, path);
    snprintf(actual, sizeof actual, "%s/tests/screenshots/%s.actual.png", root, name);
    image seen = display_capture(&run->screen, run->g);
    if (!display_check_shaders(&run->screen, err)) {
        return false;
    }
    remove(actual);
    if (!assets_exists(run->source->cache, path)) {
        if (getenv("CI")) {
            return diag_fail(err, NOWHERE,
                             "there is no %s; run this test without CI set to create it", path);
        }
        remove(full); // It may be a link that leads out of the game.
        printf("created %s: look at it, and keep it if it is right\n", path);
        return image_save_png(&seen, full, err);
    }
    diag ignored;
    bool same = compare_pictures(run, &seen, path, full, err);
    if (!same && image_save_png(&seen, actual, &ignored)) {
        diag_append(err, " (see %s.actual.png beside it; if that is right, rename it)", name);
    }
    return same;
}

static int count_draw_calls(void *context)
{
    test_run *run = context;
    game_picture(run->g, run->screen.painter, &run->screen.list, 1);
    return renderer_prepare(run->screen.output, &run->screen.list);
}

static timeline *record(void *context, const char *scene, diag *err)
{
    test_run *run = context;
    if (run->recordings++ > 0) {
        diag_set(err, NOWHERE, "--record takes one test, and this is a second: narrow the FILTER");
        return NULL;
    }
    timeline_desc desc = { run->g, run->heap, { .scene = scene }, .record = run->asked->record };
    return run->recorder = timeline_create(&desc, err);
}

static bool is_wanted(const test_run *run, const char *name)
{
    const char *filter = run->asked->filter;
    return !filter || strstr(run->path, filter) || strstr(name, filter);
}

// Runs the first wanted test of the file from `run->index` on, if there is one.
static bool run_next(void *context, diag *err)
{
    test_run *run = context;
    vm *scripts = vm_create(run->g, &(vm_desc){ .watch = &run->dog.watch, .heap = run->heap }, err);
    if (!scripts) {
        return false;
    }
    watchdog_start(&run->dog, scripts, run->source->script_seconds);
    test_services services = { run, compare_screenshot, count_draw_calls,
                               run->asked->record ? record : NULL };
    test_file *file = test_file_load(scripts, run->path, &services, err);
    if (!file) {
        return false;
    }
    run->count = test_file_count(file);
    while (run->index < run->count && !is_wanted(run, test_file_name(file, run->index))) {
        run->index++;
    }
    if (run->index >= run->count) {
        return true;
    }
    const char *name = test_file_name(file, run->index);
    snprintf(run->name, sizeof run->name, "%s", name[0] ? name : "(no name)");
    return test_file_run(file, run->index, err);
}

static void run_file(test_run *run, const char *path)
{
    run->path = path;
    run->index = 0;
    do {
        diag err;
        run->count = 0;
        run->name[0] = '\0';
        run->heap = game_reserve(run->source, &err);
        job_pool *jobs = jobs_create((int)run->asked->threads);
        renderer_use_jobs(run->screen.output, jobs);
        run->g = run->heap ? game_create(run->source, jobs, &err) : NULL;
        bool ok = run->g && game_guard(run->g, run_next, run, &err);
        watchdog_stop(&run->dog);
        diag ignored;
        ok &= !run->recorder || timeline_end_recording(run->recorder, ok ? &err : &ignored);
        run->recorder = NULL;
        game_destroy(run->g);
        renderer_use_jobs(run->screen.output, NULL);
        jobs_destroy(jobs);
        arena_destroy(run->heap);
        if (!ok || run->name[0]) {
            printf("%s %s: %s\n", ok ? "ok  " : "FAIL", path,
                   run->name[0] ? run->name : "(loading the file)");
            *(ok ? &run->passed : &run->failed) += 1;
            fflush(stdout);
        }
        report_notes(run->source->cache, &run->notes_told);
        if (!ok) {
            report_fault(&err);
        }
    } while (++run->index < run->count);
}

int command_test(const options *asked, const project *source)
{
    test_run run = { asked, source };
    diag err;
    if (!display_open(&run.screen, source, asked->renderer, NULL, &err)) {
        display_close(&run.screen);
        return report_fault(&err);
    }
    int count;
    const char **paths = file_list(assets_root(source->cache), "tests", "_test.lua",
                                   assets_space(source->cache), &count);
    for (int i = 0; i < count; i++) {
        run_file(&run, paths[i]);
    }
    display_close(&run.screen);
    if (run.passed + run.failed == 0) {
        if (count > 0 && asked->filter) {
            diag_set(&err, NOWHERE, "no test has '%s' in its name or its file's", asked->filter);
        } else {
            diag_set(&err, NOWHERE, "this game has no tests: write them in tests/NAME_test.lua");
        }
        report_fault(&err);
    }
    printf("%d passed, %d failed\n", run.passed, run.failed);
    return run.passed > 0 && run.failed == 0 ? 0 : EXIT_FAULT;
}
