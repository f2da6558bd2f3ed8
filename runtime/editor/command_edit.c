#include "runtime/commands.h"
#include "runtime/editor/editor.h"
#include "runtime/report.h"

// How long it may sleep for, and still notice a file that has changed.
enum { IDLE_MS = 100 };

static void wait_for_frame(const editor *ed, int64_t last)
{
    if (ed->playing) {
        clock_sleep_until(ed->playing->next_frame);
    } else if (last >= ed->awake_until) {
        SDL_WaitEventTimeout(NULL, IDLE_MS);
    } else {
        const renderer *output = ed->screen.output;
        clock_sleep_until(last + NANOSECONDS / renderer_refresh_rate(output) /
                                     (renderer_has_vsync(output) ? 2 : 1));
    }
}

int command_edit(const options *asked, const char *root)
{
    diag err;
    if (!renderer_display_exists()) {
        diag_set(&err, NOWHERE,
                 "there is no display to open the editor on. Scenes are JSON files, "
                 "and 'engine-run render' draws one with no display");
        return report_fault(&err);
    }
    editor *ed = editor_open(asked, root, &err);
    if (!ed) {
        return report_unopened(root, &err);
    }
    while (!ed->done) {
        int64_t now = clock_now();
        editor_step(ed, now);
        wait_for_frame(ed, now);
    }
    editor_close(ed);
    return 0;
}
