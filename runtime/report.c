#include "runtime/report.h"

#include "runtime/options.h"

// It goes with stderr, which is the process's own too.
static _Thread_local report_listener listening;

void report_listen(report_listener listener)
{
    listening = listener;
}

static void pass_on(report_level level, const diag *said)
{
    if (listening.hear) {
        listening.hear(listening.context, level, said);
    }
}

static void pass_on_text(report_level level, const char *text)
{
    diag said;
    diag_set(&said, NOWHERE, "%s", text);
    pass_on(level, &said);
}

int report_fault(const diag *err)
{
    fflush(stdout);
    diag_print(err, stderr);
    pass_on(REPORT_FAULT, err);
    return EXIT_FAULT;
}

void report_warning(const char *text)
{
    if (text) {
        fflush(stdout);
        fprintf(stderr, "warning: %s\n", text);
        pass_on_text(REPORT_WARNING, text);
    }
}

void report_note(const char *text)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
    pass_on_text(REPORT_NOTE, text);
}

void report_asset_note(const asset_note *note)
{
    diag said;
    diag_set(&said, note->at, "%s", note->text);
    fflush(stdout);
    diag_print_as(&said, note->is_fault ? "error" : "warning", stderr);
    pass_on(note->is_fault ? REPORT_FAULT : REPORT_WARNING, &said);
}

void report_notes(const assets *cache, int *told)
{
    int count;
    for (const asset_note *notes = assets_notes(cache, &count); *told < count; ++*told) {
        report_asset_note(&notes[*told]);
    }
}

int report_unopened(const char *root, diag *err)
{
    if (!err->file[0]) {
        diag_set(err, NOWHERE, "cannot open the game in '%s': %s", root, err->message);
    }
    return report_fault(err);
}
