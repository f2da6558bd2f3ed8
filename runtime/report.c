#include "runtime/report.h"

#include "runtime/options.h"

int report_fault(const diag *err)
{
    fflush(stdout);
    diag_print(err, stderr);
    return EXIT_FAULT;
}

void report_warning(const char *text)
{
    if (text) {
        fflush(stdout);
        fprintf(stderr, "warning: %s\n", text);
    }
}

void report_note(const char *text)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}

void report_asset_note(const asset_note *note)
{
    diag said;
    diag_set(&said, note->at, "%s", note->text);
    fflush(stdout);
    diag_print_as(&said, note->is_fault ? "error" : "warning", stderr);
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
