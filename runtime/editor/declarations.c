// A script declares its properties by returning them, so it must be run. That is done in a game of
// its own, in the usual sandbox, and no callback is ever called.
#include "runtime/editor/editor.h"

#include "bindings/inspect.h"

// The window waits for it, so a script gets less time than in the game.
#define LONGEST_WAIT 1.0

typedef struct reading {
    game *g;
    watchdog dog;
    scratch *space;
    declaration *out;
} reading;

static bool run_scripts(void *context, diag *err)
{
    reading *job = context;
    job->g->repeating = true; // So that nothing is printed.
    vm *scripts = vm_create(job->g, &(vm_desc){ .watch = &job->dog.watch }, err);
    if (scripts) {
        watchdog_start(&job->dog, scripts, LONGEST_WAIT);
    }
    return scripts &&
           inspect_declared(scripts, &job->out->scripts, job->space, &job->out->properties, err);
}

const declaration *declaration_of_scripts(editor *ed, const value *scripts)
{
    for (int i = 0; i < ed->declarations.count; i++) {
        if (value_equal(&ed->declarations.items[i].scripts, scripts)) {
            return &ed->declarations.items[i];
        }
    }
    declaration found = { value_copy_to(&ed->kept, scripts) };
    for (int i = 0; i < found.scripts.count; i++) {
        found.scripts.items[i].at = NOWHERE; // It will serve every entity that has these scripts.
    }
    project hasty = *ed->ws->source;
    hasty.script_seconds = LONGEST_WAIT;
    diag err;
    reading job = { game_create(&hasty, NULL, &err), .space = &ed->kept, &found };
    if (!job.g || !game_guard(job.g, run_scripts, &job, &err)) {
        char text[DIAG_TEXT_SIZE];
        diag_format(&err, text);
        found.fault = scratch_copy_text(&ed->kept, text, strlen(text));
        found.properties = VALUE_OF_NULL;
    }
    watchdog_stop(&job.dog);
    game_destroy(job.g);
    array_push(ed->ws->memory, &ed->declarations, found);
    return &ed->declarations.items[ed->declarations.count - 1];
}
